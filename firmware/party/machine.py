"""A party around the game's state machine: the party, every game and an event in; all of them out."""

from dataclasses import dataclass, replace

from firmware.game import buttons, machine, phases
from firmware.game.commands import Command, NotNowError, Pause, Reset, Resume, Start
from firmware.game.dealer import Dealer
from firmware.game.state import Phase
from firmware.party import host, turns
from firmware.party.commands import PartyCommand
from firmware.party.holders import with_holder
from firmware.party.manual_split import with_shares
from firmware.party.ranking import ended
from firmware.party.state import Party, PartyPhase, PropState
from firmware.shared_types import Button, ButtonEvent
from rules.language import marked, tr


@dataclass(frozen=True)
class OnPhone:
    """An event for a team's game on a phone. Time passes for all, and any other event is the real box's."""

    team: int
    event: machine.Event


Event = machine.Event | OnPhone
_REFUSAL = marked("Cannot reset: a party has the box. Redo, skip or end it at /party/host.")
_RESET_PRESSED = ButtonEvent(Button.RESET, down=True)


def advance(state: PropState, event: Event, now: float, dealer: Dealer) -> PropState:
    """Returns the very same object if nothing changed. A command may raise `TiltyardError`."""
    party = state.party
    match event:
        case PartyCommand():
            after = host.obey(state, event, now, dealer)
        case OnPhone(team, on_phone):
            after = _on_phone(state, team, on_phone, now, dealer)
        case Start() if party and party.plan.race and party.on_box is not None:
            after = state._replace(party=host.count_down(party, now))
        case Pause() | Resume() if party and party.plan.race and party.on_box is not None:
            after = host.tell(state, party.unfinished, event, now, dealer)
        case machine.Tick() | machine.Thawed():
            after = _on_box(state, event, now, dealer)
            for team in state.phone_games:
                after = _on_phone(after, team, event, now, dealer)
            after = _count_down(after, event, now)
        case _:
            after = _on_box(state, event, now, dealer)
    return state if after is state else _settle(after, state.party, now, dealer)


def would_act(state: PropState, command: Command, now: float, dealer: Dealer) -> bool:
    """Whether the command would be obeyed now, and change something. Pages offer only those that would."""
    try:
        return advance(state, command, now, dealer) is not state
    except NotNowError:
        return False


def resume(state: PropState, now: float, dealer: Dealer) -> PropState:
    """At start-up. A countdown waits for the host again, and a game that could not be read is dealt again."""
    party = state.party
    if party and party.stage not in (PartyPhase.DEALING, PartyPhase.PODIUM):
        read = {team for team, game in state.team_games() if game.deal.team}
        if not read.issuperset({party.on_box, *party.on_phones} - {None}):
            party = turns.call(party, party.unfinished) if party.unfinished else turns.call_next(party)
        elif party.stage is PartyPhase.COUNTDOWN:
            party = replace(party, stage=PartyPhase.READY)
    return _settle(state._replace(party=party), None, now, dealer)


def _on_box(state: PropState, event: machine.Event, now: float, dealer: Dealer) -> PropState:
    if state.party and state.party.on_box is not None:
        # Until the first puzzle is dealt the room's game is still on the box, and may reset by itself.
        if state.game.deal.team or isinstance(event, Reset):
            dealer = replace(dealer, refusal=tr(_REFUSAL))
        if event == _RESET_PRESSED:  # It still counts with SELECT, but holding it on does nothing.
            return state._replace(game=buttons.without_hold(machine.advance(state.game, event, now, dealer)))
    game = machine.advance(state.game, event, now, dealer)
    return state if game is state.game else state._replace(game=game)


def _on_phone(state: PropState, team: int, event: machine.Event, now: float, dealer: Dealer) -> PropState:
    if (game := state.phone_games.get(team)) is None or event == _RESET_PRESSED:
        return state
    after = machine.advance(game, event, now, replace(dealer, refusal=tr(_REFUSAL)) if game.over else dealer)
    return state if after is game else state.with_game(team, after)


def _count_down(state: PropState, event: machine.Event, now: float) -> PropState:
    party = state.party
    if not party or party.stage is not PartyPhase.COUNTDOWN:
        return state
    if isinstance(event, machine.Thawed):
        return state._replace(party=replace(party, starts_at=party.starts_at + event.seconds))
    if now < party.starts_at:
        return state
    for team, game in state.team_games():
        if game.phase is Phase.READY:
            state = state.with_game(team, phases.enter(game, Phase.RUNNING, now))
    return state._replace(party=replace(party, stage=PartyPhase.PLAYING))


def _settle(state: PropState, before: Party | None, now: float, dealer: Dealer) -> PropState:
    """Whatever has changed, bring the scores, the players' duties and the boxes into line with it."""
    if party := state.party:
        party = turns.end_if_all_done(_keep_score(state, party, now))
        if party is not before:
            for team in party.unfinished:
                party = party.with_team(with_shares(party, with_holder(party, party.team(team))))
            state = state._replace(party=before if party == before else party)
    return state if state.party and state.party is before else _sort_out_boxes(state, now, dealer)


def _keep_score(state: PropState, party: Party, now: float) -> Party:
    for team, game in state.team_games():
        if game.over and team in party.unfinished:
            party = replace(party, results=(*party.results, ended(party, team, game, now)))
        elif game.in_play and party.stage is PartyPhase.READY and team in party.called:
            party = replace(party, stage=PartyPhase.PLAYING)
    return party


def _sort_out_boxes(state: PropState, now: float, dealer: Dealer) -> PropState:
    """A box that no team is playing on goes dark or, if it is the real one, back to the room's own game."""
    party, game, phone_games = state
    if game.deal.team and not (party and party.on_box is not None):
        game = phases.reset(game, dealer.after(game.deal), now)
    state = PropState(party, game, {team: phone_games[team] for team in (party.on_phones if party else ())})
    for team, each in state.team_games():
        if party and each.deal.team != (name := party.team(team).name):
            state = state.with_game(team, replace(each, deal=replace(each.deal, team=name)))
    return state
