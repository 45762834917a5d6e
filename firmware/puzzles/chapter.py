"""What a puzzle gives the manual, practice and the simulator's walk-through."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from PIL import Image

from firmware.shared_types import Rgb
from firmware.show.lettering import write
from firmware.show.palette import ink_on
from firmware.show.scene import Body, Flash
from rules import Difficulty, House, Puzzle, Step
from rules.language import tr

CHIP = 96
"""The side of a small picture, in pixels."""
Notes = dict[str, dict[str, object]]
"""What belongs in the worksheets' boxes: `notes["slot1"]["color"]` in those named `slot1.color`."""


class Numbered(NamedTuple):
    """A label with `{number}` in it."""

    english: str
    number: int


Label = str | Numbered
"""`marked` English. The properties below give it in the reader's language."""


def _shown(label: Label) -> str:
    return tr(label) if isinstance(label, str) else tr(label.english, number=label.number)


class Row(NamedTuple):
    english: Label
    name: str
    """Each box's name, with {} for its column's key. Boxes with the same name hold one note."""
    digits: bool = False
    """Whether a phone's number pad, which has no minus sign, is enough."""
    skips: str = ""
    """The key of a column that has no box."""

    @property
    def label(self) -> str:
        return _shown(self.english)


class Grid(NamedTuple):
    english_corner: Label
    english_columns: Mapping[str, Label]
    rows: tuple[Row, ...]

    @property
    def corner(self) -> str:
        return _shown(self.english_corner)

    @property
    def columns(self) -> dict[str, str]:
        """Headings, by key."""
        return {key: _shown(heading) for key, heading in self.english_columns.items()}


def numbered(thing: str, corner: Label, numbers: Iterable[int], *rows: Row) -> Grid:
    return Grid(corner, {f"{thing}{number}": str(number) for number in numbers}, rows)


def line(owner: str, digits: bool = True, **columns: Label) -> Grid:
    return Grid("", columns, (Row("", owner + ".{}", digits),))


class ManualPart:
    """A party deals these out, so that its readers have to talk. Its text is `templates/<id>.html`."""

    def __init__(self, id: str, title: str, *worksheet: Grid, teaches: Mapping[str, Label] = {}) -> None:
        """`teaches` has the id of each step that it teaches, and a short label for that step's value."""
        self.id, self._title, self.worksheet, self._teaches = id, title, worksheet, teaches

    @property
    def title(self) -> str:
        return _shown(self._title)

    @property
    def teaches(self) -> dict[str, str]:
        return {id: _shown(label) for id, label in self._teaches.items()}


class Job(NamedTuple):
    """One reader's share of a puzzle, which they do while the others do theirs.

    Its text is in `templates/jobs.html`, or on the short levels `templates/card_jobs.html`.
    """

    task: str
    english: str
    number: int = 0
    """The flash or castle, from 1, if the task is done once for each."""

    @property
    def title(self) -> str:
        return tr(self.english, number=self.number)

    @property
    def id(self) -> str:
        return f"{self.task}-{self.number}" if self.number else self.task


Tasks = Mapping[str, Sequence[int]]
"""A reader's jobs in one puzzle: each task that they have, and its numbers."""


class Walk(NamedTuple):
    """The working that players need now, and then what to do on the box."""

    steps: Sequence[Step]
    question: str
    value: str
    reason: str


class Card(NamedTuple):
    """The short levels' rules, which take the place of the whole chapter. See `templates/card.html`."""

    part: ManualPart
    facts: Callable[[Difficulty, House], Mapping[str, object]]
    """For its template, with an `example` that the rules have solved."""
    pictures: Mapping[str, Callable[[str], Image.Image]] = {}
    """Besides the chapter's. Anyone may fetch them, so none depends on a house."""
    screens: Mapping[str, Body] = {}


class Chapter(NamedTuple):
    """Its `templates/pieces.html` has the macros that the shared pages call."""

    parts: Sequence[ManualPart]
    example: Puzzle
    facts: Mapping[str, object]
    """For its templates, whose tables come from the rules that the box itself plays by."""
    notes: Callable[[Any], Notes]
    """From its solution, as a player who made no mistake would write them."""
    walk: Callable[[Any, Difficulty], Walk]
    """From its state on the box, at any level."""
    pictures: Mapping[str, Callable[[str], Image.Image]]
    """What draws each kind, such as `emblem` for the picture `emblem/skull`."""
    screens: Mapping[str, Body]
    card: Card
    jobs: Callable[[Difficulty], Sequence[Job]]
    """In an order that is fair when they are dealt round like cards."""
    job_sheets: Callable[[Tasks], Mapping[str, Sequence[Grid]]]
    """The worksheets that `templates/jobs.html` may show, by name, with boxes for just those jobs."""
    flash: Flash | None = None
    """For the top line of every chapter's screens."""

    def parts_on(self, level: Difficulty) -> Sequence[ManualPart]:
        return [self.card.part] if level.is_short else self.parts

    def part_for(self, step: Step, level: Difficulty = Difficulty.NORMAL) -> ManualPart:
        return next(part for part in self.parts_on(level) if step.id in part.teaches)


def chip(shape: Image.Image, letter: str, ground: Rgb) -> Image.Image:
    """A color's picture: the shape, with its letter on it."""
    image = shape.copy()
    write(image, (CHIP / 2, CHIP / 2), letter, 64, ink_on(ground))
    return image
