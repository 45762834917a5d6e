"""The dial on which a marble rolls as the box leans, and the tilt lesson."""

from dataclasses import dataclass
from functools import cache
from math import hypot

from PIL import Image

from firmware.game.state import LESSON_ORDER
from firmware.shared_types import Rectangle, bounds
from firmware.show.art.icons import arrow_art, check_mark, disc
from firmware.show.art.landscape import wall
from firmware.show.art.pen import Pen, arc, circle, toward
from firmware.show.lettering import SMALLEST, write_block
from firmware.show.palette import BRONZE, GOLD, INK, IVORY, MINT, MIST, NIGHT, SKY, SLATE, WALL, WHITE, mix
from firmware.show.scene import Body, Scene
from firmware.show.screens.layout import MIDDLE, lines_of, place, write_within
from rules import Direction
from rules.language import tr, tr_in, word

DIAL = 96, 125
DIAL_RADIUS = 90
STEP_PIXELS = 4
MARBLE_RADIUS = 10
RING_STEPS, RIM_STEPS = 12, 19
"""From the center of the dial to the lean that enters a tilt, and to the rim."""
SIDE, SIDE_WIDTH = 254, 124
"""The middle of the space beside the dial, and its width."""


def marble_steps(right: float, up: float, threshold: float) -> tuple[int, int]:
    steps_per_degree = min(RING_STEPS / threshold, RIM_STEPS / (hypot(right, up) or 1))
    return round(right * steps_per_degree), round(up * steps_per_degree)


class DialBody(Body):
    def paint_live_parts(self, image: Image.Image, scene: Scene) -> None:
        if scene.marble:
            right, up = scene.marble
            past_the_ring = right**2 + up**2 >= RING_STEPS**2
            place(image, marble(past_the_ring), _marble_center(right, up))

    def live_changes(self, before: Scene, after: Scene) -> list[Rectangle]:
        if before.marble == after.marble:
            return []
        centers = [_marble_center(*steps) for steps in (before.marble, after.marble) if steps]
        radius = MARBLE_RADIUS
        return [bounds(*((x - radius, y - radius, x + radius, y + radius) for x, y in centers))]


def _marble_center(right: int, up: int) -> tuple[int, int]:
    return DIAL[0] + right * STEP_PIXELS, DIAL[1] - up * STEP_PIXELS


@dataclass(frozen=True)
class LessonStep(DialBody):
    asking: Direction
    learned: int
    last: Direction | None

    def paint(self) -> Image.Image:
        image = with_dial(self.asking)
        for index in range(len(LESSON_ORDER)):
            at = MIDDLE + (index - (len(LESSON_ORDER) - 1) / 2) * 24, 17
            done = index < self.learned
            place(
                image,
                disc(18, MINT, MINT) if done else disc(18, NIGHT, GOLD if index == self.learned else SLATE),
                at,
            )
            if done:
                place(image, check_mark(10, INK), at)
        # Translators: an order, with the direction on the line below it.
        write_within(image, (SIDE, 52), tr_in("tilt lesson", "Tilt"), 18, IVORY, SIDE_WIDTH)
        write_within(image, (SIDE, 74), word(self.asking), 22, GOLD, SIDE_WIDTH)
        # Longer words take the arrow's room. The dial shows the way too.
        coaching = _coaching(self)
        taken = 17 * max(0, len(lines_of(coaching, SIDE_WIDTH)) - 4)
        if (arrow := 48 - taken) > 0:
            place(image, arrow_art(self.asking, arrow, GOLD), (SIDE, 94 + arrow / 2))
        write_block(image, (SIDE - 62, 148 - taken, SIDE + 62, 216), coaching, SMALLEST, IVORY)
        return image


def _coaching(body: LessonStep) -> str:
    if body.last is None:
        # Translators: the marble is on a dial with one golden sector. About 75 characters fit.
        return tr("Roll the marble to the gold, then back to the center")
    if body.learned and body.last is LESSON_ORDER[body.learned - 1]:
        # Translators: {way} is a direction, and "this one" is the next. About 75 characters fit.
        return tr("Yes, that was {way}! Back to the center, then this one", way=body.last)
    # Translators: {way} is a direction. About 75 characters fit.
    return tr("That was {way}. Back to the center and try again", way=body.last)


def with_dial(asked: Direction | None) -> Image.Image:
    image = wall().copy()
    place(image, dial(), DIAL)
    if asked:
        place(image, _sector(asked), DIAL)
    for direction in Direction:
        arrow = arrow_art(direction, 18, INK if direction is asked else MIST)
        place(image, arrow, toward(DIAL, 68, 45 * direction.number))
    return image


_DIAL_SIZE = 2 * DIAL_RADIUS, 2 * DIAL_RADIUS
_HUB = DIAL_RADIUS, DIAL_RADIUS
_RING = RING_STEPS * STEP_PIXELS
_FACE = DIAL_RADIUS - 4


@cache
def dial() -> Image.Image:
    pen = Pen(_DIAL_SIZE, _DIAL_SIZE)
    pen.fill(GOLD, circle(*_HUB, DIAL_RADIUS))
    pen.fill(BRONZE, circle(*_HUB, DIAL_RADIUS - 1.5))
    for direction in Direction:
        pen.fill(mix(WALL, SLATE, 0.25 if direction.number % 2 else 0.9), _wedge(direction))
    pen.edged(NIGHT, SKY, 1.5, circle(*_HUB, _RING - 1))
    pen.line(
        SLATE, 1, *([toward(_HUB, 13, angle), toward(_HUB, _RING - 2, angle)] for angle in range(0, 360, 90))
    )
    pen.line(SLATE, 1.5, circle(*_HUB, 13))
    return pen.picture()


@cache
def _sector(direction: Direction) -> Image.Image:
    pen = Pen(_DIAL_SIZE, _DIAL_SIZE)
    pen.fill(GOLD, _wedge(direction))
    return pen.picture()


def _wedge(direction: Direction) -> list[tuple[float, float]]:
    start, end = 45 * direction.number - 22.5, 45 * direction.number + 22.5
    return [*arc(_HUB, _FACE, start, end), *arc(_HUB, _RING, end, start)]


@cache
def marble(past_the_ring: bool) -> Image.Image:
    pen, color = Pen((2 * MARBLE_RADIUS, 2 * MARBLE_RADIUS)), IVORY if past_the_ring else SKY
    pen.edged(mix(color, NIGHT, 0.35), INK, 6, circle(50, 50, 43))
    pen.fill(color, circle(46, 45, 35))
    pen.fill(WHITE, circle(36, 33, 11))
    return pen.picture()
