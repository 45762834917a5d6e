"""Pointmore's solution, told one step at a time."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from rules.directions import Direction
from rules.language import marked, tr, word
from rules.pointmore.solver import CONSTANT_DIRECTIONS, ChainRule, PointmoreSolution, Slot, mirror
from rules.puzzle import PuzzleName
from rules.steps import Step, section

_section = partial(section, PuzzleName.POINTMORE)


class ChainRow(NamedTuple):
    when: str
    steering: str
    jump: str


CHAIN_ROWS = {
    ChainRule.IS_DOUBLE: ChainRow(
        marked("This flash is the double"),
        marked("The color just after the double's other flash"),
        marked("Back 1 position"),
    ),
    ChainRule.MIRRORS_DOUBLE: ChainRow(
        # Translators: A flash's mirror is the flash opposite it: 1 and 6, 2 and 5, 3 and 4.
        marked("This flash's mirror is the double"),
        marked("The color 3 positions after that mirror"),
        marked("Forward 3 positions"),
    ),
    ChainRule.SECOND_HALF: ChainRow(
        marked("This flash is at position 4, 5 or 6"),
        marked("The color at position 5"),
        marked("To position 2"),
    ),
    ChainRule.OTHERWISE: ChainRow(
        marked("No row above fits"), marked("The double"), marked("To the double's later position")
    ),
}
"""The table as players read it, in English: whoever shows it translates it."""

_WHY_THAT_STEERING = {
    ChainRule.IS_DOUBLE: marked(
        "Position {here} is the double, so use row {row}: the color just after the double's other flash."
    ),
    ChainRule.MIRRORS_DOUBLE: marked(
        "The mirror of position {here} is {mirror}, which is the double, "
        "so use row {row}: the color 3 positions after that mirror."
    ),
    ChainRule.SECOND_HALF: marked(
        "Neither position {here} nor its mirror is the double, and {here} is among 4, 5 and 6, "
        "so use row {row}: the color at position 5."
    ),
    ChainRule.OTHERWISE: marked(
        "Neither position {here} nor its mirror is the double, and {here} is not among 4, 5 and 6, "
        "so use row {row}: the double."
    ),
}
_WHY_THAT_JUMP = {
    ChainRule.IS_DOUBLE: marked("From position {here}, row {row} jumps back 1 position."),
    ChainRule.MIRRORS_DOUBLE: marked("From position {here}, row {row} jumps forward 3 positions."),
    ChainRule.SECOND_HALF: marked("From position {here}, row {row} jumps to position 2."),
    ChainRule.OTHERWISE: marked("From position {here}, row {row} jumps to the double's later position."),
}


def pointmore_steps(solution: PointmoreSolution) -> Iterator[Step]:
    earlier, later = (place for place, color in enumerate(solution.flashes, 1) if color is solution.double)
    step = _section("flashes", tr("The flashes"))
    # Translators: "It" is the color.
    reason = tr("It flashes twice, at positions {earlier} and {later}.", earlier=earlier, later=later)
    # Translators: The double is the one color that flashes twice.
    yield step("double", tr("Which color is the double?"), solution.double, reason)
    for number, slot in enumerate(solution.slots, start=1):
        yield from _chain_steps(solution, number, slot)
    for number in range(len(solution.slots), 0, -1):
        yield from _direction_steps(solution, number)


def _chain_steps(solution: PointmoreSolution, number: int, slot: Slot) -> Iterator[Step]:
    # Translators: One of the five places in a chain, each of which is filled with a color.
    step, here = _section("slot", tr("Slot {number}", number=number), number), slot.position
    if number == 1:
        reason = tr("The chain starts at position {here}.", here=here)
    else:
        reason = tr("Slot {number}'s jump stopped on position {here}.", number=number - 1, here=here)
    # Translators: "It" is a slot.
    yield step("color", tr("Which color fills it?"), slot.color, reason)
    # Translators: "Its" is a slot's.
    question = tr("What is its steering color?")
    if slot.rule is None:
        reason = tr("The last slot's steering color is its own color.")
        yield step("last-constant", question, slot.constant, reason)
        return
    reason = tr(_WHY_THAT_STEERING[slot.rule], here=here, mirror=mirror(here), row=slot.rule.row)
    yield step("constant", question, slot.constant, reason)
    reason = tr(_WHY_THAT_JUMP[slot.rule], here=here, row=slot.rule.row)
    yield step("variable", tr("Which position do you jump to?"), slot.variables[0], reason)
    for before, after in pairwise(slot.variables):
        question = tr(
            "The color at position {here} is already in a slot. Which position is next?", here=before
        )
        color = solution.flashes[before - 1]
        if after < before:
            reason = tr("{Color} is used, so go forward one; after 6 comes 1.", color=color)
        else:
            reason = tr("{Color} is used, so go forward one.", color=color)
        yield step("move", question, after, reason)


def _direction_steps(solution: PointmoreSolution, number: int) -> Iterator[Step]:
    slot, tried = solution.slots[number - 1], solution.tries[number - 1]
    heading = tr("Direction of slot {number} ({color})", number=number, color=slot.color)
    step = _section("direction", heading, number)
    constant = CONSTANT_DIRECTIONS[slot.constant]
    if number == len(solution.slots):
        # Translators: "Its" is a slot's. {way} is a direction and its number, such as "up-left (7)".
        reason = tr(
            "Its steering color, {color}, stands for {way}.", color=slot.constant, way=_numbered(constant)
        )
        # Translators: "It" is a slot.
        yield step("start", tr("Which way does it point?"), tried[0], reason)
        return
    # Translators: {way} is a direction and its number, such as "up-left (7)".
    reason = tr(
        "In the table, row {row} (slot {number}'s direction) meets column {column} "
        "(this slot's steering color, {color}) at {way}.",
        row=solution.tries[number][-1].number,
        number=number + 1,
        column=constant.number,
        color=slot.constant,
        way=_numbered(tried[0]),
    )
    # Translators: "It" is a slot.
    yield step("try", tr("Which way does it point at first?"), tried[0], reason)
    for before, after in pairwise(tried):
        question = tr("Another slot already has {way}. Which way next?", way=before)
        # Translators: Each is a direction and its number, such as "up-left (7)".
        reason = tr(
            "One step clockwise from {before} is {after}.", before=_numbered(before), after=_numbered(after)
        )
        yield step("turn", question, after, reason)


def _numbered(direction: Direction) -> str:
    return f"{word(direction)} ({direction.number})"
