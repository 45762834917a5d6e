"""Splitting the manual among a team's readers, so that no part is missing and no reader is idle."""

from collections.abc import Sequence
from dataclasses import replace

from firmware.party.names import isolated
from firmware.party.state import Party, Shares, Team
from rules import InputError
from rules.errors import advice, quoted
from rules.language import tr


def with_shares(party: Party, team: Team) -> Team:
    """After any change of readers. Parts stay put once the turn has started or the host has moved one."""
    parts, readers = party.parts[party.level], party.readers(team)
    if team.shares and (team.shared_by_host or not party.before_start):
        away = (each.name for each in team.players if each.phone in party.away and each.name != team.holder)
        kept = (*readers, *filter(team.shares.__contains__, away))
        return replace(team, shares=_mended(team.shares, parts, kept))
    return replace(team, shares=split(parts, readers))


def in_hand(party: Party, team: Team) -> Shares:
    """A reader who is away keeps their parts, and the others borrow them meanwhile."""
    readers = [reader for reader in party.readers(team) if reader in team.shares]
    return _mended(team.shares, party.parts[party.level], readers)


def split(parts: Sequence[str], readers: Sequence[str]) -> Shares:
    """Dealt round like cards, so that all have a hand in each puzzle. Readers beyond the parts double up."""
    return {reader: tuple(parts[index % len(parts) :: len(readers)]) for index, reader in enumerate(readers)}


def split_into(party: Party, parts: tuple[str, ...]) -> Party:
    teams = tuple(replace(team, shares=split(parts, party.readers(team))) for team in party.teams)
    return replace(party, teams=teams, parts={**party.parts, party.level: parts})


def move_part(party: Party, team: Team, part: str, reader: str) -> Party:
    """Whoever is left with nothing gets a copy of another part."""
    parts, shares = party.parts[party.level], dict(in_hand(party, team))
    if part not in parts:
        raise InputError(f"The manual has no part {quoted(part)}. {advice(part, parts)}")
    if reader not in shares:
        raise InputError(
            tr("“{name}” is not reading this turn. Choose a reader who has a phone.", name=isolated(reader))
        )
    shares = {name: tuple(each for each in held if each != part) for name, held in shares.items()}
    shares[reader] += (part,)
    mended = _mended(shares, parts, [*shares], last_resort=part)
    return party.with_team(replace(team, shares=mended, shared_by_host=True))


def _mended(shares: Shares, parts: Sequence[str], readers: Sequence[str], last_resort: str = "") -> Shares:
    """Nobody loses a part. One that was left behind goes to the least busy, and the idle get a copy."""
    if not readers:
        return {}
    held = {reader: set(shares.get(reader, ())) for reader in readers}

    def copies(part: str) -> int:
        return sum(part in share for share in held.values())

    for part in parts:
        if not copies(part):
            min(held.values(), key=len).add(part)
    for share in held.values():
        if not share:
            share.add(min(reversed(parts), key=lambda part: (part == last_resort, copies(part))))
    return {reader: tuple(part for part in parts if part in share) for reader, share in held.items()}
