"""Putting each view on the lights, the screen and the speaker: a real box's, or a phone's."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from firmware.devices import Devices
from firmware.devices.screen import BAND_EVERY
from firmware.game.cues import Cue
from firmware.runtime.worker import Worker
from firmware.shared_types import SCREEN_SIZE, Health, Rgb
from firmware.show.lights import LightShow
from firmware.show.painting import Painter, changed_areas
from firmware.show.scene import Scene
from firmware.show.scene_choice import scene_of
from firmware.show.sounds import Soundtrack, sound_clips
from firmware.show.view import Looks, View

if TYPE_CHECKING:
    from firmware.checks.staff_walk import StaffWalk

SOUNDS_KEPT = 8
PAINTING_FAILED = Health(
    "screen cannot be drawn",
    "It is stuck on an old picture. This is a fault in Tiltyard, and the log has the details. Try a reset.",
)


class Outputs(ABC):
    """The game's thread calls `present`, which wakes the worker that is to call `paint`."""

    marble_seconds: float
    """Steps can come faster than anyone sees the marble move. It is painted at most this often."""

    def __init__(self, worker: Worker) -> None:
        self.worker = worker
        self.view: View | None = None
        self.lights: tuple[tuple[Rgb, ...], tuple[Rgb, ...]] = ((), ())
        self.picture = Image.new("RGB", SCREEN_SIZE)
        self.painted: Scene | None = None
        self._painter, self._light_show, self._soundtrack = Painter(), LightShow(), Soundtrack()
        self._scene: Scene | None = None
        self._posted_at = 0.0

    def present(self, view: View, cues: tuple[Cue, ...], monitor_pixels: int) -> None:
        self.lights = self._light_show.frame(view, monitor_pixels)
        self._send(*self._soundtrack.hear(view, cues))
        self._post(scene_of(view), view)

    def paint(self) -> None:
        if (scene := self._scene) and scene is not self.painted:
            self.picture, self.painted = self._painter.paint(scene), scene

    @abstractmethod
    def _send(self, sounds: tuple[str, ...], loop: str | None) -> None:
        """Pass on the lights, and these sounds."""

    def _post(self, scene: Scene, view: View) -> None:
        self.view = view
        if scene != self._scene and not self._can_wait(scene, view.now):
            self._scene, self._posted_at = scene, view.now
            self.worker.wake()

    def _can_wait(self, scene: Scene, now: float) -> bool:
        if not self._scene or now - self._posted_at >= self.marble_seconds:
            return False
        return replace(scene, marble=self._scene.marble) == self._scene


class WiredOutputs(Outputs):
    marble_seconds = 0.035

    def __init__(self, devices: Devices, looks: Looks) -> None:
        super().__init__(Worker("screen", self.paint, BAND_EVERY))
        self.first_picture = threading.Event()
        """Set once it has been sent, or has failed."""
        self.own_clips: Callable[[], dict[str, NDArray[np.int16]]] = dict
        """Reads the room's own sounds, which take the place of ours."""
        self._devices, self._looks = devices, looks
        self._shown: Scene | None = None
        self._sound_started, self._loading_sounds = threading.Lock(), threading.Lock()

    def present(self, view: View, cues: tuple[Cue, ...], monitor_pixels: int) -> None:
        super().present(view, cues, monitor_pixels)
        self._devices.tend(view.now)

    def present_check(self, view: View, walk: "StaffWalk") -> None:
        """In place of the game."""
        self.lights, sounds, walk.sounds = walk.lights, walk.sounds, ()
        self._send(sounds, None)
        self._post(walk.scene(), view)
        self._devices.tend(view.now)

    def load_sounds(self) -> None:
        """It waits for the disk and the sound card, so it is not for the game's thread."""
        with self._loading_sounds:
            self._devices.speaker.load(sound_clips(self._looks) | self.own_clips())

    def health(self) -> dict[str, Health]:
        return {"screen": PAINTING_FAILED} if self.worker.failures else {}

    def paint(self) -> None:
        if not (self._scene and self.view):
            return
        try:
            super().paint()
            within = changed_areas(self._shown, self.painted or self._scene)
            self._devices.screen.show(self.picture, self.view.now, within)
            self._shown = self.painted
        finally:
            self.first_picture.set()
            self._start_sound()

    def _send(self, sounds: tuple[str, ...], loop: str | None) -> None:
        self._devices.lights.show(*self.lights)
        if sounds or loop:
            self._start_sound()
        for sound in sounds:
            self._devices.speaker.play(sound)
        self._devices.speaker.loop(loop)

    def _start_sound(self) -> None:
        """Once, and no sooner than it is needed: making the clips would hold up the first picture."""
        if self._sound_started.acquire(blocking=False):
            self._devices.spawn(self.load_sounds)


class PhoneOutputs(Outputs):
    """Only keeps them, for the phone's feed to fetch."""

    marble_seconds = 0.05

    def __init__(self, worker: Worker) -> None:
        super().__init__(worker)
        self.loop: str | None = None
        self.sounds: tuple[tuple[int, str], ...] = ()
        """The latest clips to have started, numbered from 1."""

    def _send(self, sounds: tuple[str, ...], loop: str | None) -> None:
        self.loop = loop
        if sounds:
            last = self.sounds[-1][0] if self.sounds else 0
            self.sounds = (*self.sounds, *enumerate(sounds, last + 1))[-SOUNDS_KEPT:]
