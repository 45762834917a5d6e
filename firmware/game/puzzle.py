"""What a puzzle must be for the game to play it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar, Self

from firmware.game.settings import GameSettings
from firmware.shared_types import Button
from rules import Difficulty, Direction, InputError, Puzzle, Step
from rules.errors import advice, quoted

if TYPE_CHECKING:
    from firmware.game.state import Game

Cached = Callable[..., Any]
"""`cached(function, *arguments)` calls a pure function, unless the dealer's worker has done so already."""


class Effect(Enum):
    """What a press or a tilt comes to."""

    NOT_JUDGED = auto()
    PROGRESS = auto()
    STRIKE = auto()
    SOLVED = auto()


class PuzzleState(ABC):
    """One puzzle as dealt, and how far the players are with it.

    A subclass is a frozen dataclass, and its fields are its saved record.
    """

    name: ClassVar[str]
    takes_buttons: ClassVar[bool] = False
    """It gets `press`, and is the only kind that can strike."""
    takes_tilts: ClassVar[bool] = False
    """It gets `tilt`, between one SELECT and the next."""
    report_when_left_out: ClassVar[Mapping[str, object]] = {}

    @classmethod
    @abstractmethod
    def deal(cls, seed: int, number: int, settings: GameSettings, fixed: Puzzle) -> Self: ...

    @abstractmethod
    def to_json(self) -> dict[str, object]:
        """Its keys in the API's puzzle object, with the answer."""

    @abstractmethod
    def hints(self) -> Mapping[str, str]:
        """From a nudge up to the answer: each hint's id, and its words."""

    def mistake_hints(self) -> Mapping[str, str]:
        """Likewise, for what the players have actually got wrong. These come before the ladder."""
        return {}

    def ladder(self, settings: GameSettings) -> Mapping[str, str]:
        """The owner's own hints, and then the ready-made ones."""
        ready_made = self.hints() if settings.gives_ready_made_hints(self.name) else {}
        return {**settings.own_hints(self.name), **ready_made}

    def hint_text(self, id: str, settings: GameSettings) -> str:
        """Empty if that hint no longer holds."""
        return self.ladder(settings).get(id) or self.mistake_hints().get(id, "")

    def report(self, game: "Game", now: float) -> dict[str, object]:
        """What the API and room software are told, besides whether it is solved."""
        return {}

    def steps(self, difficulty: Difficulty) -> tuple[Step, ...]:
        """Its worked solution. A party gives each team as many steps."""
        return ()

    def progress(self) -> tuple[int, int]:
        """Inputs made, out of those needed. All may see it, so it must not tell more than the box does."""
        return 0, 1

    def giveaway(self) -> str:
        """Whatever would help a team that had watched another solve the same."""
        return str(self.to_json())

    def press(self, button: Button) -> tuple[Self, Effect]:
        """LEFT, RIGHT, or one of the answer buttons."""
        return self, Effect.NOT_JUDGED

    def after_strike(self, seed: int, number: int, cached: Cached) -> Self:
        """As it goes on after a strike that did not end the game."""
        return self

    def tilt(self, direction: Direction) -> tuple[Self, Effect]:
        return self, Effect.NOT_JUDGED

    def after_cancel(self) -> Self:
        """As it is once the players have stopped tilting."""
        return self


Puzzles = Mapping[str, PuzzleState]
PuzzleTypes = Mapping[str, type[PuzzleState]]
"""Every puzzle that there is, by name."""


def in_table_order(names: Iterable[str], known: Iterable[str]) -> tuple[str, ...]:
    """Each of the names once. An unknown one is refused."""
    names, known = list(names), list(known)
    for name in names:
        if name not in known:
            raise InputError(f"There is no puzzle name {quoted(name)}. {advice(name, known)}")
    return tuple(name for name in known if name in names)
