"""The walk for staff: a page asks the questions, and the game's thread moves it on without ever waiting."""

import types
from collections.abc import AsyncIterator, Generator, Sequence

from firmware.checks import lock, steps, tilts
from firmware.checks.findings import Finding, Part, Status, skipped
from firmware.checks.record import Result, title_of
from firmware.checks.rig import PATIENCE_SECONDS, Pixels, Question, Rig, Step, Taking
from firmware.devices import Devices, Hardware
from firmware.shared_types import Button, ButtonEvent, MotionSample
from firmware.show.lights import ASKED
from firmware.show.palette import BLACK
from firmware.show.scene import Scene
from firmware.show.screens.checking import CheckStep, CheckTilt, ScreenCard
from firmware.show.screens.tilting import marble_steps
from firmware.tilt import Tilt
from rules import Direction, InputError
from rules.errors import advice, quoted

_SKIPPED = skipped("you skipped it")
_CONSENT = Question("Is the compartment shut, and are fingers clear?", {"yes": "Work the lock"}, "yes")


class StaffWalk(Rig):
    """It is taking a step, has stopped at one that failed or, with no `step`, has reached its end."""

    def __init__(
        self, settings: Hardware, devices: Devices, tilt: Tilt, released: bool, turn: int, now: float
    ) -> None:
        super().__init__(settings, devices, devices.lock, tilt)
        self.turn = turn
        """Goes up whenever the page's buttons change their meaning."""
        self.step: Step | None = None
        self.has_lock = False
        """Whether a step is driving the lock, so that the game must leave it be."""
        self.left_open: bool | None = None
        """None until the walk has had to do with the compartment."""
        self.words: tuple[str, ...] = ()
        self.sounds: tuple[str, ...] = ()
        self._steps = steps.for_staff(settings, released)
        self._findings: dict[Step, Finding] = {}
        self._taking: Taking | None = None
        self._question: Question | None = None
        self._answer, self._words_are_old, self._card = "", False, False
        self._toward: Direction | None = None
        self._now = now
        self._presses: Sequence[ButtonEvent] = ()
        self._samples: Sequence[MotionSample] = ()
        self._go_on()

    def sense(self, presses: Sequence[ButtonEvent], samples: Sequence[MotionSample], now: float) -> None:
        self._presses, self._samples, self._now = presses, samples, now
        if self._taking and not self._question:
            self._resume(self._taking)

    def obey(self, action: str) -> None:
        """One of the `actions`."""
        if action not in (offered := self._actions()):
            raise InputError(f"The check cannot {quoted(action)} now. {advice(action, offered)}")
        verb, _, what = action.partition(" ")
        self.tilt.release()  # The box may have been put down, to tap the page.
        if verb == "answer" and self._taking:
            self._answer = what
            self._resume(self._taking)
        elif verb == "retry":
            self._begin(next(step for step in (*self._steps, steps.CALIBRATION) if step.name == what))
        elif verb == "calibrate":
            self._begin(steps.CALIBRATION)
        else:
            # Skipping a second try does not make the first one's fault go away.
            if self.step and self._status(self.step) is not Status.FAILED:
                self._findings[self.step] = _SKIPPED
            self._go_on()

    def abandon(self) -> None:
        if self._taking:
            self._taking.close()
        if self.has_lock and self.lock.pulsing:
            self.lock.hold(True, self._now)  # Drops a pulse that is still waiting for the coil to rest.
        self._taking = self._question = self._toward = None
        self.has_lock = self._card = False

    def results(self) -> tuple[Result, ...]:
        return tuple(map(self._result, self._steps))

    def for_page(self) -> dict[str, object]:
        step, question = self.step, self._question
        tilting = step and step.part is Part.IMU and step is not steps.CALIBRATION and self._taking
        return {
            "turn": self.turn,
            "step": step and self._result(step).for_page() | {"part": step.part},
            "taking": bool(self._taking),
            "words": self.words,
            "tip": tilts.HOW_TO_TILT if tilting else "",
            "card": self._card,
            "question": question and {"text": question.text, "choices": question.choices},
            "actions": self._actions(),
            "results": [self._result(each).for_page() | {"part": each.part} for each in self._steps],
        }

    def scene(self) -> Scene:
        if self._card:
            return Scene(ScreenCard())
        if self._toward:
            return Scene(CheckTilt(self._toward), marble=marble_steps(*self.tilt.level, self.tilt.threshold))
        if not self.step:
            return Scene(CheckStep("Done", "Tap Finish on the page, to give the box back to the game."))
        if not self._taking:
            return Scene(CheckStep(title_of(self.step.name), "Something is wrong. The page says what to do."))
        words = "Answer on the page." if self._question else " ".join(self.words)
        return Scene(CheckStep(title_of(self.step.name), words))

    def _actions(self) -> list[str]:
        step = self.step
        calibrate = ["calibrate"] * (not step or (step.part is Part.IMU and step is not steps.CALIBRATION))
        if not step:
            return [*(f"retry {each.name}" for each in self._steps), *calibrate]
        if not self._taking:
            return [f"retry {step.name}", *calibrate, "next"]
        answers = self._question.choices if self._question else ()
        return [*(f"answer {choice}" for choice in answers), f"retry {step.name}", *calibrate, "skip"]

    def _status(self, step: Step) -> Status:
        return self._findings.get(step, _SKIPPED).status

    def _result(self, step: Step) -> Result:
        found = self._findings.get(step, _SKIPPED)
        problem = (found.detail, found.for_staff) if found.status is Status.FAILED else ()
        return Result(step.name, found.status, *problem)

    def _go_on(self) -> None:
        self._findings.pop(steps.CALIBRATION, None)
        blocked = {part for finding in self._findings.values() for part in finding.blocks}
        to_do = (step for step in self._steps if step not in self._findings and step.part not in blocked)
        self._begin(next(to_do, None))

    def _begin(self, step: Step | None) -> None:
        self._leave()
        self.step = step
        if step:
            self._taking = self._take(step)
            self._resume(self._taking)

    def _leave(self) -> None:
        self.abandon()
        self.light(BLACK)
        self.turn, self.words = self.turn + 1, ()

    def _resume(self, taking: Taking) -> None:
        try:
            taking.send(None)
        except StopIteration as done:
            if done.value.status is Status.FAILED:
                self._leave()
            else:
                self._go_on()

    async def _take(self, step: Step) -> Finding:
        if step.take is lock.work:
            self.say(lock.WARNING)
            await self.ask(_CONSENT)
            self.has_lock, self.left_open = True, steps.SHUT in self._steps
            self._findings.pop(steps.SHUT, None)
        finding = await step.take(self)
        if step is steps.SHUT and finding.status is Status.OK:
            self.left_open = False
        if step is steps.CALIBRATION and finding.status is Status.OK:
            self._findings = {each: found for each, found in self._findings.items() if each.part != step.part}
        self._findings[step] = finding
        return finding

    @types.coroutine
    def _pause(self) -> Generator[None, None, None]:
        yield
        self._words_are_old = True

    # The rig

    def say(self, text: str) -> None:
        """All that is said between two waits is shown together."""
        self.words = (text,) if self._words_are_old else (*self.words, text)
        self._words_are_old = False

    async def ask(self, question: Question) -> str:
        self._question, self.turn = question, self.turn + 1
        await self._pause()
        self._question, self.turn, self.words = None, self.turn + 1, ()
        return self._answer

    async def waiting(self, seconds: float = PATIENCE_SECONDS) -> AsyncIterator[float]:
        until = self._now + seconds
        while self._now < until:
            await self._pause()
            yield self._now

    def now(self) -> float:
        return self._now

    def presses(self, now: float) -> Sequence[ButtonEvent]:
        return self._presses

    def motion(self, now: float) -> Sequence[MotionSample]:
        return self._samples

    def show_lights(self, monitor: Pixels, hinges: Pixels) -> None:
        self.lights = monitor, hinges

    def show_card(self) -> None:
        self._card = True

    def play(self, clip: str) -> None:
        self.sounds += (clip,)

    def expect_press(self, button: Button | None) -> None:
        if button is None:
            self.say("Now let go.")

    def expect_tilt(self, toward: Direction | None) -> None:
        if toward:
            self._toward = toward
            self.light(ASKED, hinges=[toward])
