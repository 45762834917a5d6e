"""A practice puzzle and a player's way through it. The browser keeps both, so the prop remembers nothing."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from itertools import dropwhile, takewhile
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from firmware.game.puzzle import in_table_order
from firmware.game.settings import LEVEL_NAMES, DifficultyName, PuzzleNames
from firmware.puzzles.chapter import ManualPart
from firmware.validation import StrictModel
from firmware.web.manual.contents import chapters, parts_of
from rules import LEVELS, Difficulty, InputError, Puzzle, PuzzleName, Step, deal, worked_steps
from rules.errors import advice, quoted
from rules.language import tr

TICKET_BYTES = 8
LONGEST_ENTRY = 40
MOST_PARTS = 16
NUMBER_BUTTONS = {Difficulty.STARTER: range(7), Difficulty.FAMILY: range(13)}
"""Every strength that there can be. A phone's keyboard would cover the card."""


class Choice(StrictModel):
    puzzles: Annotated[PuzzleNames, AfterValidator(lambda names: in_table_order(names, PuzzleName))] = Field(
        tuple(PuzzleName)[:1], description="The puzzles to practice."
    )
    difficulty: DifficultyName = Field(Difficulty.EASY, description=LEVEL_NAMES)
    parts: tuple[Annotated[str, AfterValidator(lambda typed: typed.strip().lower())], ...] = Field(
        (), max_length=MOST_PARTS, description="Ask only what these parts of the manual teach. None: ask all."
    )

    @model_validator(mode="after")
    def _check_parts(self) -> Self:
        offered = [part.id for part in parts_of(self.puzzles, self.difficulty) if part.teaches]
        for id in self.parts:
            if id not in offered:
                raise InputError(f"{self._why_not(id)} {advice(id, offered)}")
        return self

    def _why_not(self, id: str) -> str:
        owners = (
            name for name in chapters() for level in LEVELS if id in (p.id for p in parts_of([name], level))
        )
        if (owner := next(owners, None)) is None:
            return f"The manual has no part {quoted(id)}."
        if owner not in self.puzzles:
            return f"The part `{id}` belongs to {owner}, which is not in `puzzles`."
        if id not in (part.id for part in parts_of([owner], self.difficulty)):
            return f"The part `{id}` is not in the rules of {self.difficulty}."
        return f"The part `{id}` has no steps to practice."


class Exercise(Choice):
    ticket: str = Field(pattern=f"^[0-9a-f]{{{2 * TICKET_BYTES}}}$", description="Stands for the puzzle.")

    @property
    def puzzle(self) -> Puzzle:
        return _deal(self.ticket, self.difficulty, self.puzzles)

    @property
    def steps(self) -> tuple[Step, ...]:
        """Those that the player is asked."""
        return tuple(step for step in self.working if not self.parts or self.part_for(step).id in self.parts)

    @property
    def working(self) -> tuple[Step, ...]:
        """The steps that are asked, and those of earlier parts, which are given."""
        if not self.parts:
            return worked_steps(self.puzzle, self.difficulty)
        needed = [
            part
            for name in self.puzzles
            for part in dropwhile(
                lambda part: part.id not in self.parts, parts_of([name], self.difficulty)[::-1]
            )
        ]
        # Easy would leave out your own army, which is a part to learn like any other.
        return tuple(step for step in worked_steps(self.puzzle) if self.part_for(step) in needed)

    def choices(self, step: Step) -> tuple[str, ...]:
        """The buttons that could answer a step; none if it is typed."""
        return step.choices or tuple(map(str, NUMBER_BUTTONS.get(self.difficulty, ())))

    def part_for(self, step: Step) -> ManualPart:
        return chapters()[step.puzzle].part_for(step, self.difficulty)


@lru_cache(maxsize=64)
def _deal(ticket: str, difficulty: Difficulty, puzzles: tuple[PuzzleName, ...]) -> Puzzle:
    # A guest can send any ticket, but cannot find one that hashes to the operator's seed.
    seed = int.from_bytes(blake2b(ticket.encode(), digest_size=32, person=b"practice").digest())
    return deal(seed, difficulty=difficulty, puzzles=puzzles)


class Progress(StrictModel):
    exercise: Exercise = Field(description="What is being solved.")
    done: int = Field(0, ge=0, description="How many steps are behind the player.")
    missed: frozenset[int] = Field(frozenset(), description="The steps, from 0, not got at the first try.")

    @property
    def step(self) -> Step | None:
        """The one to answer now; None at the end."""
        return next(iter(self.exercise.steps[self.done :]), None)

    def work_on(self, puzzle: str) -> list[list[Step]]:
        """The steps done or given so far, grouped by the slot, castle or section that they are about."""
        now, work = self.step, defaultdict[object, list[Step]](list)
        for step in takewhile(lambda step: step != now, self.exercise.working):
            if step.puzzle == puzzle:
                work[step.number or step.section_id].append(step)
        return list(work.values())


class Move(StrictModel):
    progress: Progress = Field(description="As the last answer gave it.")
    entry: str | None = Field(None, max_length=LONGEST_ENTRY, description="The player's value for this step.")
    reveal: bool = Field(False, description="Give up on this step, and be told its value.")


@dataclass(frozen=True)
class Feedback:
    step: Step
    entry: str | None
    """None if the player asked to be shown. A button's is its `Word`, so that it can be translated."""
    right: bool


def play(move: Move) -> tuple[Progress, Feedback | None]:
    """A wrong entry leaves the player on the same step. A move with no entry only looks."""
    progress, step = move.progress, move.progress.step
    total = len(progress.exercise.steps)
    if progress.done > total or not progress.missed <= set(range(total)):
        raise InputError(tr("This puzzle has only {total} steps. Deal a new one.", total=total))
    if step is None or (move.entry is None and not move.reveal):
        return progress, None
    entry = None if move.reveal else (move.entry or "").strip()
    if entry == "":
        raise InputError(tr("Enter a value first."))
    entry = next((choice for choice in step.choices if choice == entry), entry)
    right = entry is not None and step.accepts(entry)
    missed = progress.missed if right else progress.missed | {progress.done}
    done = progress.done + (right or move.reveal)
    return Progress(exercise=progress.exercise, done=done, missed=missed), Feedback(step, entry, right)
