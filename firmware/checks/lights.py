"""Trying the lights, and working out their settings from what the person sees."""

import json

from pydantic import ValidationError

from firmware.checks.findings import Finding, Part, failed, passed
from firmware.checks.rig import Question, Rig
from firmware.devices.settings import LightsSettings
from firmware.shared_types import Rgb
from firmware.show.palette import WHITE
from rules import Direction

_PRIMARIES: dict[str, Rgb] = {"red": (255, 0, 0), "green": (0, 255, 0), "blue": (0, 0, 255)}
_COLOR_CHOICES = {
    **{name: f"All {name}" for name in _PRIMARIES},
    "mixed": "Mixed, or some are dark",
    "dark": "All dark",
}
_AGAIN = "Try the lights again."


async def color_order(rig: Rig) -> Finding:
    lights = rig.settings.lights
    seen = {}
    for place, (name, color) in enumerate(_PRIMARIES.items(), start=1):
        rig.light(color, monitor=True, hinges=tuple(Direction))
        asked = "What color are the lights?"
        answer = await rig.ask(Question(f"{place} of 3. {asked}", _COLOR_CHOICES, name, as_typed=asked))
        if answer in ("mixed", "dark"):
            return _mixed(lights) if answer == "mixed" else _dark(lights)
        seen[name[0].upper()] = answer[0].upper()
    # Each byte lit the color that was seen, so that is the byte's true meaning.
    order = "".join(seen.get(channel, channel) for channel in lights.color_order)
    if order == lights.color_order:
        return passed(order)
    try:
        LightsSettings.model_validate({"color_order": order})
    except ValidationError:
        return failed(f"those answers make {order}, which no pixels take", _AGAIN, for_staff=_AGAIN)
    problem = f"the pixels take {order}, not {lights.color_order}"
    for_staff = f"On the Settings page, under Lock and wiring, set the lights' color order to {order}."
    return failed(problem, _set("color_order", order), for_staff=for_staff)


def _dark(lights: LightsSettings) -> Finding:
    cure = (
        f"Check 5 V and ground at the first pixel, and the data wire from GPIO {lights.pin} "
        "through the level shifter to its DIN, not its DOUT."
    )
    for_staff = "Look for a loose wire or plug at the first light, then switch the box off and on."
    return failed("the lights stay dark", cure, Part.LIGHTS, for_staff=for_staff)


def _mixed(lights: LightsSettings) -> Finding:
    has_white = "W" in lights.color_order
    cure = (
        "If the colors flicker, check the level shifter and the shared ground. If they are steady, "
        f"the pixels may have {'no' if has_white else 'a'} white LED. "
    )
    other = "GRB" if has_white else "GRBW"
    for_staff = (
        "Look for a loose wire just before the first light that is wrong. If the lights are new, "
        f"set their color order to {other} on the Settings page."
    )
    return failed("the colors are mixed", cure + _set("color_order", other), Part.LIGHTS, for_staff=for_staff)


async def monitor(rig: Rig) -> Finding:
    lights = rig.settings.lights
    rig.light(WHITE, monitor=True)
    if await rig.confirm("Is the whole monitor lit, and no hinge light?"):
        return passed(f"{lights.monitor_pixels} pixels")
    cure = (
        f"Under [lights], set `monitor_pixels` to the number that it has (now {lights.monitor_pixels}), and "
        f'`first` to "monitor" or "hinges", whichever the data wire reaches first (now "{lights.first}").'
    )
    return failed("the wrong pixels are lit", cure, Part.LIGHTS)


async def hinges(rig: Rig) -> Finding:
    order = rig.settings.lights.hinge_order
    places = {place: place.capitalize() for place in (*Direction, "none")}
    seen: list[str] = []
    for place, hinge in enumerate(order, start=1):
        rig.light(WHITE, hinges=[hinge])
        answer = await rig.ask(Question(f"Which hinge light is lit? ({place} of 8)", places, hinge))
        if answer == "none":
            cure = "Check its 5 V, its ground, and the data wire from the pixel before it."
            return failed(f"hinge light {place} along the data wire stays dark", cure)
        seen.append(answer)
    if tuple(seen) == order:
        return passed("all 8 are in their places")
    if len(set(seen)) < len(order):
        cure = f"If each hinge has several pixels, set `pixels_per_hinge` under [lights]. {_AGAIN}"
        return failed("one hinge light was named twice", cure)
    return failed("they are wired in another order", _set("hinge_order", seen))


def _set(key: str, value: object) -> str:
    return f"Put this under [lights] in the settings file:\n  {key} = {json.dumps(value)}"
