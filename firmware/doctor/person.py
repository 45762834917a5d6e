"""Whoever holds the box: a person, or a stand-in that works the bench and tells what it received."""

import click
from PIL import Image

from firmware.checks.findings import Part
from firmware.doctor.terminal import Terminal
from firmware.shared_types import Button, Rgb
from hw_sim import Bench
from rules import Direction

_TILT_DEGREES, _TILT_SECONDS = 30, 0.25
_PREVIEW = (64, 48)


class Builder:
    """A person reads the terminal and sees the box, so there is nothing to do."""

    def press(self, button: Button) -> None: ...

    def let_go(self) -> None: ...

    def tilt(self, toward: Direction | None) -> None: ...

    def look_at(self, part: Part) -> None: ...


class SimulatedBuilder(Builder):
    def __init__(self, bench: Bench, terminal: Terminal) -> None:
        self._bench, self._terminal = bench, terminal
        self._heard = 0

    def press(self, button: Button) -> None:
        self.let_go()
        self._bench.press(button)

    def let_go(self) -> None:
        for button in self._bench.pressed:
            self._bench.release(button)

    def tilt(self, toward: Direction | None) -> None:
        self._bench.hand.tilt(toward or Direction.UP, _TILT_DEGREES if toward else 0, _TILT_SECONDS)

    def look_at(self, part: Part) -> None:
        match part:
            case Part.LIGHTS:
                self._look_at_lights()
            case Part.SCREEN:
                self._look_at_screen()
            case Part.SOUND:
                events, self._heard = self._bench.speaker.since(self._heard), self._bench.speaker.count
                played = ", ".join(f"a clip at volume {event.volume:g}" for event in events)
                self._terminal.say(f"The fake speaker played {played or 'nothing'}.")
            case Part.LOCK:
                self._terminal.say(f"The fake lock is {'on' if self._bench.lock_energized else 'off'}.")

    def _look_at_lights(self) -> None:
        pixels = self._bench.pixels
        lights = {"monitor": pixels.monitor, **pixels.hinges}
        lit = {name: color for name, color in lights.items() if any(color)}
        dots = {name: _dot(color) for name, color in lights.items()}
        names = "all" if lit == lights else ", ".join(lit) or "none"
        colors = " ".join(f"RGB {color}" for color in dict.fromkeys(lit.values()))
        self._terminal.draw(
            f"{dots['up-left']} {dots['up']} {dots['up-right']}\n"
            f"{dots['left']} {dots['monitor']} {dots['right']}   Fake lights lit: {names}. {colors}\n"
            f"{dots['down-left']} {dots['down']} {dots['down-right']}"
        )

    def _look_at_screen(self) -> None:
        panel = self._bench.panel
        if self._terminal.shows_color:
            self._terminal.draw(_in_blocks(panel.image().resize(_PREVIEW, Image.Resampling.BOX)))
        self._terminal.say(f"The fake panel has received {panel.bytes_received:,} bytes.")


def _dot(color: Rgb) -> str:
    if not any(color):
        return click.style("·", dim=True)
    red, green, blue = (255 * level // max(color) for level in color)
    return click.style("●", fg=(red, green, blue))


def _in_blocks(image: Image.Image) -> str:
    """Each character is two pixels, one above the other."""
    levels = image.tobytes()
    pixels = list(zip(levels[0::3], levels[1::3], levels[2::3], strict=True))
    rows = [pixels[start : start + image.width] for start in range(0, len(pixels), image.width)]
    return "\n".join(
        "".join(click.style("▀", fg=top, bg=bottom) for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[0::2], rows[1::2], strict=True)
    )
