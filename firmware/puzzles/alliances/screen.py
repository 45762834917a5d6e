"""Alliances' screen: three banners on a wall, above the edgework or your strength."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from PIL import Image

from firmware.game.state import Game
from firmware.puzzles.alliances.art import edgework
from firmware.puzzles.alliances.art.banners import HEIGHT, SHORTEST, WIDTH, banner_art
from firmware.puzzles.alliances.play import NO_ANSWERS, Alliances, Answers
from firmware.show.art.icons import arrow_art
from firmware.show.art.landscape import wall
from firmware.show.art.pen import Pen, Size, box
from firmware.show.lettering import SMALLEST, width_of, write
from firmware.show.palette import BLOOD, BRONZE, GOLD, INK, IVORY, MINT, NIGHT, PARCHMENT, SKY, mix
from firmware.show.scene import Body
from firmware.show.screens.layout import (
    BODY_BOTTOM,
    BODY_TOP,
    MIDDLE,
    place,
    plaque,
    plaque_art,
    write_within,
)
from firmware.show.view import Look
from rules import (
    Action,
    Army,
    BannerColor,
    Castle,
    Difficulty,
    Direction,
    Edgework,
    Emblem,
    Pattern,
    ShortAlliancesSolution,
)
from rules.alliances.castles import Castles
from rules.language import cache_by_language, tr, tr_in

PAGE_SECONDS = 5
COLUMN = 106
ARMY_HEIGHT = 18
STAMP = 78, 19
STAMP_COLORS = {
    Action.ATTACK: BLOOD,
    Action.DEFEND: mix(SKY, NIGHT, 0.6),
    Action.PASS: mix(MINT, NIGHT, 0.62),
}
STRENGTH_TOP = BODY_BOTTOM - 30
TALL_BANNER = WIDTH, STRENGTH_TOP - BODY_TOP - 9
BANNER_SIZES = {False: (WIDTH, HEIGHT - 2), True: (WIDTH, SHORTEST + 2)}
"""By whether your army takes up a row."""


class AlliancesLook(Look[Alliances]):
    def body(self, puzzle: Alliances, game: Game, played: float) -> Body:
        solution, progress = puzzle.solution, (puzzle.answers, puzzle.current, puzzle.judge_together)
        if isinstance(solution, ShortAlliancesSolution):
            return TallBanners(_as_used(puzzle), solution.strength, solution.level, *progress)
        page = int(played / PAGE_SECONDS) % len(edgework.pages_of(solution.edgework))
        army = solution.own_army if puzzle.army_shown else None
        return Banners(puzzle.castles, solution.edgework, *progress, page, army)

    def prompt(self, puzzle: Alliances, game: Game) -> str:
        if game.tilt_puzzle:
            # Translators: the box's bottom line, where about 42 characters fit.
            return tr("Answer a banner, or press SELECT to tilt")
        if puzzle.judge_together:
            # Translators: the box's bottom line, where about 42 characters fit.
            return tr("Answer all three to have them judged")
        # Translators: the box's bottom line, where about 42 characters fit.
        return tr("ATTACK, DEFEND or PASS this banner?")

    def strike_news(self, puzzle: Alliances) -> str:
        if puzzle.castles_stay:
            return super().strike_news(puzzle)
        # Translators: on the box's bottom line, before "Wait 3 s". About 28 characters fit.
        return tr("Strike! Three new banners.")

    def draw_ahead(self, puzzle: Alliances) -> None:
        for castle in _as_used(puzzle):
            banner_art(castle, TALL_BANNER if puzzle.short_level else BANNER_SIZES[puzzle.army_shown])
        if not isinstance(puzzle.solution, ShortAlliancesSolution):
            edgework.paint_edgework(wall().copy(), puzzle.solution.edgework, 0)

    def samples(self) -> Iterable[Body]:
        for army in (None, Army(1, 1, 1)):
            for emblem, pattern in zip(Emblem, Pattern, strict=True):
                castles = (Castle(BannerColor.RED, emblem, pattern, 1),) * 3
                yield Banners(castles, Edgework("AB3DE4"), (None, *Action)[:3], army=army)
        for emblem, pattern in zip(Emblem, Pattern, strict=True):
            yield TallBanners((Castle(BannerColor.RED, emblem, pattern, None),) * 3, 3, Difficulty.FAMILY)


def _as_used(puzzle: Alliances) -> Castles:
    """Starter takes no notice of patterns, so even fixed castles are drawn without."""
    if puzzle.short_level is Difficulty.STARTER:
        return tuple(replace(castle, pattern=Pattern.NONE) for castle in puzzle.castles)
    return puzzle.castles


@dataclass(frozen=True)
class Banners(Body):
    castles: Castles
    edgework: Edgework
    answers: Answers = NO_ANSWERS
    current: int = 0
    penciled: bool = False
    edgework_page: int = 0
    army: Army | None = None

    def paint(self) -> Image.Image:
        image = _hung(self, BANNER_SIZES[self.army is not None])
        edgework.paint_edgework(image, self.edgework, self.edgework_page)
        if self.army:
            _army(image, self.army)
        return image


@dataclass(frozen=True)
class TallBanners(Body):
    """The short levels have no edgework, and the banners take its room."""

    castles: Castles
    strength: int
    level: Difficulty
    answers: Answers = NO_ANSWERS
    current: int = 0
    penciled: bool = False

    def paint(self) -> Image.Image:
        image, middle = _hung(self, TALL_BANNER), (STRENGTH_TOP + BODY_BOTTOM) / 2
        image.paste(NIGHT, (0, STRENGTH_TOP, image.width, BODY_BOTTOM))
        # Players trust the screen, so it must not pass for the whole of their strength.
        # Translators: on the box's screen, after your strength. About 12 characters fit.
        extra = tr("+ allies") if self.level is Difficulty.FAMILY else ""
        x = MIDDLE + (36 if extra else 76)
        # Translators: on the box's screen, before a number. About 20 characters fit.
        write_within(image, (x - 28, middle), tr("Your strength"), 20, IVORY, x - 32, "right")
        plaque(image, (x, middle), (40, 28), GOLD, INK)
        write(image, (x, middle), str(self.strength), 26, INK)
        write_within(image, (x + 28, middle), extra, 20, IVORY, image.width - x - 32, "left")
        return image


def _hung(banners: Banners | TallBanners, size: Size) -> Image.Image:
    image = wall().copy()
    for index, (castle, answer) in enumerate(zip(banners.castles, banners.answers, strict=True)):
        x, foot = MIDDLE + (index - 1) * COLUMN, BODY_TOP + size[1] - 3
        if index == banners.current:
            place(image, spotlight(size), (x, BODY_TOP + 4 + size[1] / 2))
        place(image, banner_art(castle, size), (x, BODY_TOP + 3 + size[1] / 2))
        if answer:
            place(image, stamp(answer, banners.penciled), (x, foot))
        elif index == banners.current:
            place(image, pointer(), (x, foot))
    return image


@lru_cache(maxsize=len(BANNER_SIZES) + 1)
def spotlight(banner: Size) -> Image.Image:
    """A bright frame with a dark gap inside it, which stands out round a banner of any color."""
    size = width, height = COLUMN, banner[1] + 8
    pen = Pen(size, size)
    pen.fill(IVORY, box(0, 0, width, height, 7))
    pen.fill(INK, box(3.25, 3.25, width - 3, height - 3, 4))
    return pen.picture()


@cache_by_language(maxsize=3)
def pointer() -> Image.Image:
    # Translators: it marks the banner to answer. About 6 capitals fit.
    text = tr_in("under a banner", "NOW")
    width = max(STAMP[0], round(width_of(text, SMALLEST)) + 40)
    art = plaque_art((width, STAMP[1]), GOLD, INK).copy()
    for x in (11, width - 11):
        art.paste(INK, (x - 6, 3), arrow_art(Direction.UP, 12, INK))
    write(art, (width / 2, STAMP[1] / 2), text, SMALLEST, INK)
    return art


@lru_cache(maxsize=6)
def stamp(action: Action, penciled: bool) -> Image.Image:
    """A judged answer is sealed in color. One that awaits judgment is a question on plain paper."""
    art = (
        plaque_art(STAMP, PARCHMENT, BRONZE) if penciled else plaque_art(STAMP, STAMP_COLORS[action], IVORY)
    ).copy()
    text, ink = (f"{action.capitalize()}?", INK) if penciled else (action.upper(), IVORY)
    write(art, (STAMP[0] / 2, STAMP[1] / 2), text, SMALLEST, ink)
    return art


def _army(image: Image.Image, army: Army) -> None:
    # Translators: your army, on one line of the box's screen. About 40 characters fit.
    facts = tr(
        "DEF {defense}  STR {strength}  SIZE {size}  score {score}", score=army.score, **army._asdict()
    )
    # Translators: {facts} is "DEF 3  STR 4  SIZE 5  score 12". The first of these that fits is shown.
    wordings = tr("Your army: {facts}", facts=facts), tr("You: {facts}", facts=facts)
    text = next((each for each in wordings if width_of(each, SMALLEST) < image.width - 4), facts)
    top = edgework.TOP - ARMY_HEIGHT
    image.paste(NIGHT, (0, top - 1, image.width, edgework.TOP))
    write(image, (MIDDLE, top + ARMY_HEIGHT / 2), text, SMALLEST, SKY)
