"""The two poses from which a calibration learns the mounting and the gyro's bias."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from math import radians
from typing import ClassVar, Generic, TypeVar

from firmware.shared_types import MotionSample
from firmware.tilt.bias import REST_SECONDS, Stillness, Stretch
from firmware.tilt.calibration import AXES, Calibration, Mounting, nearest_axis
from firmware.tilt.vectors import degrees_between
from rules import TiltyardError

SECONDS_TO_POSE = 20.0
SQUARE_DEGREES = 25.0
STEADY_HAND = radians(15)
UPRIGHT_STRETCHES = 4
Learned = TypeVar("Learned")


class Pose(ABC, Generic[Learned]):
    request: ClassVar[str]
    never_held: ClassVar[str]

    def __init__(self) -> None:
        self._stillness = Stillness()

    @abstractmethod
    def feed(self, sample: MotionSample) -> Learned | None:
        """What the pose tells, once it has been held for long enough."""

    def find_in(self, samples: Iterable[MotionSample]) -> Learned:
        for learned in filter(None, map(self.feed, samples)):
            return learned
        raise TiltyardError(self.never_held)


class LyingFlat(Pose[Stretch]):
    request = "Lay it flat on a table, face up, and let go."
    never_held = "The box never lay still, so nothing was saved. Leave it on a firm table and try again."

    def feed(self, sample: MotionSample) -> Stretch | None:
        self._stillness.feed(sample)
        rest = self._stillness.rest
        if not rest or rest.seconds < REST_SECONDS:
            return None
        if _square_axis(rest) is None:
            raise TiltyardError(
                "The sensor is at a slant, so nothing was saved. Use a level table, and check that the "
                "sensor is fixed square to the box's sides."
            )
        return rest


class StandingUp(Pose[Calibration]):
    """A quarter turn from `flat`. It may be in the hand: not every box can stand."""

    request = "Stand it up on its bottom edge, facing you. You may hold it."
    never_held = (
        "The box never stood upright, so nothing was saved. Try again, and hold it steady on its bottom edge."
    )

    def __init__(self, flat: Stretch) -> None:
        super().__init__()
        self._flat, self._steady = flat, 0

    def feed(self, sample: MotionSample) -> Calibration | None:
        if not (stretch := self._stillness.feed(sample)):
            return None
        top, face = _square_axis(stretch), nearest_axis(self._flat.accel)
        if not (top and top[1] != face[1] and stretch.scatter < STEADY_HAND):
            self._steady = 0
            return None
        self._steady += 1
        return (
            Calibration(Mounting(top, face), self._flat.gyro) if self._steady >= UPRIGHT_STRETCHES else None
        )


def _square_axis(stretch: Stretch) -> str | None:
    axis = nearest_axis(stretch.accel)
    return axis if degrees_between(AXES[axis], stretch.accel) < SQUARE_DEGREES else None
