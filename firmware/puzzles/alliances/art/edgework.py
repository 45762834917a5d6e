"""The edgework, as three rows of small plates. What cannot fit goes on further pages."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import NamedTuple

from PIL import Image

from firmware.shared_types import Rgb
from firmware.show.art.landscape import WIDTH
from firmware.show.lettering import SMALLEST, width_of, write
from firmware.show.palette import BLACK, BLOOD, GOLD, INK, IVORY, MIST, NIGHT, PARCHMENT, SLATE, WALL
from firmware.show.screens.layout import BODY_BOTTOM, plaque
from rules import Edgework, Indicator, Port
from rules.alliances.dealer import WIDGETS
from rules.alliances.edgework import Plate
from rules.language import cache_by_language, tr, tr_in, tr_plural

ROWS = 3
ROW_HEIGHT = 20
TOP = BODY_BOTTOM - ROWS * ROW_HEIGHT - 1
GAP = 3
MARGIN = 1
PADDING = 4
SERIAL_SIZE = 18
PORT_NAMES = {Port.DVI: "DVI", Port.PS2: "PS2", Port.RJ45: "RJ", Port.RCA: "RCA"}
WIDEST_PAGE_NUMBER = "88/88"


class Tag(NamedTuple):
    text: str
    ink: Rgb
    ground: Rgb
    rim: Rgb
    is_serial: bool = False

    @property
    def width(self) -> int:
        return (
            round(sum(_cells(self.text)) if self.is_serial else width_of(self.text, SMALLEST)) + 2 * PADDING
        )


Row = list[Tag]


@cache_by_language(maxsize=8)
def pages_of(edgework: Edgework) -> list[list[Row]]:
    """Any box that can be dealt has one page, with captions. A fuller one loses them, then turns pages."""
    serial, batteries = Tag(edgework.serial, INK, PARCHMENT, PARCHMENT, is_serial=True), _batteries(edgework)
    indicators = [*map(_indicator, edgework.indicators)]
    # Translators: the captions on the box's screen must be as short as they can be.
    lamps = [
        _caption(tr_in("edgework caption", "Indicators") if indicators else tr("No indicators")),
        *indicators,
    ]
    ports = _caption(tr_in("edgework caption", "Ports") if edgework.plates else tr("No ports"))
    # Translators: the serial number, and not the port. As short as it can be.
    first = [_caption(tr_in("edgework caption", "Serial")), serial]
    for plates in _plate_spellings(edgework.plates):
        if rows := _arrange(first, [[batteries], lamps, [ports, *plates]]):
            return [rows]
    plates = [*map(_plate, edgework.plates)]
    tags = [batteries, *(indicators or lamps), *(plates or [ports])]
    rows, left_over = _fill([serial], tags)
    if not left_over:
        return [rows]
    pages: list[list[Row]] = []
    number = Tag(WIDEST_PAGE_NUMBER, GOLD, NIGHT, NIGHT)
    while tags:
        rows, tags = _fill([serial, number], tags)
        pages.append(rows)
    for index, rows in enumerate(pages, start=1):
        rows[0][1] = number._replace(text=f"{index}/{len(pages)}")
    return pages


def spelled(edgework: Edgework) -> list[str]:
    """The screen's words, as lines of text."""
    indicators = ", ".join(map(indicator_words, edgework.indicators))
    plates = "; ".join(_plate_words(plate, ", ") for plate in edgework.plates)
    return [
        tr("Serial {serial}", serial=edgework.serial),
        _batteries(edgework).text,
        tr("Indicators: {indicators}", indicators=indicators) if indicators else tr("No indicators"),
        tr("Ports: {plates}", plates=plates) if plates else tr("No ports"),
    ]


def indicator_words(indicator: Indicator) -> str:
    if indicator.lit:
        # Translators: an indicator, as in "lit CAR", on the box's screen. As short as it can be: "CAR on".
        return tr("lit {label}", label=indicator.label)
    return tr("unlit {label}", label=indicator.label)


def paint_edgework(image: Image.Image, edgework: Edgework, page: int) -> None:
    image.paste(NIGHT, (0, TOP - 1, WIDTH, BODY_BOTTOM))
    for index, row in enumerate(pages_of(edgework)[page]):
        x, y = MARGIN, TOP + (index + 0.5) * ROW_HEIGHT
        for tag in row:
            plaque(image, (x + tag.width / 2, y), (tag.width, ROW_HEIGHT - 2), tag.ground, tag.rim)
            if tag.is_serial:
                _write_serial(image, x + PADDING, y, tag.text)
            else:
                write(image, (x + tag.width / 2, y), tag.text, SMALLEST, tag.ink)
            x += tag.width + GAP


def _write_serial(image: Image.Image, x: float, y: float, serial: str) -> None:
    """Digits are red as well as shaped differently, since the rules turn on which characters they are."""
    for character, cell in zip(serial, _cells(serial), strict=True):
        write(image, (x + cell / 2, y), character, SERIAL_SIZE, BLOOD if character.isdigit() else INK)
        x += cell


def _cells(serial: str) -> list[float]:
    return [width_of(character, SERIAL_SIZE) + 0.5 for character in serial]


def _arrange(first: Row, groups: list[Row]) -> list[Row] | None:
    """A row for each kind if there is room, or else the kinds run on, in whichever order fits."""
    tidy = [first + groups[0], *groups[1:]]
    if all(map(_fits, tidy)):
        return tidy
    layouts = (_flow(first, order) for order in permutations(groups))
    return next((rows for rows in layouts if len(rows) <= ROWS), None)


def _flow(first: Row, groups: Iterable[Row]) -> list[Row]:
    """Lay tags out like words. A caption stays with the tag after it."""
    rows = [[*first]]
    for group in groups:
        for piece in (group[:2], *([tag] for tag in group[2:])):
            if _fits(rows[-1] + piece):
                rows[-1] += piece
            else:
                rows.append(piece)
    return rows


def _fill(first: Row, tags: list[Tag]) -> tuple[list[Row], list[Tag]]:
    """One page of rows, each tag in the first with room for it, and the tags that found none."""
    rows: list[Row] = [[*first], *([] for _ in range(ROWS - 1))]
    left_over: list[Tag] = []
    for tag in tags:
        next((row for row in rows if not row or _fits([*row, tag])), left_over).append(tag)
    return rows, left_over


def _fits(row: Row) -> bool:
    return sum(tag.width + GAP for tag in row) - GAP <= WIDTH - 2 * MARGIN


def _caption(text: str) -> Tag:
    return Tag(text, MIST, NIGHT, NIGHT)


def _batteries(edgework: Edgework) -> Tag:
    text = tr_plural("{count} battery", "{count} batteries", edgework.batteries)
    if holders := edgework.holders:
        # Translators: {batteries} is "3 batteries". On the box's screen, so as short as it can be.
        text = tr_plural(
            "{batteries} in {count} holder", "{batteries} in {count} holders", holders, batteries=text
        )
    return Tag(text, IVORY, WALL, SLATE)


def _indicator(indicator: Indicator) -> Tag:
    colors = (INK, GOLD, GOLD) if indicator.lit else (IVORY, BLACK, SLATE)
    return Tag(indicator_words(indicator), *colors)


def _plate_spellings(plates: tuple[Plate, ...]) -> Iterator[Row]:
    """From the plainest to the shortest. The widest that can be dealt fit only in the right order."""
    yield [*map(_plate, plates)]
    yield [_plate(plate, terse=True) for plate in plates]
    counted = [_plate(plate, terse=True, count=count) for plate, count in Counter(plates).items()]
    if len(plates) <= WIDGETS:
        yield from map(list, permutations(counted))


def _plate_words(plate: Plate, between: str, terse: bool = False) -> str:
    ports = between.join(PORT_NAMES.get(port, port) for port in dict.fromkeys(plate))
    # Translators: a port plate with no ports on it.
    return ports or (tr_in("port plate", "empty") if terse else tr("empty plate"))


def _plate(plate: Plate, terse: bool = False, count: int = 1) -> Tag:
    text = _plate_words(plate, " " if terse or len(set(plate)) > 3 else ", ", terse)
    return Tag(f"{count}× {text}" if count > 1 else text, IVORY, SLATE, MIST)
