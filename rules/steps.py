"""One step of a worked solution, worded in the language that was current when it was made."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import groupby

from rules.errors import InputError
from rules.language import word
from rules.puzzle import PuzzleName
from rules.words import Word, same_word


@dataclass(frozen=True)
class Step:
    puzzle: PuzzleName
    section: str
    """The part of the work that it belongs to, such as "Slot 2" or "Your army"."""
    question: str
    value: int | Word
    reason: str
    id: str = field(default="", compare=False, repr=False)
    """What it asks, however that is worded: its section's id, a dot and its own, such as `slot.color`."""
    number: int = field(default=0, compare=False, repr=False)
    """The slot or castle that it is about, from 1; otherwise 0."""

    @property
    def section_id(self) -> tuple[str, int]:
        return self.id.partition(".")[0], self.number

    def accepts(self, typed: str) -> bool:
        """Whether a player's entry is this step's value, in English or in the current language."""
        if isinstance(self.value, int):
            return re.fullmatch(rf"\+?0*{self.value}", typed.strip()) is not None
        if same_word(typed, word(self.value)):
            return True
        try:
            return type(self.value).parse(typed) is self.value
        except InputError:
            return False

    @property
    def choices(self) -> tuple[str, ...]:
        """The words that could answer it; none if the answer is a number."""
        return () if isinstance(self.value, int) else tuple(type(self.value))

    def to_json(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in ("puzzle", "section", "question", "value", "reason")}


def section(puzzle: PuzzleName, id: str, heading: str, number: int = 0) -> Callable[..., Step]:
    """Makes the steps of one section, each from its own id, question, value and reason."""
    return lambda own, ask, value, why: Step(puzzle, heading, ask, value, why, f"{id}.{own}", number)


def by_section(steps: Iterable[Step]) -> list[list[Step]]:
    return [list(together) for _, together in groupby(steps, lambda step: step.section_id)]
