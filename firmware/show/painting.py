"""From a scene to its picture: a body, which seldom changes and is kept, with the live parts on top."""

from PIL import Image

from firmware.shared_types import WHOLE_SCREEN, Rectangle
from firmware.show.scene import Body, Footer, Header, NoFlash, Scene, Urgency
from firmware.show.screens import bars, cards, tilting
from firmware.show.view import Looks
from rules import Direction
from rules.language import cache_by_language, speaking


class Painter:
    def __init__(self) -> None:
        # Neither refers to the painter, so its pictures are freed with it and not left to the collector.
        def painted(body: Body) -> Image.Image:
            return body.paint()

        def still(body: Body, footer: Footer | None) -> Image.Image:
            return _with_footer(kept(body), footer)

        kept = cache_by_language(maxsize=6)(painted)
        self._still = cache_by_language(maxsize=1)(still)

    def paint(self, scene: Scene) -> Image.Image:
        """An RGB picture, 320 by 240, which nobody may draw on."""
        with speaking(scene.language):
            image = self._still(scene.body, scene.footer).copy()
            if scene.header:
                bars.paint_header(image, scene.header)
            scene.body.paint_live_parts(image, scene)
        return image


def _with_footer(image: Image.Image, footer: Footer | None) -> Image.Image:
    if footer:
        image = image.copy()
        bars.paint_footer(image, footer)
    return image


def changed_areas(before: Scene | None, after: Scene) -> list[Rectangle]:
    """Their pictures are the same outside these."""
    if not before or before.body != after.body or before.language != after.language:
        return [WHOLE_SCREEN]
    with speaking(after.language):
        areas = bars.header_changes(before.header, after.header) + after.body.live_changes(before, after)
    return [*areas, bars.FOOTER_AREA] if before.footer != after.footer else areas


def warm_up(looks: Looks) -> None:
    """Draw the slow art now, soonest needed first, so that no screen keeps a player waiting for it."""
    samples = [body for look in reversed([*looks.values()]) for body in look.samples()]
    lessons = [tilting.LessonStep(direction, 0, None) for direction in Direction]
    for body in (*samples, *lessons, cards.HintCard(""), cards.Won(0, ""), cards.Lost(out_of_time=True)):
        Painter().paint(Scene(body, Header(0, False, 1, 1, 3, NoFlash.BETWEEN), Footer("", Urgency.ALARM)))
