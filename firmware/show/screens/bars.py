"""The bar along the top (clock, strikes and flash) and the line along the bottom."""

from functools import lru_cache
from itertools import accumulate
from math import ceil

from PIL import Image

from firmware.shared_types import Rectangle, Rgb
from firmware.show.art.icons import check_mark, cross_mark, disc, warning_sign
from firmware.show.art.landscape import HEIGHT, WIDTH
from firmware.show.lettering import SMALLEST, width_of, write
from firmware.show.palette import BLACK, BLOOD, CORAL, GOLD, IVORY, MINT, MIST, SLATE, WHITE, ink_on
from firmware.show.scene import Flash, Footer, Header, NoFlash, Urgency
from firmware.show.screens.layout import BODY_BOTTOM, BODY_TOP, MIDDLE, lines_of, place
from rules.language import cache_by_language, tr_in

HEADER_AREA, FOOTER_AREA = (0, 0, WIDTH, BODY_TOP), (0, BODY_BOTTOM, WIDTH, HEIGHT)
FLASH_WORDS_END = WIDTH - 34
FLASH_WORDS_WIDTH, MOST_SHIFT = 43, 16
"""Wider words push the strikes to the left, so far at the most."""
SIGN_WIDTH = 18
LINE = 14
CLOCK_SIZE = 24
DIGIT_WIDTH, COLON_WIDTH = 15, 7
OVERHANG = 1
"""Of a digit, past its cell."""
HURRY_SECONDS = 60
MOST_STRIKE_MARKS = 3
STRIKES_LABEL, STRIKES_LABEL_END, STRIKES = 113, 166, 202

_FOOTER_COLORS = {Urgency.PLAIN: (BLACK, MIST), Urgency.WARNING: (BLACK, GOLD), Urgency.ALARM: (BLOOD, WHITE)}


def clock_text(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes:02}:{seconds % 60:02}"


def paint_header(image: Image.Image, header: Header) -> None:
    cells = _clock_cells(header.seconds, header.counts_up)
    *_, right = cells[-1]
    speed = f"×{header.speed:g}" if header.speed != 1 else ""
    labeled = (right + 3 + width_of(speed, SMALLEST) if speed else right) < _strikes_label()[1]
    image.paste(_without_clock(header.strikes, header.strike_limit, labeled, header.flash))
    color = _clock_color(header)
    for character, left, end in cells:
        write(image, ((left + end) / 2, LINE), character, CLOCK_SIZE, color)
    if speed:
        write(image, (right + 3, LINE + 3), speed, SMALLEST, CORAL, "left")


def header_changes(before: Header | None, after: Header | None) -> list[Rectangle]:
    """The two look the same outside these."""
    if not (before and after and _same_layout(before, after)):
        return [HEADER_AREA] if before != after else []
    flash_area = FLASH_WORDS_END - FLASH_WORDS_WIDTH - _shift(), 0, WIDTH - 2, BODY_TOP
    areas = [flash_area] if before.flash != after.flash else []
    if before.seconds != after.seconds:
        old, new = (_clock_cells(each.seconds, each.counts_up) for each in (before, after))
        if len(old) != len(new):
            return [HEADER_AREA]
        left = next(cell[1] for cell, was in zip(new, old, strict=True) if cell != was)
        areas.append((left - OVERHANG, 0, new[-1][2] + OVERHANG, BODY_TOP))
    return areas


@lru_cache(maxsize=16)
def footer_parts(footer: Footer) -> tuple[Footer, ...]:
    """Each is short enough for the line."""
    width = WIDTH - 4 - (0 if footer.urgency is Urgency.PLAIN else SIGN_WIDTH)
    if (whole := width_of(footer.text, SMALLEST)) > width:
        width = min(width, round(whole * 2 / 3))  # So that the last part is more than a word.
    return tuple(Footer(line, footer.urgency) for line in lines_of(footer.text, width))


def paint_footer(image: Image.Image, footer: Footer) -> None:
    ground, ink = _FOOTER_COLORS[footer.urgency]
    y = (BODY_BOTTOM + HEIGHT) / 2 - 1
    image.paste(ground, FOOTER_AREA)
    text, sign = footer.text, 0 if footer.urgency is Urgency.PLAIN else SIGN_WIDTH
    write(image, (MIDDLE + sign / 2, y), text, SMALLEST, ink)
    if sign:
        place(image, warning_sign(14, ink), (MIDDLE - width_of(text, SMALLEST) / 2 - 2, y))


def _same_layout(one: Header, other: Header) -> bool:
    """Whether they differ in nothing but the flash and the clock's digits."""
    first, second = (
        (each.counts_up, each.speed, each.strikes, each.strike_limit, _clock_color(each))
        for each in (one, other)
    )
    return first == second


def _clock_color(header: Header) -> Rgb:
    return CORAL if header.seconds <= HURRY_SECONDS and not header.counts_up else IVORY


@lru_cache(maxsize=16)
def _clock_cells(seconds: int, counts_up: bool) -> tuple[tuple[str, int, int], ...]:
    """Each character has its own cell, from left to right, so a tick moves nothing else."""
    text = "+" * counts_up + clock_text(seconds)
    edges = [*accumulate((COLON_WIDTH if sign == ":" else DIGIT_WIDTH for sign in text), initial=5)]
    return tuple(zip(text, edges, edges[1:], strict=False))


@cache_by_language(maxsize=16)
def _without_clock(strikes: int, limit: int | None, labeled: bool, flash: Flash | NoFlash) -> Image.Image:
    image = Image.new("RGB", (WIDTH, BODY_TOP), BLACK)
    image.paste(SLATE, (0, BODY_TOP - 1, WIDTH, BODY_TOP))
    if limit is not None:
        if labeled:
            label, left = _strikes_label()
            write(image, (left, LINE), label, SMALLEST, MIST, "left")
        _strikes(image, strikes, limit)
    _flash(image, flash)
    return image


@cache_by_language(maxsize=4)
def _strikes_label() -> tuple[str, float]:
    """With where it begins."""
    # Translators: before the marks for wrong answers. About 10 characters fit.
    label = tr_in("top bar", "strikes")
    return label, min(STRIKES_LABEL, STRIKES_LABEL_END - width_of(label, SMALLEST)) - _shift()


@cache_by_language(maxsize=4)
def _shift() -> int:
    samples = (*NoFlash, *(Flash(place, 6, "", BLACK, BLACK, "") for place in range(1, 7)))
    widest = max(width_of(_flash_words(flash), SMALLEST) for flash in samples)
    return min(max(0, ceil(widest) - FLASH_WORDS_WIDTH), MOST_SHIFT)


def _strikes(image: Image.Image, strikes: int, limit: int) -> None:
    middle = STRIKES - _shift()
    if 0 < limit <= MOST_STRIKE_MARKS:
        for index in range(limit):
            at = middle + (index - (limit - 1) / 2) * 23, LINE
            struck = index < strikes
            place(image, disc(21, BLOOD, CORAL) if struck else disc(21, BLACK, SLATE), at)
            if struck:
                place(image, cross_mark(11, WHITE), at)
        return
    count, color = f"{strikes}/{limit}" if limit else str(strikes), CORAL if strikes else MIST
    write(image, (middle + 9, LINE), count, 18, color)
    place(image, cross_mark(14, color), (middle - width_of(count, 18) / 2 - 2, LINE))


def _flash_words(flash: Flash | NoFlash) -> str:
    match flash:
        case NoFlash.SOLVED:
            # Translators: before a check mark, once the tilts are solved. Only 8 characters fit.
            return tr_in("top bar", "Tilts")
        case NoFlash.BETWEEN:
            # Translators: a noun, beside the lamp that flashes. Only 8 characters fit.
            return tr_in("top bar", "flash")
        case Flash(place=number, out_of=total):
            # Translators: which flash this is, as in "2 of 6". Only 8 characters fit.
            return tr_in("top bar", "{number} of {total}", number=number, total=total)
    return ""


def _flash(image: Image.Image, flash: Flash | NoFlash) -> None:
    lamp, words = (WIDTH - 17, LINE), _flash_words(flash)
    if width_of(words, SMALLEST) > FLASH_WORDS_WIDTH + _shift():
        words = f"{flash.place}/{flash.out_of}" if isinstance(flash, Flash) else ""
    match flash:
        case NoFlash.SOLVED:
            write(image, (FLASH_WORDS_END + 6, LINE), words, SMALLEST, MINT, "right")
            place(image, check_mark(18, MINT), lamp)
        case NoFlash.BETWEEN:
            write(image, (FLASH_WORDS_END, LINE), words, SMALLEST, MIST, "right")
            place(image, disc(26, BLACK, SLATE), lamp)
        case Flash(on_screen=glow):
            write(image, (FLASH_WORDS_END, LINE), words, SMALLEST, IVORY, "right")
            place(image, disc(26, glow, glow), lamp)
            write(image, lamp, flash.letter, 20, ink_on(glow))
