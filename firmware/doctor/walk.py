"""The walk-through in a terminal: one part after another, and any step can be skipped."""

from collections.abc import AsyncIterator

from firmware.checks import lock, steps, tilts
from firmware.checks.findings import Finding, Part, skipped
from firmware.checks.rig import PATIENCE_SECONDS, YES_OR_NO, Pixels, Question, Rig, Step
from firmware.doctor.box_under_test import BoxUnderTest
from firmware.doctor.findings import Checklist
from firmware.doctor.terminal import SkipError
from firmware.shared_types import Button, ButtonEvent, MotionSample
from firmware.show.palette import BLACK
from firmware.show.screens.checking import screen_card
from firmware.show.sounds import sound_clips
from firmware.tilt import Tilt
from rules import Direction

_HOW_TO_TYPE = {
    steps.COLORS: "Type the color that you see: red, green, blue, mixed or dark.",
    steps.HINGES: "Face the box. Type where the light is: u, ur, r, dr, d, dl, l, ul or none.",
}


def walk(box: BoxUnderTest, parts: tuple[Part, ...], checklist: Checklist) -> None:
    rig, plan = _TerminalRig(box), steps.for_a_builder(box.settings)
    fitted = {step.part for step in plan}
    ready = [part for part in parts if part in fitted and not checklist.blocker(part)]
    if ready:
        box.terminal.heading("Walk-through")
        box.terminal.say("Enter takes the answer in brackets, s skips a step, and q quits.")
    for number, part in enumerate(ready, start=1):
        try:
            if box.terminal.ended:
                raise SkipError(box.terminal.ended)
            box.terminal.heading(f"{part.label.capitalize()} ({number} of {len(ready)})")
            if not _agreed(box, part):
                raise SkipError("you skipped it")
        except SkipError as why:
            checklist.note(f"{part.label} walk", skipped(str(why)))
            continue
        _introduce(box, part)
        try:
            for step in (step for step in plan if step.part is part):
                checklist.note(step.name, rig.take(step))
                if box.terminal.ended or checklist.blocker(part):
                    break
        finally:
            rig.switch_off(part)


def _agreed(box: BoxUnderTest, part: Part) -> bool:
    if part is not Part.LOCK:
        return box.terminal.confirm(f"Try the {part.label} now?")
    box.terminal.say(lock.WARNING)
    return box.terminal.confirm("Work the lock now?", default=False)


def _introduce(box: BoxUnderTest, part: Part) -> None:
    if part is Part.BUTTONS:
        box.terminal.say("Press each button as it is named. Enter skips one that is not fitted.")
    elif part is Part.IMU:
        mounting = f"The sensor is taken to have {box.calibration.mounting}."
        box.terminal.say(f"{tilts.HOW_TO_TILT} {mounting} Enter skips a tilt.")


class _TerminalRig(Rig):
    """It has the parts to itself, and blocks while it waits."""

    def __init__(self, box: BoxUnderTest) -> None:
        super().__init__(box.settings, box.devices, box.lock, Tilt(box.settings.tilt, box.calibration))
        self._box, self._terminal, self._builder = box, box.terminal, box.builder

    def take(self, step: Step) -> Finding:
        if step in _HOW_TO_TYPE:
            self.say(_HOW_TO_TYPE[step])
        taking = step.take(self)
        try:
            while True:
                taking.send(None)
        except StopIteration as done:
            finding: Finding = done.value
            return finding
        except SkipError as why:
            return skipped(str(why))

    def switch_off(self, part: Part) -> None:
        if part is Part.LIGHTS:
            self.devices.lights.show([BLACK] * self.settings.lights.monitor_pixels, [BLACK] * len(Direction))
        elif part is Part.LOCK:
            self.lock.hold(False, self.now())

    def say(self, text: str) -> None:
        self._terminal.say(text)

    async def ask(self, question: Question) -> str:
        if question.choices == YES_OR_NO:
            return "yes" if self._terminal.confirm(question.text) else "no"
        return self._terminal.choose(question.as_typed or question.text, [*question.choices], question.usual)

    async def waiting(self, seconds: float = PATIENCE_SECONDS) -> AsyncIterator[float]:
        for now in self._box.ticks(seconds):
            if not self.lock.pulsing:
                self._terminal.skip_if_asked()
            yield now

    def now(self) -> float:
        return self._box.now()

    def presses(self, now: float) -> list[ButtonEvent]:
        return self.devices.buttons.poll(now)

    def motion(self, now: float) -> list[MotionSample]:
        return [sample] if (sample := self.devices.imu.read(now)) else []

    def show_lights(self, monitor: Pixels, hinges: Pixels) -> None:
        self.devices.lights.show(monitor, hinges)
        self._builder.look_at(Part.LIGHTS)

    def show_card(self) -> None:
        self.devices.screen.show(screen_card(), self.now())

    def play(self, clip: str) -> None:
        self.devices.speaker.load(
            sound_clips({})
        )  # It opens the card afresh, whose plug may have been tried.
        self.devices.speaker.play(clip)

    def expect_press(self, button: Button | None) -> None:
        if button:
            self._builder.press(button)
        else:
            self._builder.let_go()

    def expect_tilt(self, toward: Direction | None) -> None:
        self._builder.tilt(toward)

    def expect_look(self, part: Part) -> None:
        self._builder.look_at(part)
