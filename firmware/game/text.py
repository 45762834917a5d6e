"""Text for the box's screen."""

import unicodedata
from collections.abc import Iterable


def one_line(text: str) -> str:
    """The text with its line breaks and control characters turned into single spaces."""
    visible = (" " if unicodedata.category(character) in ("Cc", "Cs") else character for character in text)
    return " ".join("".join(visible).split())


def listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things))
