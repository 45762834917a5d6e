"""Everything that there is to know about one game. A field is saved unless it is marked `NOT_SAVED`.

Times named `..._at` are monotonic. Times named `..._played` count seconds of play.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from math import inf
from typing import Annotated, NamedTuple

from pydantic import GetPydanticSchema
from pydantic_core.core_schema import any_schema

from firmware.game.clock import NOT_SAVED, Clock
from firmware.game.puzzle import Puzzles, PuzzleState, PuzzleTypes
from firmware.game.settings import GameSettings
from firmware.shared_types import Button
from rules import Direction
from rules.language import Language, current_language

LONG_AGO = -inf
_AS_IT_IS = GetPydanticSchema(lambda *_: any_schema())


class Phase(StrEnum):
    READY = "ready"
    RUNNING = "running"
    PAUSED = "paused"
    WON = "won"
    LOST = "lost"


@dataclass(frozen=True)
class Listening:
    """SELECT has been pressed, and tilts count."""

    since_at: float
    leaving: bool = False
    """SELECT has been pressed again, and letting go of it will cancel."""


class HintId(NamedTuple):
    """A ready-made hint."""

    puzzle: str
    id: str


@dataclass(frozen=True)
class Hints:
    showing: str | HintId = ""
    given: int = 0
    typed: tuple[str, ...] = ()
    """The hints that the operator wrote, for the history."""
    used: tuple[HintId, ...] = ()
    progress_played: float = 0.0
    """When players last made progress or got a hint."""


@dataclass(frozen=True)
class Lesson:
    """The tilt lesson, which asks for each direction in turn."""

    active_at: float
    learned: int = 0
    last: Direction | None = None
    """The latest tilt, right or wrong. It was made at `active_at`."""

    @property
    def asking(self) -> Direction | None:
        """None once all eight have been made."""
        return LESSON_ORDER[self.learned] if self.learned < len(LESSON_ORDER) else None


LESSON_ORDER = tuple(Direction.numbered(number) for number in (0, 2, 4, 6, 1, 3, 5, 7))


class Press(NamedTuple):
    button: Button
    at: float


class EnteredTilt(NamedTuple):
    direction: Direction
    at: float


@dataclass(frozen=True)
class Fingers:
    """What the players' fingers are doing."""

    held: frozenset[Button] = frozenset()
    hold: Press | None = None
    """A press that will do something if it lasts."""
    answer: Press | None = None
    """An answer that counts unless another answer button joins it at once."""


@dataclass(frozen=True)
class Challenge:
    """A game that is the same on every box, whatever its owner has set."""

    goal: str = ""
    """The mission or the daily puzzle that a win counts for."""
    seed: int | None = None
    """Given when everyone is to get the same deal. Otherwise each try is dealt afresh."""


@dataclass(frozen=True)
class Deal:
    """Which game this is, and the terms on which it is played."""

    seed: int
    number: int
    settings: GameSettings
    team: str = ""
    """Whose turn this is, at a party."""
    puzzle_types: Annotated[PuzzleTypes, _AS_IT_IS, NOT_SAVED] = field(default_factory=dict)
    chosen: tuple[str, ...] = ()
    """The settings that were chosen for this game, in place of the owner's."""
    challenge: Challenge | None = None
    own_seed: int | None = None
    """A short seed for this game alone. It can be shared, since it tells nothing of the next game."""

    @property
    def has_own_language(self) -> bool:
        return "language" in self.chosen

    @property
    def source(self) -> tuple[int, int]:
        """The seed and the number that its puzzles are dealt from."""
        return (self.seed, self.number) if self.own_seed is None else (self.own_seed, 0)


@dataclass(frozen=True)
class Game:
    deal: Deal
    puzzles: Annotated[Puzzles, _AS_IT_IS, NOT_SAVED]
    """Those in play. Each saves itself."""
    clock: Clock
    phase: Phase
    enabled: bool
    solved: tuple[str, ...] = ()
    strikes: int = 0
    locked_until_played: float = 0.0
    hints: Hints = field(default_factory=Hints)
    released: bool = False
    """The lock has been opened, and stays so until the next reset."""
    assisted: bool = False
    """The operator solved a puzzle."""
    helped: bool = False
    """Players saw the working, or the operator stopped or changed the clock, or took back a strike."""
    phase_at: Annotated[float, NOT_SAVED] = LONG_AGO
    solved_at: Annotated[float, NOT_SAVED] = LONG_AGO
    struck_at: Annotated[float, NOT_SAVED] = LONG_AGO
    released_at: Annotated[float, NOT_SAVED] = LONG_AGO
    last_answer: Annotated[Press | None, NOT_SAVED] = None
    last_tilt: Annotated[EnteredTilt | None, NOT_SAVED] = None
    listening: Annotated[Listening | None, NOT_SAVED] = None
    center_lost: Annotated[bool, NOT_SAVED] = False
    """The sensor dropped out while listening, so players must press SELECT again."""
    lesson: Annotated[Lesson | None, NOT_SAVED] = None
    reach_until: Annotated[float | None, NOT_SAVED] = None
    """The screen shows how to reach the box, until this monotonic time."""
    reach_left_at: Annotated[float, NOT_SAVED] = LONG_AGO
    reach_again: Annotated[bool, NOT_SAVED] = False
    """That screen was asked for twice running, so the way that it showed is no good."""
    fingers: Annotated[Fingers, NOT_SAVED] = field(default_factory=Fingers)

    @property
    def settings(self) -> GameSettings:
        return self.deal.settings

    @property
    def over(self) -> bool:
        return self.phase in (Phase.WON, Phase.LOST)

    @property
    def struck_out(self) -> bool:
        return 0 < self.settings.strikes <= self.strikes

    @property
    def in_play(self) -> bool:
        return self.phase in (Phase.RUNNING, Phase.PAUSED)

    @cached_property
    def unsolved(self) -> tuple[str, ...]:
        return tuple(name for name in self.puzzles if name not in self.solved)

    @cached_property
    def button_puzzle(self) -> PuzzleState | None:
        """The unsolved puzzle that the answer buttons are for."""
        return next((self.puzzles[name] for name in self.unsolved if self.puzzles[name].takes_buttons), None)

    @cached_property
    def tilt_puzzle(self) -> PuzzleState | None:
        return next((self.puzzles[name] for name in self.unsolved if self.puzzles[name].takes_tilts), None)

    @cached_property
    def progress(self) -> tuple[int, int]:
        """Inputs made, out of those needed."""
        counts = {name: puzzle.progress() for name, puzzle in self.puzzles.items()}
        made = sum(needed if name in self.solved else made for name, (made, needed) in counts.items())
        return made, sum(needed for _, needed in counts.values())

    @property
    def hint_text(self) -> str:
        """The words of the hint on the screen, if there is one, in the reader's language."""
        if isinstance(hint := self.hints.showing, str):
            return hint
        if (language := current_language()) not in self._hint_texts:
            self._hint_texts[language] = self.puzzles[hint.puzzle].hint_text(hint.id, self.settings)
        return self._hint_texts[language]

    @cached_property
    def _hint_texts(self) -> dict[Language, str]:
        return {}

    def resets_itself_by(self, now: float) -> bool:
        return self.over and 0 < self.settings.auto_reset_minutes * 60 <= now - self.phase_at

    def lockout_left(self, now: float) -> float:
        return max(0.0, self.locked_until_played - self.clock.played_at(now))

    def since_answer(self, now: float) -> float:
        return now - self.last_answer.at if self.last_answer else inf

    def since_tilt(self, now: float) -> float:
        return now - self.last_tilt.at if self.last_tilt else inf

    def with_puzzle(self, puzzle: PuzzleState) -> "Game":
        return replace(self, puzzles={**self.puzzles, puzzle.name: puzzle})

    def with_language(self, code: str, chosen: bool) -> "Game":
        """`chosen` is whether it was chosen for this group, in place of the owner's."""
        deal = self.deal
        if (code, chosen) == (deal.settings.language, deal.has_own_language):
            return self
        names = tuple(name for name in deal.chosen if name != "language") + ("language",) * chosen
        settings = deal.settings.model_copy(update={"language": code})
        return replace(self, deal=replace(deal, settings=settings, chosen=names))


def new_game(deal: Deal, puzzles: Puzzles) -> Game:
    clock = Clock(left=deal.settings.minutes * 60 or None)
    return Game(deal, puzzles, clock, Phase.READY, enabled=not deal.settings.starts_disabled)
