"""Graphemes, which are what a reader takes for one character, and where a line may break between them."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import regex

_SIMPLE = re.compile(
    "[\0-\u02ff\u0370-\u0482\u048a-\u058f\u1e00-\u1fff\u2010-\u2027\u2030-\u205e\u20a0-\u20cf\u2100-\u22ff"
    # Such as ticks, stars and hearts, less those that are emoji.
    "\u2500-\u25fc\u2600-\u2613\u2616-\u2647\u2654-\u267e\u2680-\u2692\u2694-\u26a0\u2713-\u2727\u2758-\u2794]*"
)
_EMOJI = r"(?!.\ufe0e)(\p{Emoji_Presentation}|\p{Emoji}[\ufe0f\u20e3\u200d\p{Emoji_Modifier}])"
_UNSPACED = r"[\p{lb=ID}\p{lb=CJ}\p{lb=SA}\p{lb=EB}\p{lb=RI}\u3001\u3002\uff01\uff0c\uff1f]"
_NEVER_FIRST = r"[\p{lb=CL}\p{lb=CP}\p{lb=EX}\p{lb=IS}\p{lb=NS}\p{lb=CJ}\p{Pf}\p{Cf}\u0e30\u0e32\u0e46]"
_NEVER_LAST = r"[\p{lb=OP}\p{Pi}\p{Logical_Order_Exception}\u2066-\u2068]"


def is_simple(text: str) -> bool:
    """European letters, punctuation and plain symbols: each character stands alone, from left to right."""
    return text.isascii() or bool(_SIMPLE.fullmatch(text))


def graphemes(text: str) -> Sequence[str]:
    return text if is_simple(text) else _pattern(r"\X").findall(text)


def is_emoji(grapheme: str) -> bool:
    return not is_simple(grapheme) and bool(_pattern(_EMOJI).match(grapheme))


def visible(text: str) -> str:
    """Without joiners, variation selectors and the like, for which a font needs no picture."""
    return text if is_simple(text) else _pattern(r"\p{Default_Ignorable_Code_Point}").sub("", text)


def unbreakable(word: str) -> list[str]:
    """The word whole or, in a script that has no spaces, each part of it that may start a line."""
    if is_simple(word):
        return [word]
    signs = graphemes(word)
    parts = [signs[0]]
    for before, after in pairwise(signs):
        unspaced = _pattern(_UNSPACED).match(before) or _pattern(_UNSPACED).match(after)
        if unspaced and not (_pattern(_NEVER_LAST).match(before) or _pattern(_NEVER_FIRST).match(after)):
            parts.append("")
        parts[-1] += after
    return parts


@cache
def _pattern(source: str) -> "regex.Pattern[str]":
    import regex  # A box that shows only simple text never pays for it.

    return regex.compile(source)
