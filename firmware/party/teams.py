"""Teams coming, going and changing places, at any time."""

from dataclasses import replace

from firmware.game.commands import NotNowError
from firmware.party.names import NEW_TEAM, THIS_TEAM, check_name
from firmware.party.plan import MOST_TEAMS, TeamEntry, check_players
from firmware.party.state import Party, PartyPhase, Player, Team
from firmware.party.turns import call_again_if_changed
from rules.language import tr


def with_new_team(party: Party, entry: TeamEntry, first_round: int = 0) -> Party:
    on_phone = party.plan.race if entry.on_phone is None else entry.on_phone
    team = Team(party.teams_made, entry.name, tuple(map(Player, entry.players)), on_phone, first_round)
    return replace(party, teams=(*party.teams, team), teams_made=party.teams_made + 1)


def add(party: Party, name: str, players: tuple[str, ...]) -> Party:
    """It plays as the others do, from the first round that it can still take part in."""
    if len(party.teams) >= MOST_TEAMS:
        raise NotNowError(
            tr("The party is full, with {most} teams. Add the players to one of those.", most=MOST_TEAMS)
        )
    check_name(name, NEW_TEAM, (team.name for team in party.teams))
    check_players(players, len(party.teams) + 1)
    on_phone = party.plan.race or all(team.on_phone for team in party.teams)
    entry = TeamEntry(name=name, players=players, on_phone=on_phone)
    party = with_new_team(party, entry, party.round + _round_is_closed(party))
    return call_again_if_changed(party) if party.plan.race else party


def rename(party: Party, team: Team, name: str) -> Party:
    check_name(name, THIS_TEAM, (other.name for other in party.teams if other is not team))
    return party.with_team(replace(team, name=name))


def remove(party: Party, team: Team) -> Party:
    """Its results go with it."""
    if len(party.teams) == 1:
        raise NotNowError(tr("That is the only team. Add another first, or end the party."))
    return replace(
        party,
        teams=tuple(other for other in party.teams if other is not team),
        called=tuple(other for other in party.called if other != team.id),
        on_box=None if party.on_box == team.id else party.on_box,
        results=tuple(result for result in party.results if result.team != team.id),
        forfeits=tuple(result for result in party.forfeits if result.team != team.id),
    )


def move(party: Party, team: Team, place: int) -> Party:
    teams = [other for other in party.teams if other is not team]
    teams.insert(min(place, len(teams)), team)
    party = replace(party, teams=tuple(teams))
    return party if party.plan.race else call_again_if_changed(party)


def set_box(party: Party, team: Team, on_phone: bool) -> Party:
    """From its next start. In a race there is only one real box to give."""
    if party.plan.race and not on_phone:
        party = replace(party, teams=tuple(replace(other, on_phone=True) for other in party.teams))
    party = party.with_team(replace(team, on_phone=on_phone))
    return call_again_if_changed(party) if team.id in party.called else party


def _round_is_closed(party: Party) -> bool:
    if party.stage is PartyPhase.PODIUM:
        return any(result.round == party.round for result in party.results) and not party.forfeits
    return party.plan.race and not party.before_start
