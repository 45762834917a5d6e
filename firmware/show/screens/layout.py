"""Where things go on the screen, and the ways to put them there."""

from functools import lru_cache

from PIL import Image

from firmware.shared_types import Rgb
from firmware.show.art.landscape import HEIGHT, WIDTH
from firmware.show.art.pen import Pen, Point, Size, box
from firmware.show.lettering import LINE_HEIGHT, SMALLEST, Align, fitted, width_of, write

MIDDLE = WIDTH // 2
BODY_TOP = 30
BODY_BOTTOM = HEIGHT - 20


def place(image: Image.Image, art: Image.Image, center: Point) -> None:
    image.paste(art, (round(center[0] - art.width / 2), round(center[1] - art.height / 2)), art)


def size_to_fit(text: str, largest: int, width: float) -> int:
    return next((size for size in range(largest, SMALLEST, -1) if width_of(text, size) <= width), SMALLEST)


def lines_of(text: str, width: int) -> list[str]:
    """At the smallest size, in as many lines as it takes."""
    return [text] if width_of(text, SMALLEST) <= width else fitted(text, width, HEIGHT, SMALLEST)[0]


def write_within(
    image: Image.Image, at: Point, text: str, largest: int, color: Rgb, width: int, align: Align = "center"
) -> None:
    """A line, which in a longer language shrinks, and then wraps."""
    size, lines = size_to_fit(text, largest, width), lines_of(text, width)
    for number, line in enumerate(lines):
        y = at[1] + (number - (len(lines) - 1) / 2) * size * LINE_HEIGHT
        write(image, (at[0], y), line, size, color, align)


def plaque(image: Image.Image, center: Point, size: Size, color: Rgb, rim: Rgb | None = None) -> None:
    place(image, plaque_art(size, color, rim or color), center)


@lru_cache(maxsize=96)
def plaque_art(size: Size, color: Rgb, rim: Rgb) -> Image.Image:
    width, height = size
    pen, radius = Pen(size, size), min(8, height / 5)
    pen.fill(rim, box(0, 0, width, height, radius))
    pen.fill(color, box(1.25, 1.25, width - 1, height - 1, radius - 1))
    return pen.picture()
