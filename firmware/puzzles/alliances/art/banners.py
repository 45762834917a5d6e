"""A castle's banner: a rod, a band that names its color and any area number, the field, and a fringe."""

from functools import lru_cache

from PIL import Image, ImageOps

from firmware.puzzles.alliances.art.emblems import emblem_art
from firmware.puzzles.alliances.art.patterns import pattern_mask
from firmware.shared_types import Rgb
from firmware.show.art.pen import Pen, Shape, Size, arc, box, circle
from firmware.show.lettering import width_of, write
from firmware.show.palette import BLACK, BRONZE, GOLD, INK, WHITE, ink_on, mix
from firmware.show.screens.layout import size_to_fit
from rules import BannerColor, Castle
from rules.language import cache_by_language, tr_in, word

BANNER_RGB: dict[BannerColor, Rgb] = {
    BannerColor.RED: (206, 28, 36),
    BannerColor.ORANGE: (250, 130, 16),
    BannerColor.YELLOW: (252, 222, 36),
    BannerColor.GREEN: (20, 138, 58),
    BannerColor.BLUE: (30, 88, 222),
    BannerColor.MAGENTA: (204, 32, 184),
    BannerColor.WHITE: (246, 246, 246),
    BannerColor.BLACK: (14, 14, 16),
}

# Lengths are the screen's pixels. A larger banner scales them all.
WIDTH = 100
HEIGHT = 122
SHORTEST = 100
LEFT, RIGHT = 5, 95
BAND_TOP, FIELD_TOP = 4, 29
FRINGE = 13
SCALLOPS = 5
EMBLEM_SHARE = 0.68
SHORT_LEVEL_EMBLEM_SHARE = 0.78


def banner_art(castle: Castle, size: Size = (WIDTH, HEIGHT)) -> Image.Image:
    """The whole banner, on a clear ground. It may be shared, so copy it before drawing on it."""
    scale = min(size[0] / WIDTH, size[1] / SHORTEST)
    if scale < 1:  # its lettering would be under the smallest size
        return banner_art(castle, (round(size[0] / scale), round(size[1] / scale))).resize(size)
    width = round(WIDTH * scale)
    banner = _banner(castle, (width, size[1]), scale)
    return banner if width == size[0] else ImageOps.pad(banner, size)


@cache_by_language(maxsize=12)
def _banner(castle: Castle, size: Size, scale: float) -> Image.Image:
    cloth = BANNER_RGB[castle.color]
    shape, trim = _cloth_and_trim(size, band_divided=castle.area is not None)
    image = Image.new("RGBA", size)
    image.paste(cloth, mask=shape)
    left, top, right = (round(length * scale) for length in (LEFT, FIELD_TOP, RIGHT))
    width, height = right - left, size[1] - round(FRINGE * scale) - top
    image.paste(_thread(castle.color), (left, top), pattern_mask(castle.pattern, (width, height)))
    image.alpha_composite(trim)
    side = round(min(width, height) * (SHORT_LEVEL_EMBLEM_SHARE if castle.area is None else EMBLEM_SHARE))
    image.alpha_composite(
        emblem_art(castle.emblem, side), (left + (width - side) // 2, top + (height - side) // 2)
    )
    _label(image, castle, scale)
    return image


def _thread(color: BannerColor) -> Rgb:
    """The pattern is a shade of the cloth, so that no second color can be taken for the banner's."""
    cloth = BANNER_RGB[color]
    if color is BannerColor.BLACK:
        return mix(cloth, WHITE, 0.48)
    return mix(cloth, BLACK, 0.52 if ink_on(cloth) == INK else 0.7)


def _label(image: Image.Image, castle: Castle, scale: float) -> None:
    ink, y = ink_on(BANNER_RGB[castle.color]), 17 * scale
    if castle.area is None:
        name = word(castle.color).upper()
        size = size_to_fit(name, round(16 * scale), (RIGHT - LEFT - 2) * scale)
        write(image, (WIDTH / 2 * scale, y), name, size, ink)
        return
    large, medium, small = (round(size * scale) for size in (20, 19, 14))
    write(image, (17.5 * scale, y), castle.color.letter, large, ink)
    # Translators: on a banner, before its area number. Only 4 letters fit, or the number stands alone.
    caption, area = tr_in("on a banner", "area"), str(castle.area)
    right, gap = 92 * scale, 3 * scale
    room = right - gap - 31 * scale - width_of(caption, small)
    captioned = width_of(area, small) <= room
    size = size_to_fit(area, medium, room) if captioned else medium
    write(image, (right, y), area, size, ink, "right")
    if captioned:
        write(image, (right - width_of(area, size) - gap, y + 2 * scale), caption, small, ink, "right")


@lru_cache(maxsize=8)
def _cloth_and_trim(size: Size, band_divided: bool) -> tuple[Image.Image, Image.Image]:
    height = size[1] * WIDTH / size[0]
    hem = height - FRINGE
    outline = _outline(hem)
    cloth, trim = Pen(size, (WIDTH, height)), Pen(size, (WIDTH, height))
    cloth.fill(WHITE, outline)
    trim.line(
        GOLD, 1.2, [*outline, outline[0]], *([(LEFT, y), (RIGHT, y)] for y in (FIELD_TOP - 0.5, hem + 0.5))
    )
    if band_divided:
        trim.line(GOLD, 1, [(29.5, BAND_TOP), (29.5, FIELD_TOP - 1)])
    trim.fill(BRONZE, box(2, 1, WIDTH - 2, 5.5))
    trim.fill(GOLD, box(2, 1, WIDTH - 2, 3.5), circle(3, 3.2, 3), circle(WIDTH - 3, 3.2, 3))
    return cloth.picture().getchannel("A"), trim.picture()


def _outline(hem: float) -> Shape:
    radius = (RIGHT - LEFT) / SCALLOPS / 2
    centers = ((RIGHT - radius * (2 * n + 1), hem + FRINGE - radius - 1) for n in range(SCALLOPS))
    return [
        (LEFT, BAND_TOP),
        (RIGHT, BAND_TOP),
        *(point for at in centers for point in arc(at, radius, 90, 270)),
    ]
