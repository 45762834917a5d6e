"""A line of any scripts and emoji, as runs that each have one font and one direction."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, groupby
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from firmware.game.text import one_line
from firmware.show.graphemes import graphemes, is_emoji, is_simple, visible
from firmware.show.reading_order import RIGHT_TO_LEFT, can_shape, left_to_right, levels_of, without_idle_marks
from firmware.show.typefaces import MAIN, WIDER, Typeface, typeface_for

STAND_IN = "□"
"""Drawn in place of each grapheme that no font has."""
EMOJI_HEIGHT = 1.1
_SHAPED = re.compile("[\u0900-\u0dff\u0f00-\u109f\u1780-\u18af\u1a00-\u1cff\ua800-\uabff]")
"""The scripts of South Asia and its neighbors, whose letters join or change places."""
_MIRRORED = str.maketrans("()[]{}<>«»‹›", ")(][}{><»«›‹")  # noqa: RUF001


class Run(NamedTuple):
    text: str
    typeface: Typeface
    direction: Literal["ltr", "rtl"] | None = None

    def width(self, size: int) -> float:
        if self.typeface.in_color:
            return emoji_picture(self, size).width
        if self.typeface is MAIN:
            return MAIN.at(size).getlength(self.text)
        return _shaped_width(self, size)

    def mask(self, size: int) -> tuple[Image.Image, int, int]:
        """With where its corner lies from the start of the baseline."""
        return self._drawn(self.typeface.at(size), "L")

    def _drawn(self, font: ImageFont.FreeTypeFont, mode: str) -> tuple[Image.Image, int, int]:
        left, top, right, bottom = map(int, font.getbbox(self.text, direction=self.direction, anchor="ls"))
        image = Image.new(mode, (right - left, bottom - top))
        ImageDraw.Draw(image).text(
            (-left, -top),
            self.text,
            "white",
            font,
            "ls",
            direction=self.direction,
            embedded_color=mode != "L",
        )
        return image, left, top


def runs_of(line: str) -> list[Run]:
    """From left to right."""
    line = without_idle_marks(line)
    if line.isascii() or MAIN.has(line):
        return [Run(line, MAIN)]
    if is_simple(line) and WIDER.has(line):
        return [Run(line, WIDER)]
    signs, levels = graphemes(line), levels_of(line)
    starts = accumulate(map(len, signs), initial=0)
    seen = [(levels[start], sign) for start, sign in zip(starts, signs, strict=False) if visible(sign)]
    chosen = _typefaces([sign for _, sign in seen])
    runs = [
        (level, run)
        for (level, typeface), group in groupby(seen, lambda each: (each[0], chosen[each[1]]))
        for run in _runs([sign for _, sign in group], typeface, backward=bool(level % 2))
    ]
    return left_to_right(runs)


def lacking(text: str) -> Iterator[str]:
    """Each grapheme that cannot be drawn, once."""
    text = without_idle_marks(unicodedata.normalize("NFC", one_line(text)))
    return (sign for sign in dict.fromkeys(graphemes(text)) if not (sign.isascii() or _typeface(sign)))


@lru_cache(maxsize=64)
def emoji_picture(run: Run, size: int) -> Image.Image:
    # Drawn on nothing, its colors come out already multiplied by their alpha.
    large = run._drawn(run.typeface.at(size), "RGBA")[0]
    large = Image.frombytes("RGBa", large.size, large.tobytes())
    height = round(size * EMOJI_HEIGHT)
    width = max(1, round(large.width * height / max(1, large.height)))
    return large.resize((width, height), Image.Resampling.LANCZOS).convert("RGBA")


def _runs(signs: list[str], typeface: Typeface | None, backward: bool) -> list[Run]:
    if not typeface:
        return [Run(STAND_IN * len(signs), WIDER)]
    if typeface is MAIN or not can_shape():
        signs = [visible(sign) for sign in signs]
    if typeface.in_color:
        return [Run(sign, typeface) for sign in signs]
    if typeface is MAIN or not can_shape():
        return [Run("".join(reversed(signs)).translate(_MIRRORED) if backward else "".join(signs), typeface)]
    return [Run("".join(signs), typeface, "rtl" if backward else "ltr")]


def _typefaces(signs: list[str]) -> dict[str, Typeface | None]:
    """The letters of one script share a font where they can, so that they match and join."""
    chosen = {sign: _typeface(sign) for sign in signs}
    scripts = defaultdict(list)
    for sign, typeface in chosen.items():
        if typeface and not typeface.in_color and sign[0].isalpha():
            scripts[unicodedata.name(sign[0], "").partition(" ")[0]].append(sign)
    for letters in scripts.values():
        mixed = len({chosen[letter] for letter in letters}) > 1
        if mixed and (shared := typeface_for(visible("".join(letters)))):
            chosen |= dict.fromkeys(letters, shared)
    return chosen


@lru_cache(maxsize=512)
def _typeface(sign: str) -> Typeface | None:
    characters, emoji = visible(sign), is_emoji(sign)
    needs_shaping = len(characters) > 1 if emoji else RIGHT_TO_LEFT.match(sign) or _SHAPED.match(sign)
    return None if needs_shaping and not can_shape() else typeface_for(characters, emoji)


@lru_cache(maxsize=512)
def _shaped_width(run: Run, size: int) -> float:
    """Kept, so that a line of many scripts does not open its fonts over and over as it is wrapped."""
    return run.typeface.at(size).getlength(run.text, direction=run.direction)
