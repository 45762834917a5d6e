"""Trying the tilts, and calibrating the sensor."""

from collections.abc import Iterable
from functools import partial
from math import hypot

from firmware.checks.findings import Finding, Part, failed, failed_with, passed
from firmware.checks.rig import PATIENCE_SECONDS, Question, Rig, Step
from firmware.tilt.poses import SECONDS_TO_POSE, Learned, LyingFlat, Pose, StandingUp
from rules import Direction, TiltyardError

HOW_TO_TILT = "Tilting toward a hinge light turns the box's face that way: for up, the top edge dips away."
_SETTLE_SECONDS = 2.5
_LEVEL_SECONDS = 0.3
_TRIES = 3
_CALIBRATE = "Stop the service and run `sudo tiltyard calibrate`, which learns how the sensor sits."
_RESEAT = (
    "Push the tilt sensor's four wires home at both ends. If that is no help, switch the box off and on."
)


def steps(directions: Iterable[Direction]) -> list[Step]:
    return [Step(f"tilt {each}", Part.IMU, partial(_tilt, direction=each)) for each in directions]


async def calibrate(rig: Rig) -> Finding:
    try:
        flat = await _pose(rig, LyingFlat())
        rig.tilt.recalibrate(await _pose(rig, StandingUp(flat)))
    except TiltyardError as error:
        return _lost_sensor(rig) or failed("not calibrated", str(error), for_staff=str(error))
    return passed(str(rig.tilt.calibration.mounting))


async def _pose(rig: Rig, pose: Pose[Learned]) -> Learned:
    await rig.ask(Question(pose.request, {"done": "Done"}, "done"))
    rig.say("Keep it like that for a moment.")
    async for now in rig.waiting(SECONDS_TO_POSE):
        for learned in filter(None, map(pose.feed, rig.motion(now))):
            return learned
        if _lost_sensor(rig):
            break
    raise TiltyardError(pose.never_held)


async def _tilt(rig: Rig, direction: Direction) -> Finding:
    """Hands are not exact, so a miss gets another try."""
    tilt, entered = rig.tilt, None
    for _ in range(_TRIES):
        if entered:
            rig.say(f"That read as {entered}. Once more.")
        if not tilt.centered:
            await _center(rig)
        entered = await _next_tilt(rig, direction)
        if entered is direction:
            return passed("recognized")
        if lost := _lost_sensor(rig):
            return lost
        if entered is None and tilt.centered:
            cure = f"Tilt by more than {tilt.threshold:g}°, or raise tilt.sensitivity. {_CALIBRATE}"
            for_staff = (
                "Tilt further. If that is no help, calibrate, or raise the sensitivity on the Settings page."
            )
            return failed(f"no tilt in {PATIENCE_SECONDS} s", cure, Part.IMU, for_staff=for_staff)
    if entered:
        for_staff = "Calibrate, so that the box learns which way its sensor sits."
        return failed(f"it reads as {entered}", _CALIBRATE, Part.IMU, for_staff=for_staff)
    cure = "Reseat the sensor's wires, and stop any busy program."
    return failed("readings keep breaking off", cure, Part.IMU, for_staff=_RESEAT)


def _lost_sensor(rig: Rig) -> Finding | None:
    health = rig.devices.imu.health
    return None if health.ok else failed_with(health, Part.IMU, for_staff=_RESEAT)


async def _center(rig: Rig) -> None:
    rig.say("Hold the box still, as a player would.")
    async for now in rig.waiting(_SETTLE_SECONDS):
        _feed(rig, now)
    rig.tilt.center()


async def _next_tilt(rig: Rig, asked: Direction) -> Direction | None:
    rig.say(f"Tilt {asked}, and come back.")
    rig.expect_tilt(asked)
    entered = None
    async for now in rig.waiting():
        if (entered := _feed(rig, now)) or not (rig.tilt.centered and rig.devices.imu.health.ok):
            break
    rig.expect_tilt(None)
    if entered:
        await _come_back(rig)
    return entered


async def _come_back(rig: Rig) -> None:
    away_at = rig.now()
    async for now in rig.waiting():
        _feed(rig, now)
        if hypot(*rig.tilt.level) > rig.tilt.threshold / 2:
            away_at = now
        elif now - away_at > _LEVEL_SECONDS:
            return
    rig.tilt.release()


def _feed(rig: Rig, now: float) -> Direction | None:
    entered = [direction for sample in rig.motion(now) if (direction := rig.tilt.feed(sample))]
    return entered[0] if entered else None
