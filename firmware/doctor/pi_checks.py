"""Checks of the Pi itself. None of them claims a pin, so they are safe beside a running game."""

import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from firmware.checks.findings import Finding, Part, failed, failed_with, passed, skipped
from firmware.devices.device import failure
from firmware.devices.sound_card import SOUND_CARDS_FILE
from firmware.runtime.pi_power import UNDER_VOLTAGE, under_voltage

_INSTALL = "`sudo wiring/install.sh`"
_I2C, _SPI, _PIO = Path("/dev/i2c-1"), Path("/dev/spidev0.0"), Path("/dev/pio0")
_I2C_CLOCK = Path("/sys/bus/i2c/devices/i2c-1/of_node/clock-frequency")
_USUAL_I2C_KHZ, _FAST_I2C_KHZ = 100, 400
_LOG_IN_RAM, _LOG_ON_CARD = Path("/run/log/journal"), Path("/var/log/journal")
_UNLESS_CHOSEN = f"Unless you chose that, run {_INSTALL}, then reboot."
_ON_GPIO = (Part.LIGHTS, Part.SCREEN, Part.BUTTONS, Part.LOCK)
_PWM_PINS, _I2S_PINS = (12, 13, 18), (18, 21)
_I2S_CARDS = "simple-card|hifiberry|voicehat|max98357"


@dataclass(frozen=True)
class Pi:
    model: str
    parts: tuple[Part, ...]
    """Those that are being checked."""
    lights_pin: int
    pin_factory: Callable[[], Any]

    @property
    def series(self) -> str | None:
        """Of a model that Tiltyard runs on: "3", "4", "5" or "Zero 2"."""
        found = re.search(r"Pi (?:Compute Module |CM)?(Zero 2|[345])", self.model, re.IGNORECASE)
        return found[1] if found else None


def model(pi: Pi) -> Finding:
    if pi.series:
        return passed(pi.model)
    return failed(f"{pi.model} is not supported", "Use a Pi Zero 2 W, 3, 4 or 5.")


def privileges(pi: Pi) -> Finding:
    if sys.platform != "win32" and os.geteuid() == 0:
        return passed("root")
    refusals = [(why, part) for why, part in _refusals(pi) if part in pi.parts]
    if not refusals:
        return passed("not root, which these parts do not need")
    reasons, parts = zip(*refusals, strict=True)
    return failed("; ".join(dict.fromkeys(reasons)), "Run `sudo tiltyard doctor`.", *parts)


def _refusals(pi: Pi) -> Iterator[tuple[str, Part]]:
    if pi.series != "5":
        yield "before the Pi 5, the lights need root", Part.LIGHTS
    devices = {_I2C: (Part.IMU,), _SPI: (Part.SCREEN,), _PIO: (Part.LIGHTS,)}
    for device, parts in (devices | dict.fromkeys(_gpio_chips()[:1], _ON_GPIO)).items():
        if device.exists() and not os.access(device, os.R_OK | os.W_OK):
            yield from ((f"this user may not open {device}", part) for part in parts)


def _bus(device: Path, switch: str, part: Part) -> Finding:
    if device.exists():
        return passed(f"on, as {device}")
    cure = f"Run {_INSTALL} or `sudo raspi-config nonint {switch} 0`, then reboot."
    return failed(f"off: there is no {device}", cure, part)


def i2c_speed(_: Pi) -> Finding:
    try:
        khz = int.from_bytes(_I2C_CLOCK.read_bytes()) / 1000
    except OSError:
        return skipped("the kernel does not say")
    if khz < _USUAL_I2C_KHZ:
        cure = (
            f"Take the `baudrate` line for I2C out of /boot/firmware/config.txt, run {_INSTALL}, and reboot."
        )
        return failed(f"{khz:g} kHz is too slow to follow a tilt", cure)
    if khz < _FAST_I2C_KHZ:
        return passed(f"{khz:g} kHz, so tilts are felt a little late", _UNLESS_CHOSEN)
    return passed(f"{khz:g} kHz")


def core_clock(pi: Pi) -> Finding:
    if pi.series not in ("Zero 2", "3"):
        return skipped("it is held up only on a Zero 2 W or 3")
    config = _firmware_config()
    if not (busy := config.get("core_freq")):
        return skipped("vcgencmd does not say")
    if config.get("core_freq_min", 0) >= busy or config.get("force_turbo"):
        return passed(f"steady at {busy} MHz")
    return passed(f"{busy} MHz, but less when idle, which slows the screen and the sensor", _UNLESS_CHOSEN)


def _firmware_config() -> dict[str, int]:
    """The numbers that the firmware booted with, which config.txt may no longer hold."""
    try:
        told = subprocess.run(["vcgencmd", "get_config", "int"], capture_output=True, text=True, timeout=10)
    except (OSError, subprocess.TimeoutExpired):
        return {}
    return {name: int(value) for name, value in re.findall(r"(?m)^(\w+)=(\d+)$", told.stdout)}


def log(_: Pi) -> Finding:
    # RAM comes first: old files stay on the card after a change back to it.
    if any(_LOG_IN_RAM.glob("*/system.journal")):
        return passed("kept in RAM, so a restart loses the trace of a crash", _UNLESS_CHOSEN)
    if any(_LOG_ON_CARD.glob("*/system.journal")):
        return passed("kept on the card")
    return skipped("no journal was found")


def pio(pi: Pi) -> Finding:
    if pi.series != "5":
        return skipped("only a Pi 5 needs it")
    if _PIO.exists():
        return passed("there, for the lights")
    cure = "Run `sudo apt update && sudo apt full-upgrade` and `sudo rpi-eeprom-update -a`, then reboot."
    return failed("missing: the kernel or the firmware is too old to drive the lights", cure, Part.LIGHTS)


def audio_clash(pi: Pi) -> Finding:
    cards = SOUND_CARDS_FILE.read_text(errors="replace").lower() if SOUND_CARDS_FILE.exists() else ""
    if pi.series != "5" and pi.lights_pin in _PWM_PINS and "bcm2835 headphones" in cards:
        cure = (
            f"Run {_INSTALL}, then reboot. By hand: set `dtparam=audio=off` in /boot/firmware/config.txt, "
            "and blacklist snd_bcm2835."
        )
        return failed(f"analog audio is on, and will scramble the lights on GPIO {pi.lights_pin}", cure)
    if pi.lights_pin in _I2S_PINS and re.search(_I2S_CARDS, cards):
        cure = "Move the lights' data wire to GPIO 12, and set `pin = 12` under [lights]."
        return failed(f"the I2S amplifier and the lights both use GPIO {pi.lights_pin}", cure)
    return passed(f"no sound card shares GPIO {pi.lights_pin} with the lights")


def gpio_chip(pi: Pi) -> Finding:
    if not _gpio_chips():
        return failed("there is no /dev/gpiochip", "Boot Raspberry Pi OS with its own kernel.", *_ON_GPIO)
    try:
        return passed(f"/dev/gpiochip{pi.pin_factory().chip} drives the header")
    except Exception as error:
        return failed_with(failure("cannot be opened", error, f"Run {_INSTALL}."), Part.BUTTONS, Part.LOCK)


def _gpio_chips() -> list[Path]:
    return sorted(Path("/dev").glob("gpiochip*"))


def power(_: Pi) -> Finding:
    low = under_voltage()
    if low is None:
        return skipped("this kernel does not report under-voltage")
    return failed_with(UNDER_VOLTAGE) if low else passed("no under-voltage")


_CHECKS: dict[str, tuple[Callable[[Pi], Finding], tuple[Part, ...]]] = {
    "model": (model, tuple(Part)),
    "privileges": (privileges, tuple(Part)),
    "power": (power, tuple(Part)),
    "I2C": (lambda _: _bus(_I2C, "do_i2c", Part.IMU), (Part.IMU,)),
    "I2C speed": (i2c_speed, (Part.IMU,)),
    "SPI": (lambda _: _bus(_SPI, "do_spi", Part.SCREEN), (Part.SCREEN,)),
    "core clock": (core_clock, (Part.SCREEN, Part.IMU)),
    "/dev/pio0": (pio, (Part.LIGHTS,)),
    "audio clash": (audio_clash, (Part.LIGHTS, Part.SOUND)),
    "GPIO chip": (gpio_chip, _ON_GPIO),
    "log": (log, tuple(Part)),
}


def checks_for(parts: tuple[Part, ...]) -> dict[str, Callable[[Pi], Finding]]:
    return {name: check for name, (check, concerns) in _CHECKS.items() if set(concerns) & set(parts)}
