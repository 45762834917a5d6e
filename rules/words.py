"""Reading what players type: enums whose values are their words, and whole numbers."""

import re
import unicodedata
from enum import StrEnum
from typing import Self

from rules.errors import InputError, advice, quoted


class Word(StrEnum):
    @classmethod
    def parse(cls, text: object) -> Self:
        """The member that `text` names, in any letter case, spacing and hyphenation."""
        typed = squashed(text) if isinstance(text, str) else None
        for member in cls:
            if typed in member.spellings():
                return member
        noun = re.sub(r"(?<=.)([A-Z])", r" \1", cls.__name__).lower()
        raise InputError(f"There is no {noun} {quoted(text)}. {advice(str(text), cls)}")

    def spellings(self) -> set[str]:
        """The ways to type this word, each squashed."""
        return {squashed(self.value)}


def squashed(text: str) -> str:
    return re.sub(r"[\s_/-]", "", text).lower()


def same_word(typed: str, word: str) -> bool:
    """As `Word.parse` compares, and with or without accents: "grun" and "gruen" are both "grün"."""
    spelled_out = word.lower().replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")
    return _unaccented(typed) in (_unaccented(word), _unaccented(spelled_out))


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", squashed(text).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def whole_number(typed: object, noun: str, allowed: range) -> int:
    """A spreadsheet may have made 4 into `4.0`, or into text."""
    digits = re.fullmatch(r"([0-9]{1,9})(\.0)?", str(typed).strip())
    if not digits or int(digits[1]) not in allowed:
        raise InputError(f"{noun} {quoted(typed)} must be a whole number from {allowed[0]} to {allowed[-1]}.")
    return int(digits[1])
