"""Players and their phones coming and going, at any time."""

from collections.abc import Iterable
from dataclasses import replace

from firmware.game.commands import NotNowError
from firmware.party.names import THIS_PLAYER, check_name, isolated
from firmware.party.plan import MOST_PLAYERS
from firmware.party.state import Guest, Party, Player, Team
from rules import InputError
from rules.language import tr

MOST_PHONES = 60


def named(team: Team, name: str) -> Player:
    if player := team.player(name):
        return player
    raise NotNowError(
        tr("“{name}” is not on that team. They may have just been moved or renamed.", name=isolated(name))
    )


def joined(party: Party, phone: str) -> Guest:
    if guest := party.guest(phone):
        return guest
    raise NotNowError(tr("This phone has not joined the party. Choose a team first."))


def add(party: Party, team: Team, player: Player, place: int = MOST_PLAYERS) -> Party:
    check_name(player.name, THIS_PLAYER, (other.name for other in team.players))
    if len(team.players) >= MOST_PLAYERS:
        raise NotNowError(tr("That team is full, with {most} players. Choose another.", most=MOST_PLAYERS))
    return _with_players(party, team, (*team.players[:place], player, *team.players[place:]))


def remove(party: Party, team: Team, player: Player) -> Party:
    if team.holder == player.name:
        team = replace(team, holder=None)
    return _with_players(party, team, (other for other in team.players if other != player))


def move(party: Party, team: Team, player: Player, to_team: int, place: int | None) -> Party:
    """To another team, or to another place in the order of holding."""
    party = remove(party, team, player)
    party = add(party, party.team(to_team), player, MOST_PLAYERS if place is None else place)
    return party.with_team(replace(party.team(to_team), holder=team.holder)) if to_team == team.id else party


def rename(party: Party, team: Team, player: Player, name: str) -> Party:
    """Their turns and parts follow them. Given a teammate's name, the two become one player."""
    check_name(name, THIS_PLAYER)
    twin = team.player(name) or player
    if twin != player and twin.phone and player.phone:
        raise _name_is_taken(twin)
    name = name if twin == player else twin.name
    new = Player(name, player.phone or twin.phone, player.listed or twin.listed)

    def follow(old: str) -> str:
        return name if old == player.name else old

    results = (replace(it, holder=follow(it.holder)) if it.team == team.id else it for it in party.results)
    shares = {follow(reader): share for reader, share in team.shares.items()}
    team = replace(team, holder=team.holder and follow(team.holder), shares=shares)
    players = dict.fromkeys(new if each in (player, twin) else each for each in team.players)
    return _with_players(replace(party, results=tuple(results)), team, players)


def mend_name(party: Party, guest: Guest, name: str) -> Party:
    """A guest respells their own name. Only the host may make one player of two that are listed."""
    team, player = guest
    if player.listed and (twin := team.player(name)) and twin != player:
        raise NotNowError(
            tr(
                "“{name}” is on your team already. If that is you, join again as them.",
                name=isolated(twin.name),
            )
        )
    return rename(party, team, player, name)


def join(party: Party, phone: str, team: Team, typed: str) -> Party:
    """Take a name that the host entered, or add a new one. Joining again changes team or name."""
    check_name(typed, THIS_PLAYER)
    player, before = team.player(typed), party.guest(phone)
    if player and player.phone == phone:
        return party
    if before and before.team.id in party.unfinished and not party.before_start:
        raise NotNowError(tr("Your team is playing. Change your team or name when the turn is over."))
    if player and party.is_present(player):
        raise _name_is_taken(player)
    if before and before.team is team and not before.player.listed:
        # A typing mistake. If the right name's own phone has gone, this one takes its place.
        party = _with_phone(party, team, player, "") if player else party
        return rename(party, party.team(team.id), before.player, typed)
    if before:
        party = remove_phone(party, *before)
    party, team = replace(party, away=party.away - {phone}), party.team(team.id)
    if player:
        party = _with_phone(party, team, player, phone)
    else:
        party = add(party, team, Player(typed, phone, listed=False))
    if len(party.guests) > MOST_PHONES:
        raise NotNowError(
            tr("The party is full, with {most} phones. Share one with a friend.", most=MOST_PHONES)
        )
    return party


def remove_phone(party: Party, team: Team, player: Player) -> Party:
    """A player that the host entered stays, and can join on another phone."""
    if not player.phone:
        raise NotNowError(tr("No phone has joined that team as “{name}”.", name=isolated(player.name)))
    return _with_phone(party, team, player, "") if player.listed else remove(party, team, player)


def _with_phone(party: Party, team: Team, player: Player, phone: str) -> Party:
    return _with_players(
        party, team, (replace(it, phone=phone) if it == player else it for it in team.players)
    )


def _with_players(party: Party, team: Team, players: Iterable[Player]) -> Party:
    return party.with_team(replace(team, players=tuple(players)))


def _name_is_taken(player: Player) -> InputError:
    return InputError(
        tr(
            "Another phone has joined as “{name}”. Add an initial, or ask the host to remove that phone.",
            name=isolated(player.name),
        )
    )
