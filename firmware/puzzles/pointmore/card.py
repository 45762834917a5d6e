"""Pointmore's card, for the short levels."""

from firmware.puzzles.chapter import Card, ManualPart
from firmware.puzzles.pointmore.screen import FLASH_SCREEN_RGB
from firmware.show.palette import ink_on
from rules import Difficulty, Direction, FlashColor, House, ShortPointmoreSolution
from rules.language import marked


def _facts(level: Difficulty, house: House) -> dict[str, object]:
    """The example shows both of family's twists: its double turns the compass, and sends it backward."""
    solved = {color: ShortPointmoreSolution(_mirrored(color), level, house) for color in FlashColor}
    double = next(color for color in FlashColor if house.compass[color] is not Direction.UP)
    return {
        "example": solved[double],
        "compasses": {color: each.by_color for color, each in solved.items()},
        "colors": {color: (rgb, ink_on(rgb)) for color, rgb in FLASH_SCREEN_RGB.items()},
    }


def _mirrored(double: FlashColor) -> tuple[FlashColor, ...]:
    first, third, fourth, last = (color for color in FlashColor if color is not double)
    return first, double, third, fourth, double, last


CARD = Card(
    ManualPart(
        "compass",
        marked("The Pointmore card"),
        teaches={
            # Translators: a label before the color that does so.
            "compass.double": marked("flashes twice"),
            "flash.direction": marked("points"),
            # Translators: a label before “forward” or “backward”.
            "order.way": marked("order"),
        },
    ),
    _facts,
)
