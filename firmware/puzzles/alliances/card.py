"""Alliances' card, for the short levels."""

import rules
from firmware.puzzles.alliances.art.banners import BANNER_RGB
from firmware.puzzles.alliances.art.emblems import emblem_art
from firmware.puzzles.alliances.screen import TallBanners
from firmware.puzzles.chapter import Card, ManualPart
from firmware.shared_types import Rgb
from firmware.show.palette import BLACK, WHITE, ink_on, mix
from rules import (
    SHORT_LEVELS,
    BannerColor,
    Castle,
    Difficulty,
    Emblem,
    House,
    Pattern,
    ShortAlliancesSolution,
)
from rules.alliances.short_solver import STRENGTH_PER_ALLY, own_strength, solve_short_alliances
from rules.language import marked

EMBLEM_SIZE = 192
EXAMPLE_STRENGTH = 5


def _facts(level: Difficulty, house: House) -> dict[str, object]:
    return {
        "example": _example(level, house),
        "per_ally": STRENGTH_PER_ALLY,
        "colors": {color: _cloth_and_ink(color) for color in BannerColor},
    }


def _cloth_and_ink(color: BannerColor) -> tuple[Rgb, Rgb]:
    """Small white lettering needs a slightly darker cloth than the screen's."""
    cloth, ink = BANNER_RGB[color], ink_on(BANNER_RGB[color])
    return mix(cloth, BLACK, 0.06) if ink == WHITE else cloth, ink


def _example(level: Difficulty, house: House) -> ShortAlliancesSolution:
    """An ally, a weaker enemy and a tie. On family the ally's emblem frightens the second banner."""
    allies = house.allied_colors
    enemies = [color for color in BannerColor if color not in allies]
    emblems, patterns = list(house.emblem_strength), list(house.pattern_strength)
    tie = own_strength(EXAMPLE_STRENGTH, 1, level)
    if level is Difficulty.STARTER:
        banners = [
            (allies[0], emblems[-1], Pattern.NONE),
            (enemies[0], emblems[2], Pattern.NONE),
            (enemies[1], emblems[tie], Pattern.NONE),
        ]
    else:
        _, weak, *others = (emblem for emblem in emblems if emblem not in house.feared_emblems)
        tying = [(emblem, patterns[tie - house.emblem_strength[emblem]]) for emblem in reversed(others)]
        # On so small a banner, crossed swords or bones would hide an x.
        strong, pattern = next(pair for pair in tying if Pattern.X not in pair)
        banners = [
            (allies[0], house.feared_emblems[0], Pattern.NONE),
            (allies[1], weak, Pattern.NONE),
            (enemies[0], strong, pattern),
        ]
    castles = tuple(Castle(*banner, area=None) for banner in banners)
    return solve_short_alliances(EXAMPLE_STRENGTH, castles, level, house)


def _screen(level: Difficulty) -> TallBanners:
    return TallBanners(
        tuple(each.castle for each in _example(level, rules.house()).verdicts), EXAMPLE_STRENGTH, level
    )


CARD = Card(
    ManualPart(
        "banners",
        marked("The Alliances card"),
        teaches={
            # Translators: a label before “ally” or “enemy”.
            "castle.side": marked("side"),
            "army.strength": marked("strength"),
            "battle.strength": marked("strength"),
            "battle.button": marked("button"),
        },
    ),
    _facts,
    pictures={"gilt-emblem": lambda name: emblem_art(Emblem.parse(name), EMBLEM_SIZE)},
    screens={f"{level}-banners": _screen(level) for level in SHORT_LEVELS},
)
