"""Where a prop's buttons and motion come from."""

import time
from collections import deque
from collections.abc import Iterable
from typing import Protocol

from firmware.devices import Devices
from firmware.runtime.worker import Worker
from firmware.shared_types import ButtonEvent, MotionSample
from firmware.tilt.recent_motion import RecentMotion

SAMPLE_SECONDS = 1 / 104
RESTING_SAMPLE_SECONDS = 1 / 20
"""While no tilt would count, this is enough to follow the box's pose and learn the gyro's bias."""
SAMPLES_KEPT = 256


class Inputs(Protocol):
    """Each call gives whatever has come since the last, and never waits."""

    workers: tuple[Worker, ...]
    recent_motion: RecentMotion

    def presses(self, now: float) -> list[ButtonEvent]: ...

    def motion(self, listening: bool) -> Iterable[MotionSample]: ...


class WiredInputs:
    """The sensor is read on a worker, since a hung bus keeps its reader waiting for a second."""

    def __init__(self, devices: Devices) -> None:
        self.worker = Worker("sensor", lambda: self.sample(time.monotonic()), RESTING_SAMPLE_SECONDS)
        self.workers: tuple[Worker, ...] = (self.worker,)
        self.recent_motion = RecentMotion()
        self._buttons, self._imu = devices.buttons, devices.imu
        self._samples: deque[MotionSample] = deque(maxlen=SAMPLES_KEPT)
        self._listening = False

    def presses(self, now: float) -> list[ButtonEvent]:
        return self._buttons.poll(now)

    def motion(self, listening: bool) -> list[MotionSample]:
        began, self._listening = listening and not self._listening, listening
        if began:
            self.worker.wake()
            self.recent_motion.note_listening()
        return [self._samples.popleft() for _ in range(len(self._samples))]

    def sample(self, now: float) -> None:
        if sample := self._imu.read(now):
            self._samples.append(sample)
            self.recent_motion.add(sample)
        hurry = self._listening or self._imu.is_in_doubt(now)
        self.worker.period = SAMPLE_SECONDS if hurry else RESTING_SAMPLE_SECONDS
