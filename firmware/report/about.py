"""The computer, the versions and the build: what anyone may read, from the doctor or in a report."""

import platform
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version

from pydantic import BaseModel

BUILD = {"lights", "buttons", "screen", "imu", "sound", "lock", "tilt"}
"""The tables of settings that say how the box is built. The others hold secrets."""
_LIBRARIES = (
    "tiltyard",
    "adafruit-blinka",
    "adafruit-platformdetect",
    "gpiozero",
    "gpiod",
    "lgpio",
    "adafruit-lgpio",
    "rpi-ws281x",
    "adafruit-blinka-raspberry-pi5-neopixel",
    "pygame-ce",
)


def about(model: str | None, settings: BaseModel | None) -> dict[str, object]:
    return {
        "machine": {"model": model, "system": platform.platform(), "python": platform.python_version()},
        "versions": _versions(),
        "settings": settings.model_dump(mode="json", include=BUILD) if settings else None,
    }


def _versions() -> dict[str, str]:
    versions = {}
    for library in _LIBRARIES:
        with suppress(PackageNotFoundError):
            versions[library] = version(library)
    return versions
