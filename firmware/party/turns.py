"""Moving from turn to turn, and on to the podium. A race is a turn that all teams take at once."""

from dataclasses import replace
from hashlib import sha256
from itertools import accumulate

from firmware.game.commands import NotNowError
from firmware.party.holders import times_held
from firmware.party.ranking import skipped
from firmware.party.state import Party, PartyPhase, Result, Team
from rules import LEVELS
from rules.dice import Dice
from rules.house_rules import HOUSES, STANDARD_HOUSE
from rules.language import tr


def call(party: Party, teams: tuple[int, ...]) -> Party:
    """Have fresh puzzles dealt to these teams."""
    return replace(
        party,
        teams=tuple(replace(team, shares={}, shared_by_host=False) for team in party.teams),
        stage=PartyPhase.DEALING,
        call=party.call + 1,
        called=teams,
        on_box=next((team for team in teams if not party.team(team).on_phone), None),
        forfeits=(),
    )


def call_next(party: Party) -> Party:
    """Whoever is owed the next turn, or the podium if nobody is."""
    for team in party.called:
        if party.result_of(team):
            party = party.with_team(replace(party.team(team), holder=None))
    if (round := party.next_round) is None:
        return _podium(replace(party, called=(), forfeits=()))
    return call(replace(party, round=round), up_next(party))


def up_next(party: Party) -> tuple[int, ...]:
    """The first team that is owed a turn or, in a race, all of them."""
    round = party.next_round
    return () if round is None else party.waiting(round)[: None if party.plan.race else 1]


def call_again_if_changed(party: Party) -> Party:
    """After a change to the teams. Until its start, a turn goes by their order and their boxes."""
    fresh = call_next(party)
    changed = (fresh.unfinished, fresh.on_box) != (party.unfinished, party.on_box)
    return replace(fresh, teams=party.teams) if party.before_start and changed else party


def next_turn(party: Party) -> Party:
    if party.stage is not PartyPhase.REVEAL:
        raise NotNowError(tr("No turn has just ended. Let this one finish, or skip it."))
    return call_next(party)


def open_turn(party: Party, team: int | None) -> Team:
    """The team that a command is for, if it is still to finish its turn."""
    if team is None and len(party.called) > 1 and party.unfinished:
        raise NotNowError("Several teams are playing. Say which with `team_id`.")
    if not party.unfinished or (team is not None and party.team(team).id not in party.unfinished):
        raise NotNowError(tr("That turn is over. Redo it, or move on."))
    return party.team(party.unfinished[0] if team is None else team)


def skip(party: Party, team: int | None, strikes: int) -> Party:
    everyone = party.unfinished if team is None else ()
    teams = everyone or (open_turn(party, team).id,)
    results = party.results + tuple(skipped(party, each, strikes) for each in teams)
    return replace(party, results=results, on_box=None if party.on_box in teams else party.on_box)


def end_if_all_done(party: Party) -> Party:
    """On to the solutions, unless nobody played."""
    if party.stage is PartyPhase.PODIUM or party.unfinished:
        return party
    played = any(result.played for result in map(party.result_of, party.called) if result)
    if not played or party.stage is PartyPhase.DEALING:
        return call_next(party)
    return party if party.stage is PartyPhase.REVEAL else replace(party, stage=PartyPhase.REVEAL)


def redo(party: Party) -> Party:
    """The same teams and holders start again, on fresh puzzles."""
    if party.stage is PartyPhase.PODIUM:
        raise NotNowError(tr("No turn is in hand. Redo the previous turn instead."))
    return _play_again(party, party.called)


def previous(party: Party) -> tuple[Result, ...]:
    """The results of the last turn to end."""
    last = party.results[-1:]
    return tuple(each for each in party.results if each.round == last[0].round) if party.plan.race else last


def redo_previous(party: Party) -> Party:
    """After finishing early, the step to take back is that one."""
    if finished_early(party):
        return carry_on(party)
    if not party.results or not (party.before_start or party.stage is PartyPhase.PODIUM):
        raise NotNowError(tr("The previous turn can be redone only until the next one starts."))
    undone = previous(party)
    for result in undone:
        party = party.with_team(replace(party.team(result.team), holder=result.holder))
    return _play_again(replace(party, round=undone[0].round), tuple(result.team for result in undone))


def finish(party: Party, strikes: int) -> Party:
    """Whoever has not played in a round that has results forfeits it, so that all have as many turns."""
    begun = any(result.round == party.round for result in party.results)
    forfeits = tuple(skipped(party, team, strikes) for team in party.waiting(party.round) if begun)
    return _podium(replace(party, forfeits=forfeits))


def finished_early(party: Party) -> bool:
    return party.stage is PartyPhase.PODIUM and party.next_round is not None


def carry_on(party: Party) -> Party:
    if not finished_early(party):
        raise NotNowError(
            tr("Only a party that has finished early can carry on. Add a round, or have a rematch.")
        )
    return call_next(party)


def set_rounds(party: Party, rounds: int) -> Party:
    """The rounds so far keep their levels, and the rest climb on from there."""
    if rounds <= party.round:
        raise NotNowError(
            tr("This is round {round} already. To stop now, finish early.", round=party.round + 1)
        )
    plan, kept = party.plan.model_copy(update={"rounds": rounds}), party.round + 1
    levels = accumulate(party.levels[:kept] + plan.levels[kept:], lambda *two: max(two, key=LEVELS.index))
    round_steps = {round: steps for round, steps in party.round_steps.items() if round < kept}
    return replace(party, plan=plan, levels=tuple(levels), round_steps=round_steps)


def rematch(party: Party, secret: int) -> Party:
    """The same teams and phones in a new house. Whoever held the box least goes first."""
    if party.stage is not PartyPhase.PODIUM:
        raise NotNowError(tr("A rematch follows the podium. Finish this party first."))
    houses = [house for house in HOUSES if house not in (STANDARD_HOUSE, party.plan.house_rules)]
    plan = party.plan.model_copy(update={"house_rules": Dice(secret, party.id, "house").pick(houses)})
    teams = tuple(
        Team(team.id, team.name, tuple(sorted(team.players, key=times_held(party, team))), team.on_phone)
        for team in party.teams
    )
    fresh = replace(party, plan=plan, teams=teams, levels=plan.levels, round=0, results=(), round_steps={})
    return call_next(replace(fresh, id=sha256(party.id.encode()).hexdigest()[:16]))


def _play_again(party: Party, teams: tuple[int, ...]) -> Party:
    """A team that came too late for this round can now play it too."""
    kept = tuple(each for each in party.results if each.round != party.round or each.team not in teams)
    everyone = tuple(replace(team, first_round=min(team.first_round, party.round)) for team in party.teams)
    party = replace(party, results=kept, teams=everyone)
    return call(party, party.waiting(party.round) if party.plan.race else teams)


def _podium(party: Party) -> Party:
    return replace(party, stage=PartyPhase.PODIUM, call=party.call + 1, on_box=None)
