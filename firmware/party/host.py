"""Carrying out the commands of a party's host and guests."""

from dataclasses import replace

from firmware.game import commands as game_commands
from firmware.game import machine, phases
from firmware.game.commands import Command, NotNowError
from firmware.game.dealer import Dealer
from firmware.game.puzzle import in_table_order
from firmware.game.state import Deal, new_game
from firmware.party import commands, dealing, holders, manual_split, players, teams, turns
from firmware.party.commands import PartyCommand
from firmware.party.state import COUNTDOWN_SECONDS, Party, PartyPhase, Player, PropState, Team
from rules.language import marked, tr

NO_PARTY = marked("No party is on. The host begins one at /party/host.")
NO_SUCH_TEAM = marked("There is no such team. Choose one from the list.")
_HELP = {
    "hint": game_commands.Hint(),
    "add_minute": game_commands.AddTime(seconds=60),
    "solve": game_commands.Solve(),
}


def obey(state: PropState, command: PartyCommand, now: float, dealer: Dealer) -> PropState:
    party = state.party
    match command:
        case commands.Begin():
            if party:
                raise NotNowError(tr("A party is on already. End it first."))
            return state._replace(party=_begin(command, dealer))
        case commands.Dealt():
            wanted = party and (party.stage, party.id, party.call)
            if party and wanted == (PartyPhase.DEALING, command.party, command.call):
                return _hand_out(state, party, command, now)
            return state
    if party is None:
        raise NotNowError(tr(NO_PARTY))
    match command:
        case commands.TurnCommand(call=call) if call != party.call:
            raise NotNowError(tr("The party has moved on since. Check whose turn it is, and try again."))
        case commands.End():
            return state._replace(party=None)
        case commands.Finish() if party.stage is PartyPhase.PODIUM:
            return state
        case commands.Start() if party.plan.race:
            return state._replace(party=count_down(party, now))
        case commands.Start():
            return tell(state, party.unfinished, game_commands.Start(), now, dealer)
        case commands.Pause():
            return tell(state, party.unfinished, game_commands.Pause(), now, dealer)
        case commands.Resume():
            return tell(state, party.unfinished, game_commands.Resume(), now, dealer)
        case commands.Help(team_id=team, action=action):
            return tell(state, (turns.open_turn(party, team).id,), _HELP[action], now, dealer)
        case commands.TurnCommand():
            return state._replace(party=_change_turn(party, command, dealer))
    return state._replace(party=_change_party(party, command))


def count_down(party: Party, now: float) -> Party:
    if party.stage is not PartyPhase.READY:
        raise NotNowError(tr("No race is waiting to start."))
    return replace(party, stage=PartyPhase.COUNTDOWN, starts_at=now + COUNTDOWN_SECONDS)


def tell(state: PropState, teams: tuple[int, ...], command: Command, now: float, dealer: Dealer) -> PropState:
    """Give these teams' games a command. It is refused only if none of them can obey it."""
    after, refusal = state, NotNowError(tr("No team has a game in hand."))
    for team, game in state.team_games():
        try:
            if team in teams:
                after = after.with_game(team, machine.advance(game, command, now, dealer))
        except NotNowError as error:
            refusal = error
    if after is state:
        raise refusal
    return after


def _begin(command: commands.Begin, dealer: Dealer) -> Party:
    terms = command.plan.terms
    terms = terms.model_copy(update={"puzzles": in_table_order(terms.puzzles, dealer.puzzle_types)})
    party = Party(terms, (), terms.levels, command.parts, command.id)
    for entry in command.plan.teams:
        party = teams.with_new_team(party, entry)
    return turns.call_next(party)


def _hand_out(state: PropState, party: Party, dealt: commands.Dealt, now: float) -> PropState:
    box, phone_games = state.game, {}
    last, settings = box.deal, party.game_settings
    for team in party.unfinished:
        puzzles = dealt.puzzles[team]
        deal = Deal(last.seed, last.number + 1, settings, party.team(team).name, last.puzzle_types)
        if team == party.on_box:
            box = replace(phases.reset(box, new_game(deal, puzzles), now), enabled=True)
        else:
            # Its own seed, since a strike deals again from it.
            deal = replace(deal, seed=dealing.seed_for(party, team, last.seed, last.number))
            phone_games[team] = replace(new_game(deal, puzzles), phase_at=now)
        party = dealing.having_seen(party, puzzles)
    return PropState(replace(party, stage=PartyPhase.READY), box, phone_games)


def _change_turn(party: Party, command: commands.TurnCommand, dealer: Dealer) -> Party:
    can_strike = any(dealer.puzzle_types[name].takes_buttons for name in party.plan.puzzles)
    most_strikes = party.game_settings.strikes if can_strike else 0
    match command:
        case commands.Next():
            return turns.next_turn(party)
        case commands.Skip(team_id=team):
            return turns.skip(party, team, most_strikes)
        case commands.Redo():
            return turns.redo(party)
        case commands.RedoPrevious():
            return turns.redo_previous(party)
        case commands.Finish():
            return turns.finish(party, most_strikes)
        case commands.CarryOn():
            return turns.carry_on(party)
        case commands.Rematch():
            return turns.rematch(party, dealer.seed)
        case commands.PassBox(team_id=team, player=player):
            return holders.pass_box(party, turns.open_turn(party, team), player)
        case commands.MovePart(team_id=team, part=part, player=player):
            if isinstance(command, commands.MoveChapterPart):
                party = manual_split.split_into(party, command.parts)
            return manual_split.move_part(party, turns.open_turn(party, team), part, player)
    raise TypeError(f"{command.name} is not a command for the turn")


def _change_party(party: Party, command: PartyCommand) -> Party:
    match command:
        case commands.Split(on=on):
            return replace(party, plan=party.plan.model_copy(update={"split": on}))
        case commands.SetRounds(rounds=rounds):
            return turns.set_rounds(party, rounds)
        case commands.Join(phone=phone, team_id=team, player=name):
            return players.join(party, phone, party.team(team), name)
        case commands.MendName(phone=phone, player=name):
            return players.mend_name(party, players.joined(party, phone), name)
        case commands.TakeBox(phone=phone):
            return holders.take_box(party, players.joined(party, phone))
        case commands.Away(phones=phones):
            return replace(party, away=phones)
        case commands.AddTeam(new_name=name, players=names):
            return teams.add(party, name, names)
        case commands.RemovePhone(team=index, player=name):
            if index not in range(len(party.teams)):
                raise NotNowError(tr(NO_SUCH_TEAM))
            its = party.teams[index]
            return players.remove_phone(party, its, its.player(name) or Player(name))
        case commands.TeamCommand(team_id=team):
            return _change_team(party, party.team(team), command)
    raise TypeError(f"{command.name} is not a command for the party")


def _change_team(party: Party, team: Team, command: commands.TeamCommand) -> Party:
    match command:
        case commands.RenameTeam(new_name=name):
            return teams.rename(party, team, name)
        case commands.RemoveTeam():
            return teams.remove(party, team)
        case commands.MoveTeam(to=place):
            return teams.move(party, team, place)
        case commands.SetBox(on_phone=on_phone):
            return teams.set_box(party, team, on_phone)
        case commands.AddPlayer(player=name):
            return players.add(party, team, Player(name))
        case commands.RenamePlayer(player=name, new_name=new_name):
            return players.rename(party, team, players.named(team, name), new_name)
        case commands.RemovePlayer(player=name):
            return players.remove(party, team, players.named(team, name))
        case commands.MovePlayer(player=name, to_team_id=to_team, to=place):
            return players.move(party, team, players.named(team, name), to_team, place)
    raise TypeError(f"{command.name} is not a command for a team")
