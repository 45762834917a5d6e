"""Codes such as 7KQM-2XPD, which give a friend the same deal. Later releases must still read them.

A code is a number in base 29. Six digits hold the game's own seed, its level and its puzzles, and two are a
check that catches any one wrong character and any two neighbors swapped.
"""

import unicodedata
from functools import reduce

from firmware.game.commands import PlayChallenge
from firmware.game.dealer import OWN_SEEDS
from firmware.game.state import Challenge, Deal
from rules import Difficulty, InputError
from rules.errors import quoted
from rules.language import tr

LONGEST_TYPED = 40
_DIGITS = "0123456789ACDEFGHJKMNPQRTVWXY"
_LOOK_ALIKES = str.maketrans("OILZSBU", "011258V")
_LENGTH = 8
_BASE = len(_DIGITS)
_CHECK_PRIME = 839
_KINDS: tuple[tuple[Difficulty, tuple[str, ...]], ...] = tuple(
    (Difficulty(level), puzzles)
    for level in ("starter", "family", "easy", "normal", "hard")
    for puzzles in (("pointmore",), ("alliances",), ("pointmore", "alliances"))
)


def code_of(deal: Deal) -> str | None:
    """None if no other box could deal the same."""
    return code_for(deal.own_seed, deal.settings.difficulty, deal.settings.puzzles)


def code_for(seed: int | None, level: Difficulty, puzzles: tuple[str, ...]) -> str | None:
    if seed is None or (level, puzzles) not in _KINDS:
        return None
    number = _with_check(seed * len(_KINDS) + _KINDS.index((level, puzzles)))
    digits = "".join(_DIGITS[number // _BASE**place % _BASE] for place in reversed(range(_LENGTH)))
    return f"{digits[:4]}-{digits[4:]}"


def play_code(typed: str) -> PlayChallenge:
    number = reduce(lambda number, digit: number * _BASE + _DIGITS.index(digit), _digits(typed), 0)
    contents = number // _BASE**2
    seed, kind = divmod(contents, len(_KINDS))
    if number != _with_check(contents) or seed >= OWN_SEEDS:
        raise InputError(
            tr("{code} has a typo in it. Check each character with your friend.", code=quoted(typed))
        )
    level, puzzles = _KINDS[kind]
    return PlayChallenge(difficulty=level, puzzles=puzzles, minutes=0, challenge=Challenge(seed=seed))


def _with_check(contents: int) -> int:
    """Every code leaves the same remainder. It is not 0, so that a row of zeros is no code."""
    shifted = contents * _BASE**2
    return shifted + (1 - shifted) % _CHECK_PRIME


def _digits(typed: str) -> str:
    """Without spaces or dashes, and with each look-alike read as the digit that it resembles."""
    plain = unicodedata.normalize("NFKC", typed).upper().translate(_LOOK_ALIKES)
    digits = "".join(filter(str.isalnum, plain))
    if stray := next((each for each in digits if each not in _DIGITS), None):
        raise InputError(
            tr("No code has {character} in it. Use the letters A to Z, and digits.", character=quoted(stray))
        )
    if len(digits) != _LENGTH:
        raise InputError(
            tr(
                "A code has {needed} letters and digits, and this has {typed}.",
                needed=_LENGTH,
                typed=len(digits),
            )
        )
    return digits
