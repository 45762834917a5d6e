"""The box under examination, and what it takes to try its parts."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from firmware.devices import Devices, Wires
from firmware.devices.device import Spawn
from firmware.devices.lock import Lock
from firmware.devices.settings import LockSettings
from firmware.doctor.person import Builder
from firmware.doctor.terminal import Terminal
from firmware.runtime.inputs import SAMPLE_SECONDS
from firmware.settings.model import Settings
from firmware.tilt import Calibration


def real_ticks(seconds: float) -> Iterator[float]:
    """The time, once for each sample of the sensor. A busy computer gets as many, later."""
    for _ in range(round(seconds / SAMPLE_SECONDS)):
        time.sleep(SAMPLE_SECONDS)
        yield time.monotonic()


@dataclass(frozen=True)
class BoxUnderTest:
    settings: Settings
    devices: Devices
    lock: Lock
    terminal: Terminal
    builder: Builder
    calibration: Calibration
    ticks: Callable[[float], Iterator[float]] = real_ticks

    def now(self) -> float:
        return next(self.ticks(SAMPLE_SECONDS))


@contextmanager
def open_devices(wires: Wires, settings: Settings, spawn: Spawn) -> Iterator[tuple[Devices, Lock]]:
    """The lock is kept apart from the devices, so that a game played on them cannot work it."""
    lockless = settings.model_copy(update={"lock": LockSettings()})
    with Devices(wires, lockless, spawn=spawn) as devices, Lock(wires, settings.lock) as lock:
        yield devices, lock
