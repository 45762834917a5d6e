"""The screens that are shown while the box's parts are tried."""

from dataclasses import dataclass

from PIL import Image, ImageDraw

from firmware.show.art.icons import arrow_art
from firmware.show.art.landscape import SCREEN, WIDTH, wall
from firmware.show.lettering import SMALLEST, write, write_block
from firmware.show.palette import BLACK, GOLD, IVORY, MIST, WHITE
from firmware.show.scene import Body
from firmware.show.screens.layout import MIDDLE, place
from firmware.show.screens.tilting import SIDE, DialBody, with_dial
from rules import Direction

_PRIMARIES = {"RED": (255, 0, 0), "GREEN": (0, 255, 0), "BLUE": (0, 0, 255)}


@dataclass(frozen=True)
class CheckStep(Body):
    title: str
    advice: str

    def paint(self) -> Image.Image:
        image = _headed(wall().copy())
        write_block(image, (10, 52, WIDTH - 10, 112), self.title, 36, GOLD)
        write_block(image, (20, 116, WIDTH - 20, 216), self.advice, 20, IVORY)
        return image


@dataclass(frozen=True)
class CheckTilt(DialBody):
    asking: Direction

    def paint(self) -> Image.Image:
        image = _headed(with_dial(self.asking))
        write(image, (SIDE, 60), "Tilt", 18, IVORY)
        write(image, (SIDE, 82), self.asking, 22, GOLD)
        place(image, arrow_art(self.asking, 48, GOLD), (SIDE, 128))
        write(image, (SIDE, 178), "and come back", SMALLEST, IVORY)
        return image


@dataclass(frozen=True)
class ScreenCard(Body):
    def paint(self) -> Image.Image:
        return screen_card()


def _headed(image: Image.Image) -> Image.Image:
    write(image, (MIDDLE, 17), "OPENING CHECK", 16, MIST)
    return image


def screen_card() -> Image.Image:
    """Shows which way is up, whether all four edges are in view, the order of the colors, and the grays."""
    card = Image.new("RGB", SCREEN, BLACK)
    draw = ImageDraw.Draw(card)
    draw.rectangle((0, 0, card.width - 1, card.height - 1), outline=WHITE, width=2)
    card.paste(WHITE, (144, 8), arrow_art(Direction.UP, 32, WHITE))
    write(card, (160, 54), "This way up", 20, WHITE)
    write(card, (8, 14), "Top left", 14, WHITE, "left")
    write(card, (312, 225), "Bottom right", 14, WHITE, "right")
    for index, (name, color) in enumerate(_PRIMARIES.items()):
        left = 16 + 96 * index
        card.paste(color, (left, 74, left + 96, 140))
        write(card, (left + 48, 107), name, 20, BLACK if name == "GREEN" else WHITE)
    card.paste(Image.linear_gradient("L").rotate(90).resize((288, 24)), (16, 144))
    write(card, (160, 184), "White text on black, 0O 1I 5S", 16, WHITE)
    write(card, (160, 204), "A white line runs along all four edges", 14, WHITE)
    return card
