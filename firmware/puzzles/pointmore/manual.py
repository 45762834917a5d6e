"""Pointmore's chapter of the manual."""

from collections.abc import Sequence
from functools import partial

from PIL import Image

from firmware.puzzles.chapter import (
    CHIP,
    Chapter,
    Grid,
    ManualPart,
    Notes,
    Row,
    Tasks,
    Walk,
    chip,
    line,
    numbered,
)
from firmware.puzzles.pointmore.card import CARD
from firmware.puzzles.pointmore.jobs import jobs
from firmware.puzzles.pointmore.play import Pointmore
from firmware.puzzles.pointmore.screen import FLASH_SCREEN_RGB, Tilting, flash_of
from firmware.show.art.icons import arrow_art, disc
from firmware.show.palette import INK, MIST
from rules import (
    Difficulty,
    Direction,
    FlashColor,
    PointmoreSolution,
    Puzzle,
    ShortPointmoreSolution,
    pointmore,
)
from rules.language import listed, marked, tr
from rules.pointmore.steps import CHAIN_ROWS

# Chosen to use every row of the table, a jump that goes on and a direction that turns.
_EXAMPLE = pointmore.solve_pointmore("YPRPBW")
_POSITIONS = range(1, pointmore.FLASH_COUNT + 1)
_SLOTS = range(1, len(FlashColor) + 1)
_LAST_SLOT = f"slot{_SLOTS[-1]}"
_by_position = partial(numbered, "position", marked("Position"))
# Translators: one of five numbered places on the worksheet, each of which is filled with a color.
_by_slot = partial(numbered, "slot", marked("Slot"))
_TABLE_ROW = marked("Table row")
# Translators: a worksheet's row, for the position that a jump leads to. Such labels have two short lines.
_JUMP_TO = marked("Jump to")
# Translators: a noun: a worksheet's row, for the direction of each tilt.
_TILT = Row(marked("Tilt"), "{}.tilt")
_COLOR = Row(marked("Color"), "{}.color")
_CONSTANT = Row(marked("Steering color"), "{}.constant")
_CONSTANT_NUMBER = Row(marked("Steering number"), "{}.number", digits=True)
_DIRECTION = Row(marked("Direction"), "{}.direction", digits=True)
_FIRST_TRY = Row(marked("First try"), "{}.try", digits=True, skips=_LAST_SLOT)
# Translators: the one color that flashes twice.
_DOUBLE = line("flashes", digits=False, double=marked("The double"))
_FLASHES = _by_position(_POSITIONS, _COLOR), _DOUBLE
_POSITION = Row(marked("Position"), "{}.position", digits=True)

_PARTS = (
    ManualPart(
        "chain",
        marked("Chain the colors"),
        *_FLASHES,
        _by_slot(
            _SLOTS,
            _POSITION,
            _COLOR,
            Row(_TABLE_ROW, "{}.row", digits=True, skips=_LAST_SLOT),
            _CONSTANT,
            Row(_JUMP_TO, "{}.start", digits=True, skips=_LAST_SLOT),
            # Translators: a worksheet's row, for the position where a jump ends up.
            Row(marked("Stop on"), "{}.end", digits=True, skips=_LAST_SLOT),
        ),
        teaches={
            # Translators: a label before the color that flashes twice.
            "flashes.double": marked("double"),
            "slot.color": marked("color"),
            # Translators: a label before a slot's steering color.
            "slot.constant": marked("steering"),
            "slot.last-constant": marked("steering"),
            # Translators: a label before a position: “jump to 4”.
            "slot.variable": marked("jump to"),
            # Translators: a label before the next position: “jump to 4, on to 5”.
            "slot.move": marked("on to"),
        },
    ),
    ManualPart(
        "constants", marked("Number the steering colors"), _by_slot(_SLOTS, _CONSTANT, _CONSTANT_NUMBER)
    ),
    ManualPart(
        "directions",
        marked("Work back through the slots"),
        _by_slot(reversed(_SLOTS), _CONSTANT_NUMBER, _FIRST_TRY, _DIRECTION),
        teaches={
            # Translators: a verb, before an arrow: this one points that way.
            "direction.start": marked("points"),
            "direction.try": marked("points"),
            # Translators: before an arrow: the slot's direction turns that way.
            "direction.turn": marked("turns to"),
        },
    ),
    ManualPart(
        "tilting",
        marked("Enter the tilts"),
        _by_slot(_SLOTS, _COLOR, _DIRECTION),
        _by_position(_POSITIONS, _COLOR, _TILT),
    ),
)


def _job_sheets(tasks: Tasks) -> dict[str, Sequence[Grid]]:
    own = partial(_by_position, tasks["flash"])
    looked_up = Row(_TABLE_ROW, "{}.row", digits=True), _CONSTANT, Row(_JUMP_TO, "{}.start", digits=True)
    return {
        "flash": [*_FLASHES, own(*looked_up)],
        "slots": [_FLASHES[0], _by_slot(_SLOTS, _POSITION, _COLOR)],
        "numbers": [own(_CONSTANT, _CONSTANT_NUMBER)],
        "back": [_by_slot(reversed(_SLOTS), _POSITION, _COLOR, _DIRECTION)],
        "tilts": [own(_COLOR, _TILT)],
    }


def _notes(solution: PointmoreSolution) -> Notes:
    notes: Notes = {"flashes": {"double": solution.double}}
    for number, (color, tilt) in enumerate(zip(solution.flashes, solution.directions, strict=True), 1):
        notes[f"position{number}"] = {"color": color.letter, "tilt": tilt.number}
    for number, (slot, tried) in enumerate(zip(solution.slots, solution.tries, strict=True), 1):
        note = notes[f"slot{number}"] = {"position": slot.position, "color": slot.color.letter}
        constant = pointmore.CONSTANT_DIRECTIONS[slot.constant]
        note.update(constant=slot.constant.letter, number=constant.number, direction=tried[-1].number)
        if slot.rule:
            note.update(row=slot.rule.row, start=slot.variables[0], end=slot.variables[-1])
            note["try"] = tried[0].number
    return notes


def _walk(puzzle: Pointmore, difficulty: Difficulty) -> Walk:
    tilts = listed(puzzle.solution.directions)
    if isinstance(puzzle.solution, ShortPointmoreSolution) and puzzle.solution.backward:
        reason = tr("Each flash takes its color's direction, last flash first. Press SELECT first.")
    else:
        reason = tr("Each flash takes its color's direction. Press SELECT first.")
    return Walk(puzzle.steps(difficulty), tr("Which ways do you tilt?"), tilts, reason)


def _flash_art(typed: str) -> Image.Image:
    flash = FlashColor.parse(typed)
    return chip(disc(CHIP, FLASH_SCREEN_RGB[flash], MIST, 3), flash.letter, FLASH_SCREEN_RGB[flash])


CHAPTER = Chapter(
    parts=_PARTS,
    example=Puzzle(_EXAMPLE.flashes),
    facts={
        "pointmore": pointmore,
        "chain_rows": CHAIN_ROWS,
        "positions": _POSITIONS,
        "flash_colors": tuple(FlashColor),
    },
    notes=_notes,
    walk=_walk,
    pictures={"flash": _flash_art, "arrow": lambda name: arrow_art(Direction.parse(name), CHIP, INK)},
    screens={"tilting": Tilting(_EXAMPLE.directions[:3])},
    card=CARD,
    jobs=jobs,
    job_sheets=_job_sheets,
    flash=flash_of(1, _EXAMPLE.flashes[0]),
)
