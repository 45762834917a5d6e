"""The view: all that the lights, the screen and the sound are drawn from."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from firmware.game import buttons
from firmware.game.puzzle import PuzzleState
from firmware.game.state import Game, Phase
from firmware.shared_types import Health
from firmware.show.room_look import STANDARD_LOOK, RoomLook
from firmware.show.scene import Body, Flash, NoFlash
from rules.language import Language, current_language, tr

State = TypeVar("State", bound=PuzzleState)


class Look(ABC, Generic[State]):
    """What a puzzle must be for the box to show it. `played` is the seconds of play so far."""

    tones: ClassVar[Mapping[str, int]] = {}
    """The pitch of each tone that its flashes name."""

    @abstractmethod
    def body(self, puzzle: State, game: Game, played: float) -> Body: ...

    @abstractmethod
    def prompt(self, puzzle: State, game: Game) -> str:
        """What to do next, for the bottom line."""

    def strike_news(self, puzzle: State) -> str:
        # Translators: a wrong answer, on the box's bottom line.
        return tr("Strike!")

    def flash(self, puzzle: State, game: Game, played: float) -> Flash | NoFlash:
        return NoFlash.ABSENT

    def until_flash_changes(self, played: float) -> float:
        return inf

    def draw_ahead(self, puzzle: State) -> None:
        """Leave the slow art for this puzzle waiting in its cache."""

    def samples(self) -> Iterable[Body]:
        """Bodies to paint at start-up, so that no player waits for the art that they share."""
        return ()


Looks = Mapping[str, Look[Any]]


class Lean(NamedTuple):
    """How far the box leans from straight-on, in degrees, and how far it must lean to enter a tilt."""

    right: float
    up: float
    threshold: float


class Reach(NamedTuple):
    """How a phone gets to the box's pages."""

    url: str = ""
    network: str = ""
    key: str = ""
    """Only ever that of the box's own hotspot."""
    why_not: str = ""
    """Given when there is no address. It is translated as it is drawn, and may hold `{detail}`."""
    detail: str = ""


@dataclass(frozen=True)
class View:
    game: Game
    now: float
    health: Mapping[str, Health]
    looks: Looks
    lean: Lean | None = None
    """Only while the box listens for tilts."""
    notice: str = ""
    """A line for the idle screen: the box's address at boot, or whose turn it is at a party."""
    select_deals: bool = True
    """Whether holding SELECT after the game deals again."""
    reach: Reach | None = None
    language: Language = field(default_factory=current_language)
    """The screen's."""
    room: RoomLook = STANDARD_LOOK

    @cached_property
    def flash(self) -> Flash | NoFlash:
        game, played = self.game, self.game.clock.played_at(self.now)
        for name, puzzle in game.puzzles.items() if game.phase is Phase.RUNNING else ():
            if (flash := self.looks[name].flash(puzzle, game, played)) is not NoFlash.ABSENT:
                return flash
        return NoFlash.ABSENT

    @property
    def deadline(self) -> float:
        """A step should land on it, which keeps the flashes' rhythm and delays no answer, hold or loss."""
        time_is_up_at = self.game.clock.runs_out_at(self.now)
        return min(self.flash_changes_at, buttons.next_due(self.game.fingers), time_is_up_at)

    @property
    def flash_changes_at(self) -> float:
        """A time no later than the start or end of the next flash."""
        if self.game.clock.started_at is None:
            return inf
        played = self.game.clock.played_at(self.now)
        return self.now + min(self.looks[name].until_flash_changes(played) for name in self.game.puzzles)
