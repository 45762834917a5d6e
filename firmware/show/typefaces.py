"""Our two fonts, and the system's, which are not looked for until a character needs one."""

import logging
import os
import subprocess
import sys
from array import array
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

SMALLEST = 14
FONTS = Path(__file__).parent / "fonts"
MOST_OPEN = 6
"""Of the system's fonts, counting each size."""
LISTING_SECONDS = 20
_EMOJI_SIZES = (109, 96)
"""A font of bitmaps opens only at a size that it holds. These are Noto's and Apple's."""
_NO_SUCH_CHARACTER = "\uffff"
_WITHOUT_FONTCONFIG = {
    "win32": (
        Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
        ("seguiemj.ttf", "msyhbd.ttc", "YuGothB.ttc", "malgunbd.ttf", "LeelaUIb.ttf", "NirmalaB.ttf"),
    ),
    "darwin": (
        Path("/System/Library/Fonts"),
        ("Apple Color Emoji.ttc", "Hiragino Sans GB.ttc", "Supplemental/Arial Unicode.ttf"),
    ),
}
"""The first of each is in color."""


@dataclass(frozen=True, eq=False)
class Typeface:
    path: Path
    index: int = 0
    in_color: bool = False
    edges: Sequence[int] | None = None
    """Where each range of its characters starts and stops, if that is known without opening it."""

    def has(self, characters: str) -> bool:
        if self.edges is None:
            return all(_draws(self, character) for character in characters)
        return all(bisect(self.edges, ord(character)) % 2 for character in characters)

    def at(self, size: int) -> ImageFont.FreeTypeFont:
        """One in color comes at its own size, whatever is asked."""
        if size < SMALLEST:
            raise ValueError(f"Text of {size} px is too small to read. The least is {SMALLEST} px.")
        try:
            # The basic layout is the same on every machine. Other scripts get shaping wherever Pillow has it.
            return _opener(self)(self, 0 if self.in_color else size, self is MAIN)
        except OSError:
            if self in (MAIN, WIDER):
                raise
            return WIDER.at(size)  # Damaged or removed since it was listed. Empty boxes beat a stuck screen.


MAIN = Typeface(FONTS / "AtkinsonHyperlegibleNext-Bold.ttf")
WIDER = Typeface(FONTS / "DejaVuSansCondensed-Bold.ttf")
"""For letters that the main font lacks: Greek, Cyrillic, Hebrew, Arabic and more."""


def typeface_for(characters: str, emoji: bool = False) -> Typeface | None:
    """The first that has them all. One in color is the first choice for an emoji, and otherwise the last."""
    return next((each for each in _choices(emoji) if each.has(characters)), None)


def _choices(emoji: bool) -> Iterator[Typeface]:
    if emoji:
        yield from filter(_works, (each for each in system_typefaces() if each.in_color))
    yield from (MAIN, WIDER)
    yield from (each for each in system_typefaces() if not each.in_color)
    if not emoji:
        yield from filter(_works, (each for each in system_typefaces() if each.in_color))


@cache
def system_typefaces() -> list[Typeface]:
    """Best first. fontconfig knows what each one has, so none is opened."""
    if usual := _WITHOUT_FONTCONFIG.get(sys.platform):
        folder, names = usual
        found = [Typeface(folder / name, in_color=name == names[0]) for name in names]
        return [each for each in found if each.path.exists()]
    fields = "%{file}\t%{index}\t%{color}\t%{outline}\t%{charset}\n"
    command = ["fc-match", "--sort", "--format", fields, "sans-serif:bold"]
    try:
        listing = subprocess.run(command, capture_output=True, check=True, timeout=LISTING_SECONDS).stdout
    except (OSError, subprocess.SubprocessError) as error:
        logging.getLogger(__name__).warning("The screen has only its own fonts: fontconfig failed. %s", error)
        return []
    found = [
        Typeface(Path(path), int(index), color == "True", _edges(ranges))
        for path, index, color, outline, ranges in (
            line.rsplit("\t", 4) for line in os.fsdecode(listing).splitlines() if line.count("\t") >= 4
        )
        if "True" in (color, outline)
    ]
    return sorted(found, key=lambda each: not each.path.name.startswith("NotoSans"))


def _edges(ranges: str) -> Sequence[int]:
    """From such as "20-7e a0"."""
    ends = (each.split("-") for each in ranges.split())
    return array("I", (edge for each in ends for edge in (int(each[0], 16), int(each[-1], 16) + 1)))


@cache
def _works(in_color: Typeface) -> bool:
    """Pillow cannot open some kinds of color font, and draws nothing with others."""
    picture = Image.new("RGBA", (64, 64))
    try:
        ImageDraw.Draw(picture).text((0, 0), "😀", font=_open(in_color, 0, True), embedded_color=True)
    except OSError:
        return False
    return bool(picture.getbbox())


@lru_cache(maxsize=1024)
def _draws(typeface: Typeface, character: str) -> bool:
    try:
        font = _opener(typeface)(typeface, 0 if typeface.in_color else SMALLEST, True)
        return bytes(font.getmask(character)) != bytes(font.getmask(_NO_SUCH_CHARACTER))
    except OSError:
        return False


def _open(typeface: Typeface, size: int, basic: bool) -> ImageFont.FreeTypeFont:
    layout = ImageFont.Layout.BASIC if basic else None
    *others, last = _EMOJI_SIZES if typeface.in_color else (size,)
    for each in others:
        with suppress(OSError):
            return ImageFont.FreeTypeFont(typeface.path, each, typeface.index, layout_engine=layout)
    return ImageFont.FreeTypeFont(typeface.path, last, typeface.index, layout_engine=layout)


# Kept apart, so that no name can push our own fonts out.
_open_ours, _open_systems = lru_cache(maxsize=32)(_open), lru_cache(maxsize=MOST_OPEN)(_open)


def _opener(typeface: Typeface) -> Callable[[Typeface, int, bool], ImageFont.FreeTypeFont]:
    return _open_ours if typeface in (MAIN, WIDER) else _open_systems
