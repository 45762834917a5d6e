"""Text that reads from right to left, in whole or in part. FriBiDi works out which parts do."""

import ctypes
import re
import unicodedata
from contextlib import suppress
from functools import cache
from itertools import groupby
from typing import TypeVar

from PIL import features

T = TypeVar("T")
RIGHT_TO_LEFT = re.compile(
    "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
)
_MARKS = re.compile("[\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_ISOLATED = re.compile("\u2068([^\u2069]*)\u2069?")
_LIBRARY_NAMES = (
    *("libfribidi.so.0", "libfribidi.dylib", "/usr/local/lib/libfribidi.dylib"),
    *("fribidi", "fribidi-0", "libfribidi-0"),
)
_BY_FIRST_LETTER = 0x40


def without_idle_marks(text: str) -> str:
    """Marks of direction do nothing where all reads from left to right."""
    return text if text.isascii() or RIGHT_TO_LEFT.search(text) else _MARKS.sub("", text)


def standing_alone(lines: list[str]) -> list[str]:
    """A paragraph's lines, each marked with its direction and with that of a name that runs on into it."""
    whole = "".join(lines)
    if not RIGHT_TO_LEFT.search(whole):
        return lines
    mark = "\u200f" if _starts_on_the_right(_ISOLATED.sub("", whole)) else "\u200e"
    marked, start = [], 0
    for line in lines:
        names = (name[1] for name in _ISOLATED.finditer(whole) if name.start() < start < name.end())
        reopened = "".join("\u2067" if _starts_on_the_right(name) else "\u2066" for name in names)
        marked.append(mark + reopened + line)
        start += len(line)
    return marked


def can_shape() -> bool:
    """Whether letters can be joined and put in order here."""
    return _fribidi() is not None


def levels_of(line: str) -> list[int]:
    """How deep each character lies in changes of direction. An odd level reads from right to left."""
    count = len(line)
    if not (RIGHT_TO_LEFT.search(line) and (fribidi := _fribidi())):
        return [0] * count
    numbers = ctypes.c_uint32 * count
    text, kinds, brackets, levels = numbers(*map(ord, line)), numbers(), numbers(), (ctypes.c_int8 * count)()
    fribidi.fribidi_get_bidi_types(text, count, kinds)
    fribidi.fribidi_get_bracket_types(text, count, kinds, brackets)
    direction = ctypes.c_uint32(_BY_FIRST_LETTER)
    fribidi.fribidi_get_par_embedding_levels_ex(kinds, brackets, count, ctypes.byref(direction), levels)
    return list(levels)


def left_to_right(pieces: list[tuple[int, T]]) -> list[T]:
    """From pieces in the order that they are read, each with its level."""
    for depth in range(max((level for level, _ in pieces), default=0), 0, -1):
        pieces = _turned_round(pieces, depth)
    return [piece for _, piece in pieces]


def _turned_round(pieces: list[tuple[int, T]], depth: int) -> list[tuple[int, T]]:
    stretches = groupby(pieces, lambda piece: piece[0] >= depth)
    return [piece for deep, stretch in stretches for piece in list(stretch)[:: -1 if deep else 1]]


def _starts_on_the_right(text: str) -> bool:
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


@cache
def _fribidi() -> ctypes.CDLL | None:
    """The same library that Pillow's Raqm layout loads."""
    for name in _LIBRARY_NAMES if features.check_feature("raqm") else ():
        with suppress(OSError):
            return ctypes.CDLL(name)
    return None
