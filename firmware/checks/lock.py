"""Trying the lock. Whoever takes these steps puts it back afterwards, however they end."""

from firmware.checks.findings import Finding, Part, failed, failed_with, passed
from firmware.checks.rig import Rig
from firmware.devices.lock import REST_PER_PULSE

WARNING = "This powers the lock. Keep fingers clear, and have the compartment's key at hand."


async def work(rig: Rig) -> Finding:
    return await (_maglock if rig.settings.lock.kind == "maglock" else _latch)(rig)


async def shut(rig: Rig) -> Finding:
    if await rig.confirm("Shut the compartment, and give it a pull. Does it stay shut?"):
        return passed("it stays shut")
    cure = "Clear whatever is in the door's way, and see that the two halves of the lock meet squarely."
    return failed("it does not stay shut", cure, for_staff=cure)


async def _maglock(rig: Rig) -> Finding:
    rig.lock.hold(True, rig.now())
    rig.expect_look(Part.LOCK)
    holds = await rig.confirm("The maglock is powered. Does it hold?")
    rig.lock.hold(False, rig.now())
    rig.expect_look(Part.LOCK)
    if await rig.confirm("Now it is off. Does it open?"):
        return passed("it holds, and lets go") if holds else _dead(rig, "it does not hold")
    cure = "Cut the lock's power. Its driver must be active high: on a relay, use the COM and NO terminals."
    for_staff = "Unplug the lock's power supply. If it then opens, its relay is stuck or wrongly wired."
    return failed("it does not let go", cure, for_staff=for_staff)


async def _latch(rig: Rig) -> Finding:
    rig.lock.pulse(rig.now())
    rig.expect_look(Part.LOCK)
    # After another pulse, this one waits for the coil to rest.
    async for now in rig.waiting((REST_PER_PULSE + 1) * rig.settings.lock.pulse_seconds + 0.1):
        rig.lock.hold(False, now)
        if not rig.lock.pulsing:
            break
    rig.expect_look(Part.LOCK)
    if await rig.confirm("Did the latch spring open?"):
        return passed("it opens")
    return _dead(rig, "it does not open")


def _dead(rig: Rig, problem: str) -> Finding:
    cure = (
        "Check the lock's own supply, that its ground joins the Pi's, "
        f"and the wire from GPIO {rig.settings.lock.pin} to its driver."
    )
    for_staff = (
        "See that the lock's own power supply is plugged in and on, and that none of its wires is loose."
    )
    if rig.lock.health.ok:
        return failed(problem, cure, for_staff=for_staff)
    return failed_with(
        rig.lock.health, for_staff="Check the lock's pin on the Settings page, and restart the box."
    )
