"""All that is printed for the short levels: cards, compass wheel, room clues and game master's sheet."""

from dataclasses import replace
from typing import TYPE_CHECKING

from firmware.game.buttons import HOLD_SECONDS
from firmware.game.settings import GameSettings
from firmware.puzzles import PUZZLES
from firmware.puzzles.alliances.art.banners import BANNER_RGB
from firmware.puzzles.pointmore.screen import FLASH_SCREEN_RGB
from firmware.shared_types import Button, Rgb
from firmware.show.palette import ink_on
from firmware.web.manual.clues import TITLES, clues_for
from firmware.web.manual.contents import chapters, facts
from rules import SHORT_LEVELS, Difficulty, Puzzle, PuzzleName, house, worked_steps
from rules.alliances.short_solver import STRENGTH_PER_ALLY, STRENGTHS

if TYPE_CHECKING:
    from firmware.settings.model import Settings

PRINTOUT = "printout/page.html"


def printout_values(settings: "Settings", level: Difficulty | None = None) -> dict[str, object]:
    """For the settings' own level, unless another is given.

    A full level has nothing to print, so it gets both levels' cards, family's clues, and no answers.
    """
    game = settings.game.model_copy(update={"difficulty": level} if level else {})
    is_short = game.difficulty.is_short
    level = game.difficulty if is_short else Difficulty.FAMILY
    played = [name for name in chapters() if name in game.puzzles]
    fixed = _fixed(settings, game) if is_short else Puzzle()
    return facts() | {
        "settings": settings,
        "game": game,
        "in_play": game,  # The console knows better.
        "played": played,
        "house": house(game.house_rules),
        "short_levels": SHORT_LEVELS,
        "card_levels": (level,) if is_short else SHORT_LEVELS,
        "level": level,
        "family": level is Difficulty.FAMILY,
        "has_wheel": level is Difficulty.FAMILY and PuzzleName.POINTMORE in played,
        "clues": clues_for(level, played),
        "clue_titles": TITLES,
        "per_ally": STRENGTH_PER_ALLY,
        "flash_paints": {color: _paint(rgb) for color, rgb in FLASH_SCREEN_RGB.items()},
        "banner_paints": {color: _paint(rgb) for color, rgb in BANNER_RGB.items()},
        "fixed": fixed,
        "steps": worked_steps(fixed),
        "ladders": {
            name: PUZZLES[name].state.deal(0, 0, game, fixed).ladder(game) for name in fixed.solutions
        },
        "by_strength": {each: replace(fixed, strength=each).alliances for each in STRENGTHS[level]},
        "reset_seconds": HOLD_SECONDS[Button.RESET],
    }


def _fixed(settings: "Settings", game: GameSettings) -> Puzzle:
    """Like the dealer, it passes over a strength that only the other short level shows."""
    fixed = settings.puzzle.as_played(game)
    return fixed if fixed.strength in STRENGTHS[game.difficulty] else replace(fixed, strength=None)


def _paint(rgb: Rgb) -> dict[str, str]:
    return {"fill": f"rgb{rgb}", "ink": f"rgb{ink_on(rgb)}"}
