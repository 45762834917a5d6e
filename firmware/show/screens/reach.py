"""The screen that says how to reach the box, with codes for a phone's camera."""

from dataclasses import dataclass

from PIL import Image

from firmware.show.art.landscape import WIDTH, wall
from firmware.show.lettering import legible, write, write_block
from firmware.show.palette import GOLD, IVORY
from firmware.show.scene import Body
from firmware.show.screens.layout import BODY_BOTTOM, MIDDLE
from firmware.show.view import Reach

LEFT, RIGHT = WIDTH // 4, WIDTH * 3 // 4
CODE_SIZE, CODE_Y = 148, 102


@dataclass(frozen=True)
class ReachCard(Body):
    reach: Reach

    def paint(self) -> Image.Image:
        image, (url, network, key, why_not) = wall().copy(), self.reach
        if not url:
            write(image, (MIDDLE, 56), "No address to show", 24, GOLD)
            write_block(image, (16, 80, WIDTH - 16, 190), why_not, 20, IVORY)
            return image
        write(image, (LEFT, 14), "1. Join its Wi-Fi" if key else "1. Join", 18, GOLD)
        if key:
            from segno.helpers import make_wifi_data  # Not before the first picture.

            _paint_code(image, LEFT, make_wifi_data(network, key, "WPA"))
            write(image, (LEFT, 188), network, 16, IVORY)
            write(image, (LEFT, 207), f"Key {key}", 16, IVORY)
        else:
            name = legible(network, "the box's network")
            write_block(image, (8, 28, MIDDLE - 8, 176), name, 24, IVORY)
        write(image, (RIGHT, 14), "2. Open", 18, GOLD)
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
