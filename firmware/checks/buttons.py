"""Trying the buttons."""

from functools import partial

from firmware.checks.findings import Finding, Part, failed, passed
from firmware.checks.rig import PATIENCE_SECONDS, Rig, Step
from firmware.devices.settings import ButtonSettings
from firmware.shared_types import Button

_OPTIONAL = (Button.LEFT, Button.RIGHT, Button.RESET)
_LET_GO_SECONDS = 10


def steps(settings: ButtonSettings) -> list[Step]:
    return [
        Step(f"{each.upper()} button", Part.BUTTONS, partial(_button, button=each)) for each in settings.pins
    ]


async def _button(rig: Rig, button: Button) -> Finding:
    pins, name = rig.settings.buttons.pins, button.upper()
    rig.say(f"Press {name}, and let go.")
    rig.expect_press(button)
    match await _next_press(rig):
        case []:
            cure = f"Check that one of its wires goes to GPIO {pins[button]} and the other to ground."
            for_staff = "If you did press it, see that it springs back, and that both of its wires are on."
            if button in _OPTIONAL:
                cure += f' If it is not fitted, set `{button} = "none"` under [buttons].'
                for_staff += ' If the box has no such button, set its pin to "none" on the Settings page.'
            return failed(f"no press in {PATIENCE_SECONDS} s", cure, for_staff=for_staff)
        case [pressed] if pressed in rig.devices.buttons.held:
            cure = f"Free {pressed.upper()}, so that it springs back."
            return failed(f"{pressed.upper()} stays down", cure, for_staff=cure)
        case [pressed] if pressed is button:
            return passed(f"GPIO {pins[button]}")
        case [other]:
            swapped = f"{name} and {other.upper()} wires may be swapped"
            cure = (
                f"The {swapped}. Move {name}'s wire to "
                f"GPIO {pins[button]}, or set `{button} = {pins[other]}` under [buttons]."
            )
            for_staff = (
                f"The box felt {other.upper()}. If you did press {name}, the {swapped}. Swap them back, "
                "or swap their pins on the Settings page."
            )
            problem = f"it is on GPIO {pins[other]}, which is set for {other.upper()}"
            return failed(problem, cure, for_staff=for_staff)
        case several:
            names = " and ".join(f"{each.upper()} (GPIO {pins[each]})" for each in several)
            for_staff = f"Press {name} by itself. If this happens again, look for bare wires that touch."
            cure = "Look for a short between their wires."
            return failed(f"{names} went down together", cure, for_staff=for_staff)


async def _next_press(rig: Rig) -> list[Button]:
    """The buttons that go down, from the first until all of them are up again, or should be."""
    pressed: dict[Button, None] = {}
    async for now in rig.waiting():
        if pressed := _going_down(rig, now):
            break
    else:
        return []
    rig.expect_press(None)
    async for now in rig.waiting(_LET_GO_SECONDS):
        pressed |= _going_down(rig, now)
        if rig.devices.buttons.held.isdisjoint(pressed):
            break
    return list(pressed)


def _going_down(rig: Rig, now: float) -> dict[Button, None]:
    return {event.button: None for event in rig.presses(now) if event.down}
