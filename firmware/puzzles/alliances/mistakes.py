"""Naming the mistake behind a strike, for the game master, the party's reveal and the players' hints."""

from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from rules import Action, AlliancesSolution, ShortAlliancesSolution, Verdict
from rules.alliances import POINTS_MODULUS
from rules.alliances.short_solver import STRENGTH_PER_ALLY, battle
from rules.alliances.short_steps import why_that_side
from rules.language import marked, tr, tr_plural

if TYPE_CHECKING:
    from firmware.puzzles.alliances.play import Alliances

_WRONG = (
    marked("The first answer was wrong."),
    marked("The second answer was wrong."),
    marked("The third answer was wrong."),
)
_ONLY_WRONG = (
    marked("Only the first answer was wrong."),
    marked("Only the second answer was wrong."),
    marked("Only the third answer was wrong."),
)
_WRONG_BEFORE = (
    marked("On your last set of banners, the first answer was wrong."),
    marked("On your last set of banners, the second answer was wrong."),
    marked("On your last set of banners, the third answer was wrong."),
)


class Cause(Enum):
    RELATION = auto()
    BATTLE = auto()


class CastleMistake(NamedTuple):
    cause: Cause
    castle: int
    given: Action
    solution: AlliancesSolution | ShortAlliancesSolution
    """Of the castles as they stood."""

    @property
    def right(self) -> Action:
        return self.solution.actions[self.castle - 1]


def find_mistakes(puzzle: "Alliances") -> list[CastleMistake]:
    """Where the answer behind the latest strike went wrong."""
    if not (strike := puzzle.last_strike):
        return []
    solution = puzzle.solve(strike.castles)
    return [
        CastleMistake(
            Cause.RELATION if Action.PASS in (given, right) else Cause.BATTLE, number, given, solution
        )
        for number, (right, given) in enumerate(zip(solution.actions, strike.given, strict=True), start=1)
        if given and given is not right
    ]


def describe_mistakes(puzzle: "Alliances") -> str | None:
    if not (strike := puzzle.last_strike):
        return None
    told = " ".join(map(_why, find_mistakes(puzzle)))
    if strike.castles == puzzle.castles:
        return told
    # Translators: {mistakes} is whole sentences.
    return tr("On an earlier set of castles: {mistakes}", mistakes=told)


def mistake_hints(puzzle: "Alliances") -> dict[str, str]:
    """The first mistake that the players have not moved on from."""
    mistakes = find_mistakes(puzzle)
    redealt = puzzle.last_strike and puzzle.last_strike.castles != puzzle.castles
    for mistake in mistakes:
        if any(puzzle.answers) if redealt else puzzle.answers[mistake.castle - 1] is mistake.right:
            continue
        id = f"mistake-{puzzle.redeals}-{mistake.castle}-{mistake.given}"
        only = puzzle.judge_together and len(mistakes) == 1
        openings = _WRONG_BEFORE if redealt else _ONLY_WRONG if only else _WRONG
        return {id: f"{tr(openings[mistake.castle - 1])} {_advice(mistake)}"}
    return {}


def _why(mistake: CastleMistake) -> str:
    solution, is_ally = mistake.solution, mistake.right is Action.PASS
    got = {"number": mistake.castle, "given": mistake.given.upper()}
    if mistake.cause is Cause.BATTLE:
        own, theirs = _forces(mistake)
        # Translators: {given} and {right} are buttons: the one that was pressed, and the right one.
        return tr(
            "Castle {number} got {given}: the battle is wrong. It is {own} against its {theirs}, so {right}.",
            **got,
            own=own,
            theirs=theirs,
            right=mistake.right.upper(),
        )
    if isinstance(solution, ShortAlliancesSolution):
        if is_ally:
            side = tr("Castle {number} got {given}: it is an ally.", **got)
        else:
            side = tr("Castle {number} got {given}: it is an enemy.", **got)
        return f"{side} {why_that_side(solution, mistake.castle)}"
    # Translators: the relation is whether it is an ally or an enemy.
    opening = tr("Castle {number} got {given}: the relation is wrong.", **got)
    return f"{opening} {_relation(solution.verdicts[mistake.castle - 1], is_ally)}"


def _relation(verdict: Verdict, is_ally: bool) -> str:
    if verdict.turncoat:
        return tr("All three seem allies, and it has the highest area, so it is an enemy.")
    points, remainder = verdict.points, verdict.points % POINTS_MODULUS
    if is_ally:
        # Translators: "it" is a castle. Its points are divided, and leave a remainder.
        return tr_plural(
            "Its {count} point leaves {remainder}, so it is an ally.",
            "Its {count} points leave {remainder}, so it is an ally.",
            points,
            remainder=remainder,
        )
    return tr_plural(
        "Its {count} point leaves {remainder}, so it is an enemy.",
        "Its {count} points leave {remainder}, so it is an enemy.",
        points,
        remainder=remainder,
    )


def _advice(mistake: CastleMistake) -> str:
    solution = mistake.solution
    if mistake.cause is Cause.RELATION:
        if mistake.right is Action.PASS:
            mixed_up = tr("You took an ally for an enemy.")
        else:
            mixed_up = tr("You took an enemy for an ally.")
        return f"{mixed_up} {_how_to_tell_the_side(mistake)}"
    own, theirs = _forces(mistake)
    tie = tr("That battle was a tie, and a tie means DEFEND.") if own == theirs else ""
    if isinstance(solution, ShortAlliancesSolution):
        frightened = sum(verdict.frightened for verdict in solution.verdicts)
        if battle(own + STRENGTH_PER_ALLY * frightened, theirs) is mistake.given:
            return (tr("Check for a frightened banner: it adds nothing to you.") + " " + tie).strip()
        if battle(solution.strength, theirs) is mistake.given:
            return tr("Count your allies: each adds {number} to your strength.", number=STRENGTH_PER_ALLY)
    if own > theirs:
        return tr("That enemy was weaker than you. Count both sides again.")
    return tie or tr("That enemy was stronger than you. Count both sides again.")


def _how_to_tell_the_side(mistake: CastleMistake) -> str:
    if isinstance(mistake.solution, ShortAlliancesSolution):
        return why_that_side(mistake.solution, mistake.castle)
    if mistake.solution.verdicts[mistake.castle - 1].turncoat:
        return tr("All three seemed allies, so the one with the highest area is an enemy.")
    # Translators: of a castle.
    return tr("Check its points.")


def _forces(mistake: CastleMistake) -> tuple[int, int]:
    """Yours and the enemy's: strengths on the short levels, and scores on the full ones."""
    solution, place = mistake.solution, mistake.castle - 1
    if isinstance(solution, ShortAlliancesSolution):
        return solution.own_strength, solution.verdicts[place].strength or 0
    army = solution.verdicts[place].army
    return solution.own_army.score, army.score if army else 0
