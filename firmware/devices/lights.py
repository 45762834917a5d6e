"""The NeoPixel chain."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from firmware.devices.device import Device, failure
from firmware.devices.settings import LightsSettings
from firmware.devices.wires import Wires
from firmware.shared_types import HEALTHY, Rgb

MILLIAMPS_PER_CHANNEL = 20
RESEND_EVERY = 1.0
LAST_FRAME_SECONDS, SECONDS_PER_PIXEL = 0.01, 40e-6
_CURE = "Check lights.pin and that analog audio is off, then restart. `tiltyard doctor` checks both."


class Lights(Device):
    def __init__(self, wires: Wires, settings: LightsSettings) -> None:
        self.monitor_pixels = settings.monitor_pixels
        self._wires, self._settings = wires, settings
        self._hinge_at = [
            direction.number for direction in settings.hinge_order for _ in range(settings.pixels_per_hinge)
        ]
        self._wanted: tuple[tuple[Rgb, ...], tuple[Rgb, ...]] | None = None
        self._colors: list[Rgb] = [(0, 0, 0)] * settings.pixels
        """As the driver holds them."""
        self._resend_at: float | None = None
        self._strip: Any = None
        try:
            self._strip = self._open(wires)
        except Exception as error:
            self.health = failure("lights unavailable", error, _CURE)

    def show(self, monitor: Sequence[Rgb], hinges: Sequence[Rgb]) -> None:
        """Light the monitor's pixels, and the hinges clockwise from up."""
        wanted = tuple(monitor), tuple(hinges)
        if wanted != self._wanted:
            self._wanted, self._resend_at = wanted, None
            self._send(self._dimmed(self._along_the_chain(monitor, hinges)))

    def set_brightness(self, brightness: float) -> None:
        self._settings, self._wanted = self._settings.model_copy(update={"brightness": brightness}), None

    def tend(self, now: float) -> None:
        """Call several times a second. Noise can corrupt a frame, so one that stays is sent again."""
        if self._resend_at is None:
            self._resend_at = now + RESEND_EVERY
        elif now >= self._resend_at:
            self._resend_at = now + RESEND_EVERY
            self._send(self._colors)

    def close(self) -> None:
        strip, self._strip = self._strip, None
        if strip is not None:
            with suppress(Exception):
                strip.fill(0)
                strip.show()
                # A Pi 5 would let go of the pin with the black still queued.
                self._wires.pause(LAST_FRAME_SECONDS + len(self._colors) * SECONDS_PER_PIXEL)
            with suppress(Exception):
                strip.deinit()

    def _send(self, colors: list[Rgb]) -> None:
        if (strip := self._strip) is None:
            return
        try:
            for index, color in enumerate(colors):
                if color != self._colors[index]:  # The driver is slow over each pixel.
                    strip[index] = self._colors[index] = color
            strip.show()
        except Exception as error:
            self.health = failure("lights failed", error, _CURE)
        else:
            self.health = HEALTHY

    def _open(self, wires: Wires) -> object:
        pin = wires.pixel_pin(self._settings.pin)
        import neopixel

        count, order = self._settings.pixels, self._settings.color_order
        strip = neopixel.NeoPixel(pin, count, auto_write=False, pixel_order=order)
        # If this first write fails, a second or even deinit() crashes the process: the strip is dropped.
        strip.show()
        return strip

    def _along_the_chain(self, monitor: Sequence[Rgb], hinges: Sequence[Rgb]) -> list[Rgb]:
        wired = [hinges[number] for number in self._hinge_at]
        return [*monitor, *wired] if self._settings.first == "monitor" else [*wired, *monitor]

    def _dimmed(self, colors: list[Rgb]) -> list[Rgb]:
        """Scale all pixels alike, so that the current cap changes no hue."""
        full_milliamps = sum(map(sum, colors)) * MILLIAMPS_PER_CHANNEL / 255
        spare_milliamps = self._settings.max_milliamps - self._settings.idle_milliamps
        scale = self._settings.brightness
        if full_milliamps * scale > spare_milliamps:
            scale = spare_milliamps / full_milliamps
        dimmed = {rgb: (int(rgb[0] * scale), int(rgb[1] * scale), int(rgb[2] * scale)) for rgb in set(colors)}
        return [dimmed[color] for color in colors]
