"""What a step is given: the box, and the person who holds it.

A step is a coroutine, though no event loop runs it. The doctor's rig blocks while it waits, and the prop's
gives the game's thread back.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Collection, Coroutine, Iterable, Mapping
from typing import NamedTuple

from firmware.checks.findings import Finding, Part
from firmware.devices import Devices, Hardware
from firmware.devices.lock import Lock
from firmware.shared_types import Button, ButtonEvent, MotionSample, Rgb
from firmware.show.palette import BLACK
from firmware.tilt import Tilt
from rules import Direction

PATIENCE_SECONDS = 20
YES_OR_NO = {"yes": "Yes", "no": "No"}
Pixels = tuple[Rgb, ...]
Taking = Coroutine[None, None, Finding]


class Question(NamedTuple):
    text: str
    choices: Mapping[str, str]
    """Each answer, with the words for its button."""
    usual: str
    as_typed: str = ""
    """Other words for a terminal, which has no buttons to show the choices."""


class Step(NamedTuple):
    name: str
    """In the doctor's report and in the saved opening check, so it never changes."""
    part: Part
    take: Callable[["Rig"], Taking]


class Rig(ABC):
    def __init__(self, settings: Hardware, devices: Devices, lock: Lock, tilt: Tilt) -> None:
        self.settings, self.devices, self.lock, self.tilt = settings, devices, lock, tilt

    async def confirm(self, question: str) -> bool:
        return await self.ask(Question(question, YES_OR_NO, "yes")) == "yes"

    def light(self, color: Rgb, *, monitor: bool = False, hinges: Collection[Direction] = ()) -> None:
        self.show_lights(
            (color if monitor else BLACK,) * self.settings.lights.monitor_pixels,
            tuple(color if hinge in hinges else BLACK for hinge in Direction),
        )

    @abstractmethod
    def say(self, text: str) -> None: ...

    @abstractmethod
    async def ask(self, question: Question) -> str: ...

    @abstractmethod
    def waiting(self, seconds: float = PATIENCE_SECONDS) -> AsyncIterator[float]:
        """The time, at each look at the box for so long."""

    @abstractmethod
    def now(self) -> float: ...

    @abstractmethod
    def presses(self, now: float) -> Iterable[ButtonEvent]: ...

    @abstractmethod
    def motion(self, now: float) -> Iterable[MotionSample]: ...

    @abstractmethod
    def show_lights(self, monitor: Pixels, hinges: Pixels) -> None: ...

    @abstractmethod
    def show_card(self) -> None: ...

    @abstractmethod
    def play(self, clip: str) -> None: ...

    # What the person should now be doing, for a rig that prompts them or stands in for them.

    def expect_press(self, button: Button | None) -> None: ...  # noqa: B027

    def expect_tilt(self, toward: Direction | None) -> None: ...  # noqa: B027

    def expect_look(self, part: Part) -> None: ...  # noqa: B027
