"""All text on the screen goes through here, so none is too small and each piece is rendered once."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, groupby, islice
from typing import Literal

from PIL import Image

from firmware.game.text import one_line
from firmware.shared_types import Rgb
from firmware.show.graphemes import graphemes, unbreakable
from firmware.show.reading_order import standing_alone, without_idle_marks
from firmware.show.runs import Run, emoji_picture, lacking, runs_of
from firmware.show.typefaces import SMALLEST as SMALLEST

CAP_HEIGHT = 0.67
LINE_HEIGHT = 1.15
MOST_ACCENTS = 4

Align = Literal["left", "center", "right"]
_SHARE_LEFT_OF_ANCHOR = {"left": 0, "center": 0.5, "right": 1}


def write(
    image: Image.Image, at: tuple[float, float], text: str, size: int, color: Rgb, align: Align = "center"
) -> None:
    """Write one line, with the middle of its capitals at this height."""
    mask, left, top = _rendered(text, size)
    x = round(at[0] - width_of(text, size) * _SHARE_LEFT_OF_ANCHOR[align])
    image.paste(color, (x + left, round(at[1] + size * CAP_HEIGHT / 2) + top), mask)
    for start, run in () if text.isascii() else _placed(text, size):
        if run.typeface.in_color:
            picture = emoji_picture(run, size)
            image.paste(picture, (x + start, round(at[1] - picture.height / 2)), picture)


def write_block(
    image: Image.Image, box: tuple[int, int, int, int], text: str, largest: int, color: Rgb
) -> None:
    """Write typed text in the middle of a box, wrapped, and as large as will fit."""
    left, top, right, bottom = box
    lines, size = fitted(text, right - left, bottom - top, largest)
    for number, line in enumerate(lines):
        y = (top + bottom) / 2 + (number - (len(lines) - 1) / 2) * size * LINE_HEIGHT
        write(image, ((left + right) / 2, y), line, size, color)


def fitted(text: str, width: int, height: int, largest: int) -> tuple[list[str], int]:
    """Lines and their size. Only at the smallest size are words broken, and only then is text cut short."""
    text = one_line(without_idle_marks(_unstacked(unicodedata.normalize("NFC", text))))
    words = _words(text)
    sizes = [size for size in (64, 48, 36, 28, 24, 20, 18, 16) if size <= largest]
    for size in sizes:
        widths = [width_of(word, SMALLEST) * size / SMALLEST for word in words]
        room = int(height / (size * LINE_HEIGHT))
        if max(widths, default=0) <= width and sum(widths) <= width * room:
            lines = _wrapped(text, size, width)
            if len(lines) <= room and _words(" ".join(lines)) == words:
                return standing_alone(lines), size
    lines, room = _wrapped(text, SMALLEST, width), max(1, int(height / (SMALLEST * LINE_HEIGHT)))
    if len(lines) > room:
        lines = list(_pieces(text, SMALLEST, width))
    if len(lines) > room:
        lines[room - 1 :] = [shortened("".join(lines[room - 1 :]), SMALLEST, width)]
    return standing_alone(lines), SMALLEST


def _unstacked(text: str) -> str:
    """A tower of accents would be drawn across the other lines."""
    runs = groupby(text, lambda sign: unicodedata.category(sign) == "Mn")
    return "".join(
        "".join(islice(signs, MOST_ACCENTS if are_accents else None)) for are_accents, signs in runs
    )


@lru_cache(maxsize=8)
def legible(name: str, otherwise: str) -> str:
    """The name without emoji that the fonts lack; or `otherwise`, if they lack any of its letters.

    Like all else here it may have to find and open fonts, so it is not for the game's thread.
    """
    name = unicodedata.normalize("NFC", name)
    missing = undrawable(name)
    if any(sign[0].isalpha() for sign in missing):
        return otherwise
    return one_line("".join(sign for sign in graphemes(name) if sign not in missing)) or otherwise


def undrawable(text: str) -> set[str]:
    return set(lacking(text))


def shortened(text: str, size: int, width: float) -> str:
    if width_of(text, size) <= width:
        return text
    return next(_pieces(text, size, width - width_of("…", size))).rstrip() + "…"


@lru_cache(maxsize=2048)
def width_of(text: str, size: int) -> float:
    return sum(run.width(size) for run in runs_of(text))


def _words(text: str) -> list[str]:
    return [part for word in text.split() for part in unbreakable(word)]


def _wrapped(text: str, size: int, width: int) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        parts = unbreakable(word)
        if len(parts) > 1 and width_of(word, size) <= width:
            parts = [word]  # A space is the better place: Thai has words, though we cannot tell where.
        for number, part in enumerate(parts):
            if lines and width_of(longer := lines[-1] + ("" if number else " ") + part, size) <= width:
                lines[-1] = longer
            else:
                lines.extend(_pieces(part, size, width))
    return lines


def _pieces(word: str, size: int, width: float) -> Iterator[str]:
    signs = graphemes(word)
    while len(signs) > 1 and (whole := width_of("".join(signs), size)) > width:
        cut = max(1, int(len(signs) * width / whole))
        while cut > 1 and width_of("".join(signs[:cut]), size) > width:
            cut -= 1
        yield "".join(signs[:cut])
        signs = signs[cut:]
    yield "".join(signs)


@lru_cache(maxsize=32)
def _placed(text: str, size: int) -> list[tuple[int, Run]]:
    """Each run, and how far along the line it starts."""
    runs = runs_of(text)
    starts = accumulate((run.width(size) for run in runs[:-1]), initial=0.0)
    return list(zip(map(round, starts), runs, strict=False))


@lru_cache(maxsize=512)
def _rendered(text: str, size: int) -> tuple[Image.Image, int, int]:
    """All but its colored emoji as a mask, and where the corner lies from the start of the baseline."""
    masks = [
        (mask, start + left, top)
        for start, run in _placed(text, size)
        if not run.typeface.in_color
        for mask, left, top in [run.mask(size)]
    ]
    if len(masks) < 2:
        return masks[0] if masks else (Image.new("L", (0, 0)), 0, 0)
    left, top = min(x for _, x, _ in masks), min(y for _, _, y in masks)
    right, bottom = max(x + mask.width for mask, x, _ in masks), max(y + mask.height for mask, _, y in masks)
    whole = Image.new("L", (right - left, bottom - top))
    for mask, x, y in masks:
        whole.paste(255, (x - left, y - top), mask)
    return whole, left, top
