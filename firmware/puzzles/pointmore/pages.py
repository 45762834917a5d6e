"""What the web pages show of Pointmore."""

from firmware.game.state import Game
from firmware.puzzles.kind import Pages
from firmware.puzzles.pointmore.mistakes import Tilts, describe_mistake, latest_attempt
from firmware.puzzles.pointmore.play import Pointmore
from rules import Difficulty, PointmoreSolution, ShortPointmoreSolution
from rules.language import tr
from rules.pointmore import FLASH_COUNT


class PointmorePages(Pages[Pointmore]):
    def console(self, puzzle: Pointmore, game: Game) -> dict[str, object]:
        solved = puzzle.name in game.solved
        return {"tilts": latest_attempt(puzzle), "tilt_slip": None if solved else describe_mistake(puzzle)}

    def reveal(self, puzzle: Pointmore, game: Game) -> dict[str, object]:
        solution, solved = puzzle.solution, puzzle.name in game.solved
        entered = () if solved else latest_attempt(puzzle)
        return {
            "flashes": solution.flashes,
            "directions": solution.directions,
            **_working(solution),
            "entered": entered,
            "slip": "" if solved else describe_mistake(puzzle) or _first_wrong(entered, solution.directions),
        }


def _working(solution: PointmoreSolution | ShortPointmoreSolution) -> dict[str, object]:
    if isinstance(solution, ShortPointmoreSolution):
        turning = {"double": solution.double, "backward": solution.backward}
        return turning if solution.level is Difficulty.FAMILY else {}
    slots = zip(solution.slots, solution.tries, strict=True)
    return {
        "slots": [
            {"color": slot.color, "position": slot.position, "constant": slot.constant, "tries": tries}
            for slot, tries in slots
        ]
    }


def _first_wrong(entered: Tilts, answer: Tilts) -> str:
    if not entered:
        return tr("No tilts were entered.")
    for number, (given, right) in enumerate(zip(entered, answer, strict=False), start=1):
        if given != right:
            # Translators: {right} and {given} are directions.
            return tr(
                "Tilt {number} should have been {right}, not {given}.",
                number=number,
                right=right,
                given=given,
            )
    return tr(
        "Right so far, but they stopped after tilt {number} of {total}.",
        number=len(entered),
        total=FLASH_COUNT,
    )
