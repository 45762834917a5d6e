"""Sound, through pygame's mixer. The card is watched, and opened again whenever it comes back."""

import threading
from collections.abc import Mapping
from contextlib import suppress
from itertools import cycle
from typing import TYPE_CHECKING, Any

from firmware.devices.device import Backoff, Device, Spawn, failure
from firmware.devices.settings import SoundSettings
from firmware.devices.wires import Wires
from firmware.shared_types import HEALTHY, SAMPLE_RATE, Health

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

CHECK_EVERY = 1.0
FIRST_RETRY, LONGEST_RETRY = 1.0, 3.0
"""The longest is short, since sound must be back within 5 s of its card."""
_BUFFER_SAMPLES = 512
_LOOP_CHANNEL = 0
_CLIP_CHANNELS = range(1, 8)
_CURE = "Plug in the USB sound adapter, or set sound.device to a name from `aplay -L`."
CARD_LOST = Health(
    "no sound card", "It was unplugged or changed. If sound stays away, replug the USB adapter."
)


class Speaker(Device):
    """`play`, `loop` and `tend` never wait for the card. While there is none, clips are silent."""

    def __init__(self, wires: Wires, settings: SoundSettings, spawn: Spawn) -> None:
        self._wires, self._settings, self._spawn = wires, settings, spawn
        self._clips: Mapping[str, NDArray[np.int16]] | None = None
        self._mixer: Any = None
        self._volume = settings.volume
        self._sounds: dict[str, Any] = {}
        self._looping: str | None = None
        # Taking the channels in turn, a new clip cuts off the oldest and never the loop.
        self._channels = cycle(_CLIP_CHANNELS)
        self._card_guard = threading.Lock()
        """Held while the card is opened, checked or closed, which can be slow."""
        self._sounds_guard = threading.Lock()
        """Held only for a moment, so that no sound is played on a mixer that is closing."""
        self._retry = Backoff(FIRST_RETRY, LONGEST_RETRY)
        self._check_at = float("-inf")
        self._checking = self._closed = False

    def load(self, clips: Mapping[str, "NDArray[np.int16]"]) -> None:
        """Open the card, and wait for it, with these mono clips at SAMPLE_RATE. Any other is silent."""
        with self._card_guard:
            self._shut()
            self._clips = clips
            self._open()

    def tend(self, now: float) -> None:
        """Call several times a second."""
        if self._clips is None or self._checking or now < self._check_at or not self._retry.due(now):
            return
        self._checking, self._check_at = True, now + CHECK_EVERY
        self._spawn(lambda: self._check(now))

    def play(self, name: str) -> None:
        with self._sounds_guard:
            if name in self._sounds:
                self._start(next(self._channels), name, loops=0)

    def loop(self, name: str | None) -> None:
        """Keep that clip looping, or none. Asking for the same again changes nothing."""
        if name != self._looping:
            with self._sounds_guard:
                self._looping = name
                if self._sounds:
                    self._start(_LOOP_CHANNEL, name, loops=-1)

    def set_volume(self, volume: float) -> None:
        with self._sounds_guard:
            self._volume = volume
            for sound in self._sounds.values():
                sound.set_volume(volume)

    def close(self) -> None:
        self._closed = True
        if self._card_guard.acquire(timeout=1):  # A card that hangs must not keep the program from ending.
            self._shut()
            self._card_guard.release()

    def _start(self, channel: int, name: str | None, loops: int) -> None:
        try:
            if name in self._sounds:
                self._mixer.Channel(channel).play(self._sounds[name], loops=loops)
            else:
                self._mixer.Channel(channel).stop()
        except Exception as error:
            self.health = failure("sound failed", error, _CURE)

    def _check(self, now: float) -> None:
        with self._card_guard:
            if self._mixer is None:
                self._open()
            elif not self.health.ok:
                self._shut()
            elif not self._mixer.has_card():
                self.health = CARD_LOST
                self._shut()
            if self.health.ok:
                self._retry.reset()
            else:
                self._retry.failed(now)
        self._checking = False

    def _open(self) -> None:
        if self._closed:
            return
        try:
            self._mixer = self._wires.mixer(self._settings.device)
            self._mixer.init(SAMPLE_RATE, -16, 1, _BUFFER_SAMPLES, allowedchanges=0)
            clips = (self._clips or {}).items()
            sounds = {name: self._mixer.Sound(buffer=samples.tobytes()) for name, samples in clips}
        except Exception as error:
            self.health = failure("no sound card", error, _CURE)
            self._shut()
            return
        with self._sounds_guard:
            for sound in sounds.values():
                sound.set_volume(self._volume)
            self._sounds, self.health = sounds, HEALTHY
            if self._looping:
                self._start(_LOOP_CHANNEL, self._looping, loops=-1)
        if self._closed:
            self._shut()

    def _shut(self) -> None:
        with self._sounds_guard:
            mixer, self._mixer, self._sounds = self._mixer, None, {}
        if mixer is not None:
            with suppress(Exception):
                mixer.quit()
