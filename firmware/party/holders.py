"""Who holds each team's box."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from firmware.game.commands import NotNowError
from firmware.party.names import isolated
from firmware.party.state import Guest, Party, PartyPhase, Player, Team
from rules import InputError
from rules.language import tr


def with_holder(party: Party, team: Team) -> Team:
    """A holder keeps the box for as long as they can hold it. The next is whoever has held it least."""
    if team.holder is not None and _can_hold(party, team, team.holder) and not _has_gone(party, team):
        return team
    least = min(_candidates(party, team), key=times_held(party, team), default=None)
    return replace(team, holder=least.name if least else None)


def times_held(party: Party, team: Team) -> Callable[[Player], int]:
    held = Counter(result.holder for result in party.results if result.team == team.id and result.played)
    return lambda player: held[player.name]


def pass_box(party: Party, team: Team, typed: str) -> Party:
    """With no name, the real box goes to someone who is on no list."""
    if (player := team.player(typed)) is None and typed:
        raise InputError(
            tr("“{name}” is not on the playing team. Choose one of its players.", name=isolated(typed))
        )
    name = player.name if player else ""
    if not _can_hold(party, team, name):
        raise NotNowError(tr("This team's box is a phone. Choose a player who has joined with one."))
    return party.with_team(replace(team, holder=name))


def can_take_box(party: Party, guest: Guest) -> bool:
    """Anyone may say that they have the real box. A phone's is taken only from a holder who has gone."""
    team, player = guest
    if team.id not in party.unfinished or player.name == team.holder:
        return False
    holder = team.player(team.holder or "")
    return team.id == party.on_box or not (holder and party.is_present(holder))


def take_box(party: Party, guest: Guest) -> Party:
    if guest.player.name != guest.team.holder and not can_take_box(party, guest):
        raise NotNowError(tr("The box is not free. Ask the host to pass it to you."))
    return party.with_team(replace(guest.team, holder=guest.player.name))


def _can_hold(party: Party, team: Team, name: str) -> bool:
    player = team.player(name)
    return bool(player or not name) if team.id == party.on_box else bool(player and player.phone)


def _has_gone(party: Party, team: Team) -> bool:
    """Asked only at a new deal. Later, a holder who is slow to open the box must not lose it."""
    holder = team.player(team.holder or "")
    needs_phone = holder and (team.id != party.on_box or not holder.listed)
    return bool(party.stage is PartyPhase.DEALING and holder and needs_phone and holder.phone in party.away)


def _candidates(party: Party, team: Team) -> list[Player]:
    if team.id != party.on_box:
        return [player for player in team.players if party.is_present(player)]
    # In mid-turn somebody has the real box already. And a team's only phone is needed for the manual.
    there = [player for player in team.players if player.listed or party.is_present(player)]
    only_a_reader = len(there) == 1 and not there[0].listed
    return there if party.before_start and not only_a_reader else []
