"""The screens that show no puzzle."""

from dataclasses import dataclass
from functools import cache
from io import BytesIO

from PIL import Image

from firmware.shared_types import Rgb
from firmware.show.art.icons import arrow_art, check_mark, crown, disc
from firmware.show.art.landscape import GROUND, HEIGHT, SCREEN, WIDTH, Sky, landscape, wall
from firmware.show.art.pen import Pen, box, circle, toward
from firmware.show.lettering import SMALLEST, shortened, width_of, write, write_block
from firmware.show.palette import BLOOD, BRONZE, CORAL, GOLD, INK, IVORY, MINT, NIGHT, PARCHMENT, SKY, mix
from firmware.show.room_look import STANDARD_LOOK, RoomLook
from firmware.show.scene import Body
from firmware.show.screens.bars import clock_text
from firmware.show.screens.layout import BODY_BOTTOM, MIDDLE, place, plaque
from rules import Direction
from rules.language import tr

MEDAL = MIDDLE, 88
LINE_WIDTH = WIDTH - 12
SHADE = 210


@dataclass(frozen=True)
class Dark(Body):
    def paint(self) -> Image.Image:
        return Image.new("RGB", SCREEN)


@dataclass(frozen=True)
class Ready(Body):
    operator_starts: bool
    notice: str
    room: RoomLook = STANDARD_LOOK

    def paint(self) -> Image.Image:
        room = self.room
        image = _backdrop(room.idle_picture, Sky.DUSK)
        _heading(image, 36, room.title or "TILTYARD", GOLD, room, room.idle_picture)
        y = 166 if self.notice else 182
        if room.idle_picture and (self.notice or self.operator_starts):
            _shade(image, y - 20, HEIGHT if self.notice else y + 20)
        if self.operator_starts:
            # Translators: on the box's idle screen. Up to 36 characters.
            _line(image, y, room.idle_words or tr("Wait for the game master"), 20, IVORY)
        else:
            # Translators: on the box's idle screen. Up to 36 characters.
            words, size = _one_line(room.idle_words or tr("Press SELECT to begin"), 20, LINE_WIDTH - 12)
            plaque(image, (MIDDLE, y), (max(236, round(width_of(words, size)) + 16), 30), GOLD, IVORY)
            write(image, (MIDDLE, y), words, size, INK)
        write_block(image, (4, 184, WIDTH - 4, BODY_BOTTOM), self.notice, 18, SKY)
        return image


@dataclass(frozen=True)
class Won(Body):
    seconds: int
    message: str
    room: RoomLook = STANDARD_LOOK

    def paint(self) -> Image.Image:
        room = self.room
        image = _backdrop(room.win_picture, Sky.DAWN)
        # Translators: the title of the box's screen after a win, in capitals. Up to 14 characters.
        _heading(image, 32, room.win_words or tr("VICTORY!"), GOLD, room, room.win_picture)
        # Translators: {time} is minutes and seconds, such as 12:05. Up to 28 characters.
        time = tr("Solved in {time}", time=clock_text(self.seconds))
        if room.win_picture:
            _shade(image, 194 if self.message else 182, BODY_BOTTOM)
        if self.message:
            plaque(image, (MIDDLE, 132), (WIDTH - 20, 122), PARCHMENT, BRONZE)
            write_block(image, (18, 82, WIDTH - 18, 188), self.message, 64, INK)
        if not room.win_picture:
            size, y = (32, 66) if self.message else (44, GROUND + 14)
            place(image, crown(size), (MIDDLE, y))
        _line(image, 206 if self.message else 200, time, 18 if self.message else 24, IVORY)
        return image


@dataclass(frozen=True)
class Lost(Body):
    out_of_time: bool
    room: RoomLook = STANDARD_LOOK

    def paint(self) -> Image.Image:
        room = self.room
        image = _backdrop(room.loss_picture, Sky.STORM)
        # Translators: the title of the box's screen after a loss, in capitals. Up to 14 characters.
        _heading(image, 36, room.loss_words or tr("DEFEAT"), CORAL, room, room.loss_picture)
        y = 200 if room.loss_picture else 182
        if room.loss_picture:
            _shade(image, 180, BODY_BOTTOM)
        if self.out_of_time:
            # Translators: why the game was lost, on the box's screen. Up to 28 characters.
            _line(image, y, tr("Time ran out"), 28, IVORY)
        else:
            # Translators: why the game was lost. A strike is a wrong answer. Up to 28 characters.
            _line(image, y, tr("Too many strikes"), 28, IVORY)
        return image


@dataclass(frozen=True)
class HintCard(Body):
    text: str
    win_message: str = ""
    """Once won, it stays in sight above the hint."""

    def paint(self) -> Image.Image:
        top = 70 if self.win_message else 38
        # Translators: the heading of a hint on the box's screen, in capitals. Up to 12 characters.
        heading = tr("HINT")
        image = scroll(top, max(28, round(width_of(heading, 16) / 2) + 8)).copy()
        if self.win_message:
            plaque(image, (MIDDLE, 32), (WIDTH - 8, 60), GOLD, IVORY)
            write_block(image, (10, 4, WIDTH - 10, 60), self.win_message, 48, INK)
        write(image, (MIDDLE, top + 15), heading, 16, BLOOD)
        write_block(image, (17, top + 22, WIDTH - 17, 206), self.text, 28, INK)
        return image


@dataclass(frozen=True)
class Paused(Body):
    def paint(self) -> Image.Image:
        # Translators: a title on the box's screen. Up to 24 characters.
        title = tr("Paused")
        # Translators: beneath a title on the box's screen. Up to 60 characters.
        image = _notice(title, tr("The game master has stopped the clock"))
        for x in (MIDDLE - 10, MIDDLE + 10):
            plaque(image, (x, MEDAL[1]), (12, 36), GOLD)
        return image


@dataclass(frozen=True)
class LessonStart(Body):
    def paint(self) -> Image.Image:
        # Translators: a title on the box's screen. Up to 24 characters.
        title = tr("Learn the tilts")
        # Translators: beneath a title on the box's screen. Up to 60 characters.
        image = _notice(title, tr("Hold the box comfortably and press SELECT"))
        place(image, disc(14, SKY, IVORY), MEDAL)
        for direction in Direction:
            place(image, arrow_art(direction, 16, GOLD), toward(MEDAL, 25, 45 * direction.number))
        return image


@dataclass(frozen=True)
class LessonDone(Body):
    def paint(self) -> Image.Image:
        # Translators: a title on the box's screen. Up to 24 characters.
        title = tr("Well tilted!")
        # Translators: beneath a title on the box's screen. Up to 60 characters.
        image = _notice(title, tr("You know all eight directions"))
        place(image, check_mark(44, MINT), MEDAL)
        return image


@cache
def scroll(top: int, gap: int = 28) -> Image.Image:
    """Its two rules begin `gap` from the middle, which leaves room for a heading."""
    image, pen = wall().copy(), Pen(SCREEN, SCREEN)
    pen.fill(PARCHMENT, box(10, top, WIDTH - 10, 210))
    for y in (top, 210):
        pen.fill(BRONZE, circle(5, y, 4), circle(WIDTH - 5, y, 4))
        pen.fill(mix(PARCHMENT, BRONZE, 0.6), box(7, y - 5, WIDTH - 7, y + 5, 3))
        pen.fill(IVORY, box(8, y - 4, WIDTH - 8, y + 1, 2))
    y = top + 15
    pen.line(BRONZE, 1, *([(MIDDLE + side * gap, y), (MIDDLE + side * (gap + 56), y)] for side in (-1, 1)))
    place(image, pen.picture(), (MIDDLE, image.height / 2))
    return image


def _backdrop(picture: bytes, sky: Sky) -> Image.Image:
    return Image.open(BytesIO(picture), formats=["PNG"]).convert("RGB") if picture else landscape(sky).copy()


def _shade(image: Image.Image, top: int, bottom: int) -> None:
    """A band dark enough for our lettering, even across a white picture."""
    image.paste(NIGHT, (0, top), Image.new("L", (WIDTH, bottom - top), SHADE))


def _heading(image: Image.Image, y: int, text: str, color: Rgb, room: RoomLook, picture: bytes) -> None:
    if not picture:
        _title(image, y, text, 48, color)
    elif room.titles_on_pictures:
        _shade(image, 0, 52)
        _title(image, 26, text, 36, color)


def _one_line(text: str, largest: int, width: int = LINE_WIDTH) -> tuple[str, int]:
    """As large as will fit, and cut short only at the smallest size."""
    sizes = (size for size in (48, 36, 28, 24, 20, 18, 16) if size <= largest)
    size = next((size for size in sizes if width_of(text, size) <= width), SMALLEST)
    return shortened(text, size, width), size


def _line(image: Image.Image, y: int, text: str, largest: int, color: Rgb) -> None:
    write(image, (MIDDLE, y), *_one_line(text, largest), color)


def _title(image: Image.Image, y: int, text: str, largest: int, color: Rgb) -> None:
    text, size = _one_line(text, largest)
    write(image, (MIDDLE + 1, y + 3), text, size, NIGHT)
    write(image, (MIDDLE, y + 1), text, size, mix(color, NIGHT, 0.5))
    write(image, (MIDDLE, y - 1), text, size, color)


def _notice(title: str, advice: str) -> Image.Image:
    """A title and a line or two, beneath an empty medal."""
    image = wall().copy()
    place(image, disc(80, NIGHT, GOLD, 2.5), MEDAL)
    _title(image, 154, title, 28, GOLD)
    write_block(image, (40, 172, WIDTH - 40, 216), advice, 18, IVORY)
    return image
