"""What the web pages show of Alliances."""

from typing import Any

from firmware.game.state import Game
from firmware.puzzles.alliances.art.edgework import spelled
from firmware.puzzles.alliances.mistakes import describe_mistakes
from firmware.puzzles.alliances.play import Alliances, Answers
from firmware.puzzles.kind import Pages
from rules import AlliancesSolution, Army, Difficulty, ShortAlliancesSolution, Verdict
from rules.alliances import POINTS_MODULUS
from rules.alliances.short_steps import why_so_strong, why_that_side
from rules.language import tr_plural


class AlliancesPages(Pages[Alliances]):
    def console(self, puzzle: Alliances, game: Game) -> dict[str, object]:
        answers = puzzle.solution.actions if puzzle.name in game.solved else puzzle.answers
        return {"answers": answers, "strike_slip": describe_mistakes(puzzle)}

    def reveal(self, puzzle: Alliances, game: Game) -> dict[str, object]:
        solved = puzzle.name in game.solved
        unanswered = tr_plural(
            "No wrong answers, but {count} of the castles went unanswered.",
            "No wrong answers, but {count} of the castles went unanswered.",
            puzzle.answers.count(None),
        )
        return {
            **_working(puzzle.solution),
            "entered": () if solved else _presses(puzzle),
            "slip": describe_mistakes(puzzle) or ("" if solved else unanswered),
        }


def _presses(puzzle: Alliances) -> Answers:
    """The last button pressed for each of the castles now shown. The box itself keeps only right answers."""
    strike = puzzle.last_strike
    if not strike or strike.castles != puzzle.castles:
        return puzzle.answers
    return tuple(kept or struck for kept, struck in zip(puzzle.answers, strike.given, strict=True))


def _working(solution: AlliancesSolution | ShortAlliancesSolution) -> dict[str, object]:
    if isinstance(solution, ShortAlliancesSolution):
        return {
            "own_strength": solution.own_strength,
            "strength_reason": why_so_strong(solution) if solution.level is Difficulty.FAMILY else "",
            "castles": [
                vars(verdict) | {"castle": str(verdict.castle), "reason": why_that_side(solution, number)}
                for number, verdict in enumerate(solution.verdicts, start=1)
            ],
        }
    return {
        "edgework": spelled(solution.edgework),
        "army": _army(solution.own_army),
        "castles": [_castle(verdict) for verdict in solution.verdicts],
    }


def _castle(verdict: Verdict) -> dict[str, Any]:
    return {
        "castle": str(verdict.castle),
        "rows": [{"row": rule.row, "points": points} for rule, points in verdict.rows],
        "points": verdict.points,
        "remainder": verdict.points % POINTS_MODULUS,
        "turncoat": verdict.turncoat,
        "army": verdict.army and _army(verdict.army),
        "action": verdict.action,
    }


def _army(army: Army) -> dict[str, int]:
    return army._asdict() | {"score": army.score}
