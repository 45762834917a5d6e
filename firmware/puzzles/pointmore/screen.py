"""Pointmore's flashes and screens."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from PIL import Image

from firmware.game.state import Game
from firmware.puzzles.pointmore.mistakes import Tilts
from firmware.puzzles.pointmore.play import Pointmore
from firmware.shared_types import Rectangle, Rgb
from firmware.show.art.icons import arrow_art, check_mark, disc
from firmware.show.art.landscape import wall
from firmware.show.art.pen import toward
from firmware.show.lettering import write, write_block
from firmware.show.palette import BLACK, BRONZE, GOLD, INK, IVORY, MINT, MIST, NIGHT, SLATE, ink_on
from firmware.show.scene import Body, Flash, NoFlash, Scene
from firmware.show.screens.layout import MIDDLE, place, plaque, write_within
from firmware.show.screens.tilting import SIDE, SIDE_WIDTH, DialBody, with_dial
from firmware.show.view import Look
from rules import Direction, FlashColor
from rules.language import tr
from rules.pointmore import FLASH_COUNT, FLASH_SECONDS, GAP_SECONDS, LOOP_SECONDS

FLASH_RGB: dict[FlashColor, Rgb] = {
    FlashColor.RED: (255, 0, 0),
    FlashColor.WHITE: (215, 230, 255),
    FlashColor.YELLOW: (255, 205, 0),
    FlashColor.BLUE: (0, 24, 255),
    FlashColor.PURPLE: (170, 0, 200),
}
"""For LEDs: the white is cool and the yellow has no blue; the blue has no red and the purple has plenty."""

FLASH_SCREEN_RGB: dict[FlashColor, Rgb] = {
    FlashColor.RED: (226, 40, 46),
    FlashColor.WHITE: (248, 248, 248),
    FlashColor.YELLOW: (255, 216, 32),
    FlashColor.BLUE: (36, 96, 240),
    FlashColor.PURPLE: (152, 56, 214),
}
"""The same five, for screens and paper."""

LEAD_IN_SECONDS = 1.0
"""The dark pause before the first flash, so that players catch the loop from its start."""
_BEAT = FLASH_SECONDS + GAP_SECONDS
_EDGES = (
    *(index * _BEAT + into for index in range(FLASH_COUNT) for into in (0, FLASH_SECONDS)),
    LOOP_SECONDS,
)
LAMP = MIDDLE, 98
LAMP_SIZE = 84
PIPS_LINE = 170


class PointmoreLook(Look[Pointmore]):
    tones: ClassVar = dict(zip((f"flash-{color}" for color in FlashColor), (60, 69, 67, 62, 64), strict=True))

    def body(self, puzzle: Pointmore, game: Game, played: float) -> Body:
        return Tilting(puzzle.entered[-FLASH_COUNT:]) if game.listening else Monitor(bool(game.solved))

    def prompt(self, puzzle: Pointmore, game: Game) -> str:
        # Translators: the box's bottom line, where about 42 characters fit.
        return tr("Press SELECT, then tilt")

    def flash(self, puzzle: Pointmore, game: Game, played: float) -> Flash | NoFlash:
        if puzzle.name in game.solved:
            return NoFlash.SOLVED
        index, into = divmod((played - LEAD_IN_SECONDS) % LOOP_SECONDS, _BEAT)
        lit = played >= LEAD_IN_SECONDS and index < FLASH_COUNT and into < FLASH_SECONDS
        return flash_of(int(index) + 1, puzzle.flashes[int(index)]) if lit else NoFlash.BETWEEN

    def until_flash_changes(self, played: float) -> float:
        into_loop = (played - LEAD_IN_SECONDS) % LOOP_SECONDS
        return _EDGES[bisect_left(_EDGES, into_loop)] - into_loop

    def samples(self) -> Iterable[Body]:
        yield Monitor(others_solved=False)
        yield Tilting(())


def flash_of(place: int, color: FlashColor) -> Flash:
    return Flash(
        place, FLASH_COUNT, color.letter, FLASH_RGB[color], FLASH_SCREEN_RGB[color], f"flash-{color}"
    )


@dataclass(frozen=True)
class Monitor(Body):
    """When Pointmore is the only puzzle left."""

    others_solved: bool

    def paint(self) -> Image.Image:
        image = wall().copy()
        place(image, disc(LAMP_SIZE + 24, BRONZE, GOLD, 2), LAMP)
        for direction in Direction:
            place(image, disc(6, GOLD, INK, 0.8), toward(LAMP, LAMP_SIZE / 2 + 5.5, 45 * direction.number))
        if self.others_solved:
            place(image, check_mark(16, MINT), (22, 202))
            write_within(image, (36, 202), tr("Castles done. Now for the flashes!"), 16, MINT, 280, "left")
        else:
            write_within(image, (MIDDLE, 202), tr("Call out the six flashes in order"), 16, IVORY, 312)
        return image

    def paint_live_parts(self, image: Image.Image, scene: Scene) -> None:
        flash = _flash_in(scene)
        place(image, disc(LAMP_SIZE, flash.on_screen if flash else BLACK, INK, 2), LAMP)
        if flash:
            write(image, LAMP, flash.letter, 48, ink_on(flash.on_screen))
        for pip in range(1, FLASH_COUNT + 1):
            at, lit = (MIDDLE + (pip - (FLASH_COUNT + 1) / 2) * 30, PIPS_LINE), flash and flash.place == pip
            place(image, disc(24, IVORY, IVORY) if lit else disc(24, NIGHT, SLATE), at)
            write(image, at, str(pip), 16, INK if lit else MIST)

    def live_changes(self, before: Scene, after: Scene) -> list[Rectangle]:
        if _flash_in(before) == _flash_in(after):
            return []
        return [(MIDDLE - 90, LAMP[1] - LAMP_SIZE // 2, MIDDLE + 90, PIPS_LINE + 12)]


def _flash_in(scene: Scene) -> Flash | None:
    return scene.header.flash if scene.header and isinstance(scene.header.flash, Flash) else None


@dataclass(frozen=True)
class Tilting(DialBody):
    entered: Tilts

    def paint(self) -> Image.Image:
        image = with_dial(None)
        # Translators: a heading on the box's screen. About 18 characters fit on a line.
        write_within(image, (SIDE, 54), tr("Last six tilts"), 16, GOLD, SIDE_WIDTH)
        for index in range(FLASH_COUNT):
            at = SIDE + (index % 3 - 1) * 41, 90 + index // 3 * 41
            latest = index == len(self.entered) - 1
            plaque(image, at, (38, 38), NIGHT, GOLD if latest else SLATE)
            if index < len(self.entered):
                place(image, arrow_art(self.entered[index], 28, GOLD if latest else IVORY), at)
        # Translators: four lines of about 17 characters fit.
        advice = tr("Tilt past the ring, then back to the center")
        write_block(image, (SIDE - 62, 151, SIDE + 62, 219), advice, 14, MIST)
        return image
