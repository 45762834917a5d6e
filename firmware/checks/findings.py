"""What a check finds."""

from dataclasses import dataclass
from enum import StrEnum

from firmware.shared_types import Health


class Part(StrEnum):
    LIGHTS = "lights"
    SCREEN = "screen"
    BUTTONS = "buttons"
    IMU = "imu"
    SOUND = "sound"
    LOCK = "lock"

    @property
    def label(self) -> str:
        return "sensor" if self is Part.IMU else self.value


class Status(StrEnum):
    OK = "ok"
    FAILED = "failed"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Finding:
    status: Status
    detail: str
    cure: str = ""
    blocks: frozenset[Part] = frozenset()
    """The parts that there is no point in trying until this is cured."""
    for_staff: str = ""
    """The cure for someone who has the Settings page, and no terminal."""


def passed(detail: str, advice: str = "") -> Finding:
    return Finding(Status.OK, detail, advice)


def skipped(why: str, advice: str = "") -> Finding:
    return Finding(Status.SKIPPED, why, advice)


def failed(problem: str, cure: str, *blocks: Part, for_staff: str = "") -> Finding:
    return Finding(Status.FAILED, problem, cure, frozenset(blocks), for_staff)


def failed_with(health: Health, *blocks: Part, for_staff: str = "") -> Finding:
    return failed(health.problem, health.cure, *blocks, for_staff=for_staff)
