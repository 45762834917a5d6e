"""A scene: exactly what the screen shows, and nothing more. Equal scenes paint equal pictures."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from PIL import Image

from firmware.shared_types import Rectangle, Rgb
from rules.language import Language, current_language


class Body(ABC):
    """All of the screen but its bars. A subclass is a frozen dataclass, so that its picture can be kept."""

    @abstractmethod
    def paint(self) -> Image.Image: ...

    def paint_live_parts(self, image: Image.Image, scene: "Scene") -> None:  # noqa: B027
        """Whatever changes too often to be kept. It stays clear of the bars."""

    def live_changes(self, before: "Scene", after: "Scene") -> list[Rectangle]:
        """Where `paint_live_parts` may draw the two differently."""
        return []


class Flash(NamedTuple):
    """What the monitor is flashing, as each part of the box shows it."""

    place: int
    out_of: int
    letter: str
    on_leds: Rgb
    on_screen: Rgb
    tone: str


class NoFlash(Enum):
    ABSENT = auto()
    BETWEEN = auto()
    SOLVED = auto()


@dataclass(frozen=True)
class Header:
    seconds: int
    counts_up: bool
    speed: float
    strikes: int
    strike_limit: int | None
    """0 with no limit, and None when no puzzle can strike."""
    flash: Flash | NoFlash


class Urgency(Enum):
    PLAIN = auto()
    WARNING = auto()
    ALARM = auto()


@dataclass(frozen=True)
class Footer:
    text: str
    urgency: Urgency = Urgency.PLAIN


@dataclass(frozen=True)
class Scene:
    body: Body
    header: Header | None = None
    footer: Footer | None = None
    marble: tuple[int, int] | None = None
    """Steps right and up from the center of the dial."""
    language: Language = field(default_factory=current_language)
