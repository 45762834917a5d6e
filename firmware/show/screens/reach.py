"""The screen that says how to reach the box, with codes for a phone's camera."""

from dataclasses import dataclass

from PIL import Image

from firmware.show.art.landscape import WIDTH, wall
from firmware.show.lettering import SMALLEST, legible, width_of, write, write_block
from firmware.show.palette import GOLD, IVORY
from firmware.show.scene import Body
from firmware.show.screens.layout import BODY_BOTTOM, MIDDLE, write_within
from firmware.show.view import Reach
from rules.language import tr

LEFT, RIGHT = WIDTH // 4, WIDTH * 3 // 4
COLUMN = MIDDLE - 4
CODE_SIZE, CODE_Y = 148, 102


@dataclass(frozen=True)
class ReachCard(Body):
    reach: Reach

    def paint(self) -> Image.Image:
        image, (url, network, key, why_not, detail) = wall().copy(), self.reach
        if not url:
            write_within(image, (MIDDLE, 56), tr("No address to show"), 24, GOLD, WIDTH - 16)
            write_block(image, (16, 80, WIDTH - 16, 190), tr(why_not, detail=detail), 20, IVORY)
            return image
        # Translators: a heading over a Wi-Fi network's code or name. About 20 characters fit.
        join = tr("1. Join its Wi-Fi") if key else tr("1. Join")
        write_within(image, (LEFT, 14), join, 18, GOLD, COLUMN)
        if key:
            from segno.helpers import make_wifi_data  # Not before the first picture.

            _paint_code(image, LEFT, make_wifi_data(network, key, "WPA"))
            write(image, (LEFT, 188), network, 16, IVORY)
            # Translators: the Wi-Fi's password. Only 6 characters fit beside it.
            line = tr("Key {key}", key=key)
            fits = width_of(line, SMALLEST) <= COLUMN
            write_within(image, (LEFT, 207), line if fits else key, 16, IVORY, COLUMN)
        else:
            name = legible(network, tr("the box's network"))
            write_block(image, (8, 28, MIDDLE - 8, 176), name, 24, IVORY)
        # Translators: a heading over the code for a web address. About 20 characters fit.
        write_within(image, (RIGHT, 14), tr("2. Open"), 18, GOLD, COLUMN)
        _paint_code(image, RIGHT, url)
        write_block(
            image, (MIDDLE + 1, 179, WIDTH - 1, BODY_BOTTOM - 4), url.removeprefix("http://"), 16, IVORY
        )
        return image


def _paint_code(image: Image.Image, x: int, text: str) -> None:
    """Black on a white square, with a whole number of pixels to each dot."""
    import segno

    rows = segno.make_qr(text, error="l").matrix
    dots = Image.frombytes("L", (len(rows),) * 2, bytes(0 if dark else 255 for row in rows for dark in row))
    size = CODE_SIZE // (len(rows) + 8) * len(rows)
    square = Image.new("L", (CODE_SIZE,) * 2, 255)
    square.paste(dots.resize((size, size), Image.Resampling.NEAREST), ((CODE_SIZE - size) // 2,) * 2)
    image.paste(square, (x - CODE_SIZE // 2, CODE_Y - CODE_SIZE // 2))
