"""Pointmore's solution on the short levels, told one step at a time."""

from collections.abc import Iterator
from functools import partial

from rules.language import marked, tr
from rules.levels import Difficulty
from rules.pointmore.short_solver import ShortPointmoreSolution
from rules.puzzle import PuzzleName
from rules.steps import Step, section
from rules.words import Word

_section = partial(section, PuzzleName.POINTMORE)


class Order(Word):
    FORWARD = "forward"
    BACKWARD = "backward"


_WHY_THAT_ORDER = {
    Order.FORWARD: marked(
        "Flashes {earlier} and {later} match. That is not one of the pairs 1 and 6, 2 and 5, 3 and 4."
    ),
    Order.BACKWARD: marked(
        "Flashes {earlier} and {later} match. That is one of the pairs 1 and 6, 2 and 5, 3 and 4."
    ),
}


def short_pointmore_steps(solution: ShortPointmoreSolution) -> Iterator[Step]:
    family, double = solution.level is Difficulty.FAMILY, solution.double
    earlier, later = (place for place, color in enumerate(solution.flashes, 1) if color is double)
    pair = {"earlier": earlier, "later": later}
    if family:
        step = _section("compass", tr("The compass"))
        # Translators: "It" is the color that flashes twice.
        reason = tr("It is flash {earlier} and flash {later}. That color sets the compass.", **pair)
        yield step("double", tr("Which color flashes twice?"), double, reason)
    for number, color in enumerate(solution.flashes, start=1):
        # Translators: A noun: one of the six flashes of the box's light.
        step, way = _section("flash", tr("Flash {number}", number=number), number), solution.by_color[color]
        if family:
            # Translators: {double} is the color that flashes twice, and {way} a direction.
            reason = tr("With {double} twice, {color} points {way}.", double=double, color=color, way=way)
        else:
            reason = tr("On the compass, {color} points {way}.", color=color, way=way)
        yield step("direction", tr("Which way does {color} point?", color=color), way, reason)
    if family:
        order = Order.BACKWARD if solution.backward else Order.FORWARD
        # Translators: The sequence of the tilts.
        step = _section("order", tr("The order"))
        # Translators: From the first flash to the last, or the reverse. It is not a tilt's direction.
        question = tr("Do you tilt them forward or backward?")
        yield step("way", question, order, tr(_WHY_THAT_ORDER[order], **pair))
