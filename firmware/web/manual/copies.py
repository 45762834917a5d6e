"""Copies to keep and print. Each is one file that holds its own styles, script and pictures."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from firmware.web.manual.contents import book_values, card_values, facts, parts_of, png_of
from firmware.web.manual.printout import PRINTOUT, printout_values
from firmware.web.rendering import STATIC, render
from rules import Difficulty, Edgework, Puzzle

if TYPE_CHECKING:
    from firmware.settings.model import Settings

SIGNATURE = '<meta name="generator" content="Tiltyard manual">'
"""In every copy, by way of base.html. Only a file that has it may be replaced."""
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".woff2": "font/woff2"}
Typeset = Callable[[str, dict[str, object]], str]
"""Fills in a template. The box's own pages pass another, since their policy allows no data: styles."""


def _copy(template: str, values: dict[str, object]) -> str:
    return render(template, **values, bare=True, static=_data_url, picture=_data_url)


def copies_for(settings: "Settings", typeset: Typeset = _copy) -> dict[str, Callable[[], str]]:
    """Whichever of "manual", "labels" and "answers" these settings call for, each made only when called."""
    game, fixed = settings.game, settings.puzzle.as_played(settings.game)
    if game.difficulty.is_short:
        return {"manual": partial(cards_copy, game.puzzles, game.difficulty, game.house_rules, typeset)}
    copies: dict[str, Callable[[], str]] = {"manual": partial(manual_copy, game.puzzles, typeset)}
    if fixed.edgework:
        copies["labels"] = partial(labels_copy, fixed.edgework, typeset)
    if fixed.solutions:
        copies["answers"] = partial(answers_copy, fixed, game.puzzles, typeset)
    return copies


def manual_copy(puzzles: tuple[str, ...], typeset: Typeset = _copy) -> str:
    return typeset("manual/manual.html", book_values(parts_of(puzzles)) | {"split": False})


def cards_copy(
    puzzles: tuple[str, ...], level: Difficulty, house_number: int, typeset: Typeset = _copy
) -> str:
    """A short level's whole manual."""
    return typeset("manual/cards.html", card_values(level, puzzles, house_number))


def labels_copy(edgework: Edgework, typeset: Typeset = _copy) -> str:
    return typeset("manual/labels.html", facts() | {"edgework": edgework})


def answers_copy(fixed: Puzzle, played: tuple[str, ...], typeset: Typeset = _copy) -> str:
    """The answers to whatever is fixed, and a word on whatever is dealt."""
    parts = parts_of([name for name in played if name in fixed.solutions])
    dealt = [name for name in played if name not in fixed.solutions]
    return typeset("manual/answers.html", book_values(parts, [fixed]) | {"dealt": dealt})


def printout_copy(settings: "Settings") -> str:
    return _copy(PRINTOUT, printout_values(settings))


def _data_url(name: str) -> str:
    """Of a static file, which has a suffix, or else of a picture."""
    media_type = _MEDIA_TYPES.get(Path(name).suffix)
    content = (STATIC / name).read_bytes() if media_type else png_of(*name.split("/"))
    return f"data:{media_type or 'image/png'};base64,{b64encode(content).decode()}"
