"""Trying the screen and the sound."""

from firmware.checks.findings import Finding, Part, failed, failed_with, passed
from firmware.checks.rig import YES_OR_NO, Question, Rig
from firmware.devices.settings import ScreenSettings

_TROUBLES = {
    "blank": "It is blank",
    "upside-down": "It is upside down",
    "negative": "It is black on white",
    "mirrored": "It is mirrored",
    "colors": "Its colors are wrong",
    "garbled": "It is garbled",
}
_WHAT_IS_WRONG = Question("What is wrong?", _TROUBLES, "blank", f"What is wrong: {', '.join(_TROUBLES)}?")
_HEARD = Question(
    "Do you hear the winning sound?",
    YES_OR_NO | {"again": "Play it again"},
    "yes",
    "Do you hear a fanfare: yes, no or again?",
)
_RESEAT = "Push the screen's wires home at both ends, then switch the box off and on."


async def card(rig: Rig) -> Finding:
    rig.show_card()
    if not rig.devices.screen.health.ok:
        return failed_with(rig.devices.screen.health, for_staff=_RESEAT)
    rig.expect_look(Part.SCREEN)
    rig.say(
        "Look for white words on black, an arrow that points up, bars of red, green and blue, and a white "
        "frame. Black words on white are a negative."
    )
    if await rig.confirm("Is the card like that?"):
        return passed("it looks right")
    trouble = await rig.ask(_WHAT_IS_WRONG)
    # Not everyone knows a negative for one: its colors are wrong too.
    if trouble == "colors" and not await rig.confirm("Is the background black?"):
        trouble = "negative"
    problem, cure, for_staff = _troubles(rig.settings.screen)[trouble]
    return failed(problem, cure, for_staff=for_staff)


def _troubles(screen: ScreenSettings) -> dict[str, tuple[str, str, str]]:
    """The problem, its cure, and its cure for staff."""
    driver = "ili9341" if screen.driver == "st7789" else "st7789"
    rotation, slower = 360 - screen.rotation, f"{max(1, screen.spi_mhz / 2):g}"
    other_driver = f'`driver = "{driver}"` under [screen]'
    on_the_page = "On the Settings page, under Lock and wiring, set the screen's {} to {}.".format
    return {
        "blank": (
            "the screen is blank",
            f"Check its power and backlight, MOSI to GPIO 10, SCLK to 11, CS to {screen.cs_pin} "
            f"and DC to {screen.dc_pin}.",
            _RESEAT,
        ),
        "upside-down": (
            "it is upside down",
            f"Set `rotation = {rotation}` under [screen].",
            on_the_page("rotation", rotation),
        ),
        "negative": (
            "it is a negative",
            f"Set `invert = {str(not screen.invert).lower()}` under [screen].",
            on_the_page("invert", "off" if screen.invert else "on"),
        ),
        "mirrored": (
            "it is mirrored",
            f"The panel has the other controller. Set {other_driver}.",
            on_the_page("driver", driver),
        ),
        "colors": (
            "its colors are wrong",
            f"The panel may have the other controller. Try {other_driver}.",
            on_the_page("driver", driver),
        ),
        "garbled": (
            "it is garbled",
            f"Shorten the wires, or set `spi_mhz = {slower}` under [screen].",
            f"{_RESEAT} If that is no help, lower its SPI speed to {slower} on the Settings page.",
        ),
    }


async def fanfare(rig: Rig) -> Finding:
    speaker, volume = rig.devices.speaker, rig.settings.sound.volume
    answer = "again"
    while answer == "again":
        rig.play("win")
        if not speaker.health.ok:
            for_staff = "Unplug the USB sound adapter, plug it in again, and wait five seconds."
            return failed_with(speaker.health, for_staff=for_staff)
        rig.expect_look(Part.SOUND)
        answer = await rig.ask(_HEARD)
    if answer == "yes":
        return passed("heard")
    cure = (
        f"Check the speaker's plug and power, the level in `alsamixer`, and sound.volume "
        f"(now {volume:g}). Or set sound.device to a name from `aplay -L`."
    )
    for_staff = "Check the speaker's plug and power, and turn up the volume on the Settings page."
    return failed("not heard", cure, for_staff=for_staff)
