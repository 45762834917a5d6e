"""Naming the mistake behind wrong tilts, for the game master, the party's reveal and the players' hints."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum, auto
from operator import eq
from typing import TYPE_CHECKING, NamedTuple

from rules import Difficulty, Direction, PointmoreSolution, ShortPointmoreSolution, house
from rules.language import marked, tr
from rules.pointmore import CONSTANT_DIRECTIONS, FLASH_COUNT, reflect

if TYPE_CHECKING:
    from firmware.puzzles.pointmore.play import Pointmore

Tilts = tuple[Direction, ...]
FEWEST_TILTS_TO_JUDGE = 4
_HEAD_START = 1.5
"""One right tilt may be chance. Two are a new attempt."""


class Cause(Enum):
    TURNED = auto()
    UP_AND_DOWN_SWAPPED = auto()
    LEFT_AND_RIGHT_SWAPPED = auto()
    CLOCKWISE_STEP_FORGOTTEN = auto()
    ONE_WRONG_TILT = auto()
    COMPASS_NOT_TURNED = auto()
    COMPASS_OR_BOX_TURNED = auto()
    NOT_REVERSED = auto()
    WRONGLY_REVERSED = auto()
    STARTED_MID_LOOP = auto()
    STANDARD_HOUSE = auto()


class Words(NamedTuple):
    for_staff: str
    for_players: str


_WORDS = {
    Cause.TURNED: Words(
        marked(
            "Every direction is turned {turn}: a skewed calibration, or the box is held askew. "
            "Have them press SELECT to stop, hold it straight, and press SELECT again."
        ),
        marked(
            "Every tilt came out turned {turn}. "
            "Hold the box with the screen's top away from you, and try again."
        ),
    ),
    Cause.UP_AND_DOWN_SWAPPED: Words(
        marked("Up and down are swapped. For up, they must push the top edge away."),
        marked("You have up and down swapped. For up, push the top edge away from you."),
    ),
    Cause.LEFT_AND_RIGHT_SWAPPED: Words(
        marked("Left and right are swapped. For right, they must push the right edge away."),
        marked("You have left and right swapped. For right, push the right edge away from you."),
    ),
    Cause.CLOCKWISE_STEP_FORGOTTEN: Words(
        marked("The clockwise step was forgotten: a direction that is taken must turn until it is free."),
        marked("You missed a rule: if a direction is taken already, turn it clockwise until it is free."),
    ),
    Cause.ONE_WRONG_TILT: Words(
        # Translators: {right} and {given} are directions.
        marked("Only tilt {number} is wrong: it should have been {right}, not {given}."),
        "",  # One for each tilt, below.
    ),
    Cause.COMPASS_NOT_TURNED: Words(
        marked("The compass was not turned. It must be set for the color that flashes twice."),
        marked("You have not turned the compass. Set it for the color that flashes twice."),
    ),
    Cause.COMPASS_OR_BOX_TURNED: Words(
        marked(
            "Every direction is turned {turn}: "
            "the compass is set for the wrong color, or the box is held askew."
        ),
        marked("Every tilt came out turned {turn}. Is your compass set for the color that flashes twice?"),
    ),
    Cause.NOT_REVERSED: Words(
        marked("The tilts are right, but they had to be made backward, from the last flash."),
        marked("Your directions are right! But this time, tilt them backward, from the last flash."),
    ),
    Cause.WRONGLY_REVERSED: Words(
        marked("The tilts are right, but they were made backward."),
        marked("Your directions are right! But tilt them forward, from the first flash."),
    ),
    Cause.STARTED_MID_LOOP: Words(
        marked("They began counting at flash {number}. The first flash is the one after the long pause."),
        marked("You began in the middle. The first flash is the one after the long pause."),
    ),
    Cause.STANDARD_HOUSE: Words(
        marked("They are using the standard compass, and this game has house rules."),
        marked("You are using the standard compass. This game has a compass of its own."),
    ),
}
_ONE_WRONG_TILT = (
    marked("Only the first tilt is wrong. Check that one, then make all six again."),
    marked("Only the second tilt is wrong. Check that one, then make all six again."),
    marked("Only the third tilt is wrong. Check that one, then make all six again."),
    marked("Only the fourth tilt is wrong. Check that one, then make all six again."),
    marked("Only the fifth tilt is wrong. Check that one, then make all six again."),
    marked("Only the sixth tilt is wrong. Check that one, then make all six again."),
)


class TiltMistake(NamedTuple):
    cause: Cause
    attempt: Tilts
    number: int = 0
    """How many steps clockwise all are turned; or, from 0, the wrong tilt or the flash they began at."""


def latest_attempt(puzzle: "Pointmore") -> Tilts:
    """The tilts since the players last began the sequence, to set beside the answer.

    They may begin again without a word, so this is a guess: at every sixth tilt, unless another start
    fits the answer clearly better.
    """
    tilts = puzzle.entered or puzzle.last_attempt
    usual = len(tilts) % FLASH_COUNT or FLASH_COUNT

    def fit(length: int) -> float:
        right = sum(map(eq, tilts[-length:], puzzle.solution.directions))
        return right + (_HEAD_START if length == usual else 0)

    return tilts[-max(range(1, min(len(tilts), FLASH_COUNT) + 1), key=fit, default=0) :]


def find_mistake(puzzle: "Pointmore") -> TiltMistake | None:
    """The known mistake that the players' latest tilts match, if any."""
    tilts, answer = puzzle.entered or puzzle.last_attempt, puzzle.solution.directions
    if len(tilts) < FEWEST_TILTS_TO_JUDGE:
        return None
    known = tuple(_known_mistakes(puzzle.solution))

    def mistake_at(start: int) -> TiltMistake | None:
        return _mistake_in(tilts[start : start + FLASH_COUNT], answer, known)

    latest = max(len(tilts) - FLASH_COUNT, 0)
    for start in range(latest, -1, -1):
        if tilts[start : start + FLASH_COUNT] == answer[: len(tilts)]:
            return None
        if not (mistake := mistake_at(start)):
            continue
        # The end of one try and the start of the next look just like beginning in the middle. So off the
        # usual sixth tilt, trust only the latest six, and only if nothing explains the try before them.
        offset = start % FLASH_COUNT
        doubtful = mistake.cause is Cause.STARTED_MID_LOOP and offset
        if not doubtful or (start == latest and not mistake_at(start - offset)):
            return mistake
    return None


def _mistake_in(attempt: Tilts, answer: Tilts, known: Iterable[TiltMistake]) -> TiltMistake | None:
    for mistake in known:
        if attempt == mistake.attempt[: len(attempt)]:
            return mistake
    wrong = [place for place, tilt in enumerate(attempt) if tilt is not answer[place]]
    one_slip = len(attempt) == FLASH_COUNT and len(wrong) == 1
    return TiltMistake(Cause.ONE_WRONG_TILT, attempt, wrong[0]) if one_slip else None


def describe_mistake(puzzle: "Pointmore") -> str | None:
    mistake = find_mistake(puzzle)
    return mistake and _told(_WORDS[mistake.cause].for_staff, puzzle, mistake)


def mistake_hints(puzzle: "Pointmore") -> dict[str, str]:
    if not (mistake := find_mistake(puzzle)):
        return {}
    id = f"mistake-{mistake.cause.name.lower()}-{mistake.number}"
    return {id: _told(_WORDS[mistake.cause].for_players or _ONE_WRONG_TILT[mistake.number], puzzle, mistake)}


def _told(words: str, puzzle: "Pointmore", mistake: TiltMistake) -> str:
    cause, attempt, number = mistake
    if cause is not Cause.ONE_WRONG_TILT:
        return tr(words, turn=_turn(number), number=number + 1)
    told = tr(words, number=number + 1, right=puzzle.solution.directions[number], given=attempt[number])
    # Translators: {mistake} is whole sentences.
    return told if attempt == latest_attempt(puzzle) else tr("On an earlier attempt: {mistake}", mistake=told)


def _turn(steps: int) -> str:
    if steps <= 4:
        # Translators: this and its opposite are the {turn} of "Every direction is turned {turn}".
        return tr("{degrees}° clockwise", degrees=45 * steps)
    return tr("{degrees}° counterclockwise", degrees=45 * (8 - steps))


def _known_mistakes(solution: PointmoreSolution | ShortPointmoreSolution) -> Iterator[TiltMistake]:
    """The likelier first, since two may give the same tilts."""
    answer, turned = solution.directions, Cause.TURNED
    if isinstance(solution, ShortPointmoreSolution):
        yield from _short_mistakes(solution)
        turned = Cause.COMPASS_OR_BOX_TURNED if solution.level is Difficulty.FAMILY else turned
    for steps in range(1, 8):
        yield TiltMistake(turned, tuple(tilt.turned(steps) for tilt in answer), steps)
    yield TiltMistake(Cause.UP_AND_DOWN_SWAPPED, tuple(reflect(tilt, Direction.RIGHT) for tilt in answer))
    yield TiltMistake(Cause.LEFT_AND_RIGHT_SWAPPED, tuple(reflect(tilt, Direction.UP) for tilt in answer))
    if isinstance(solution, PointmoreSolution):
        yield TiltMistake(Cause.CLOCKWISE_STEP_FORGOTTEN, _without_clockwise_steps(solution))


def _short_mistakes(solution: ShortPointmoreSolution) -> Iterator[TiltMistake]:
    order = Cause.NOT_REVERSED if solution.backward else Cause.WRONGLY_REVERSED
    yield TiltMistake(order, solution.directions[::-1])
    unturned = replace(solution, level=Difficulty.STARTER).directions
    yield TiltMistake(Cause.COMPASS_NOT_TURNED, unturned)
    if solution.backward:
        yield TiltMistake(Cause.COMPASS_NOT_TURNED, unturned[::-1])
    yield TiltMistake(Cause.STANDARD_HOUSE, replace(solution, house=house()).directions)
    for start in range(1, FLASH_COUNT):
        seen = solution.flashes[start:] + solution.flashes[:start]
        yield TiltMistake(Cause.STARTED_MID_LOOP, replace(solution, flashes=seen).directions, start)


def _without_clockwise_steps(solution: PointmoreSolution) -> Tilts:
    direction = CONSTANT_DIRECTIONS[solution.slots[-1].constant]
    by_color = {}
    for slot in reversed(solution.slots):
        direction = by_color[slot.color] = reflect(direction, CONSTANT_DIRECTIONS[slot.constant])
    return tuple(by_color[color] for color in solution.flashes)
