"""Pointmore's ready-made hints."""

from rules import Difficulty, PointmoreSolution, ShortPointmoreSolution
from rules.language import listed, tr


def pointmore_hints(solution: PointmoreSolution | ShortPointmoreSolution) -> dict[str, str]:
    rungs = _short_rungs(solution) if isinstance(solution, ShortPointmoreSolution) else _full_rungs(solution)
    # Translators: a hint. {ways} is a list of directions. Any hint fits in about 300 characters.
    return rungs | {"answer": tr("Press SELECT, then tilt {ways}.", ways=listed(solution.directions))}


def _short_rungs(solution: ShortPointmoreSolution) -> dict[str, str]:
    watch, colors = tr("Wait for the long pause, then call out the six colors."), listed(solution.flashes)
    if solution.level is Difficulty.STARTER:
        return {
            "watch": watch + " " + tr("The compass gives each color a way to tilt."),
            "flashes": tr(
                "The flashes are {colors}. {Color} points {way}, so that is your first tilt.",
                colors=colors,
                color=solution.flashes[0],
                way=solution.directions[0],
            ),
        }
    # Translators: {ways} is a list: "red is up, blue is left, …". A colon may come before it.
    compass = tr("With {color} twice, {ways}.", color=solution.double, ways=_ways(solution))
    if solution.backward:
        # Translators: "backward" and "forward" are the order of the tilts, not directions.
        order = tr("Tilt backward, from the last flash.")
    else:
        order = tr("Tilt forward, from the first flash.")
    return {
        "watch": watch + " " + tr("The color that flashes twice sets the compass."),
        "flashes": tr(
            "The flashes are {colors}. {Color} flashes twice.", colors=colors, color=solution.double
        ),
        "compass": f"{compass} {order}",
    }


def _full_rungs(solution: PointmoreSolution) -> dict[str, str]:
    slots, by_color = solution.slots, solution.by_color
    return {
        "double": tr(
            "Write down the six flashes, starting after the long pause. The color seen twice is the double."
        ),
        "flashes": tr(
            "The flashes are {colors}. The double is {color}.",
            colors=listed(solution.flashes),
            color=solution.double,
        ),
        "colors": tr(
            "From slot 1 to slot 5, the colors are {colors}.", colors=listed(slot.color for slot in slots)
        ),
        "constants": tr(
            "From slot 1 to slot 5, the steering colors are {colors}.",
            colors=listed(slot.constant for slot in slots),
        ),
        "first-directions": tr(
            "Work backward. Slot 5 points {way}, and slot 4 {next_way}. "
            "If a direction is taken, turn one step clockwise.",
            way=by_color[slots[4].color],
            next_way=by_color[slots[3].color],
        ),
        # Translators: {ways} is a list: "red is up, blue is left, …".
        "directions": tr("The directions: {ways}.", ways=_ways(solution)),
    }


def _ways(solution: PointmoreSolution | ShortPointmoreSolution) -> str:
    # Translators: one of a list, as in "red is up".
    return listed(tr("{color} is {way}", color=color, way=way) for color, way in solution.by_color.items())
