"""When the opening check has the box: who may begin it, what ends it, and what is kept of it."""

import logging
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from firmware.checks.findings import Status
from firmware.checks.record import CheckRecord
from firmware.devices import Devices, Hardware
from firmware.game.commands import NotNowError
from firmware.game.state import LONG_AGO, Game
from firmware.party.state import PropState
from firmware.runtime.persistence import Persistence
from firmware.shared_types import ButtonEvent, MotionSample
from firmware.tilt import Tilt
from rules import TiltyardError

if TYPE_CHECKING:
    from firmware.checks.staff_walk import StaffWalk

RECORD = "opening check"
SECONDS_BETWEEN_TAPS = 0.25
"""A tap may change the lights, which must not flash more than three times a second."""
UNSEEN_SECONDS = 15.0
"""Long enough to reload the page."""
IDLE_SECONDS = 180.0
_FAULT = "The last check stopped through a fault in Tiltyard. The log has the details."
log = logging.getLogger(__name__)


class _Tap(NamedTuple):
    action: str
    turn: int | None
    date: str
    done: Future[None]


class OpeningCheck:
    """The game's thread runs it. Others only `submit`, set `seen`, and read `status`."""

    def __init__(self, devices: Devices, tilt: Tilt, persistence: Persistence) -> None:
        self.walk: StaffWalk | None = None
        self.taps: deque[_Tap] = deque()
        self.seen = False
        """An open page keeps setting it."""
        self._devices, self._tilt, self._persistence = devices, tilt, persistence
        self._record = persistence.store.load(RECORD, CheckRecord.from_record) or CheckRecord()
        self._turn, self._words = 0, tuple[str, ...]()
        self._date = self._ended = ""
        self._tapped_at = self._seen_at = self._moved_at = LONG_AGO
        self._publish()

    @staticmethod
    def refusal(state: PropState) -> str:
        """Why no check can begin now, if that is so."""
        if state.party and state.party.on_box is not None:
            return "A party has the box. End the party first."
        return "A game is in play. Wait for its end, or reset the box." if state.game.in_play else ""

    def submit(self, action: str, turn: int | None, date: str) -> Future[None]:
        """`begin`, `stop`, or one of the walk's actions with the `turn` in which it was offered."""
        import_module("firmware.checks.staff_walk")  # At first use, and not on the game's thread.
        self.taps.append(tap := _Tap(action, turn, date, Future()))
        return tap.done

    def step(
        self,
        state: PropState,
        settings: Hardware,
        presses: Sequence[ButtonEvent],
        samples: Sequence[MotionSample],
        now: float,
    ) -> None:
        due = self.taps and now - self._tapped_at >= SECONDS_BETWEEN_TAPS
        tap = self.taps.popleft() if due else None
        tap = tap if tap and tap.done.set_running_or_notify_cancel() else None
        refusal = None
        try:
            if self.walk:
                self.walk.sense(presses, samples, now)
            if tap:
                self._obey(tap, state, settings, now)
        except TiltyardError as error:
            refusal = error
        except Exception:
            log.exception("The opening check failed")
            self._end(_FAULT)
            refusal = TiltyardError(_FAULT)
        if self.walk:
            self._watch(self.walk, now)
        if tap and refusal:
            tap.done.set_exception(refusal)
        elif tap:
            tap.done.set_result(None)

    def follow(self, before: PropState, after: PropState) -> None:
        """The game comes first."""
        if not self.walk:
            if self._record.left_open and _compartment_was_seen_to(before.game, after.game):
                self._keep(replace(self._record, left_open=False))
                self._publish()
        elif after.game is not before.game or self.refusal(after):
            self._end("The last check was stopped, because the box was wanted for a game.")

    def _obey(self, tap: _Tap, state: PropState, settings: Hardware, now: float) -> None:
        if tap.action == "stop":
            self._end("The last check was stopped before its end." if self.walk and self.walk.step else "")
        elif tap.action == "begin":
            if refusal := self.refusal(state):
                raise NotNowError(refusal)
            from firmware.checks.staff_walk import StaffWalk

            if not self.walk:  # A second page joins the first.
                self._date, self._ended = tap.date, ""
                self.walk = StaffWalk(
                    settings, self._devices, self._tilt, state.game.released, self._turn, now
                )
        elif not self.walk:
            raise NotNowError("No check is under way. Begin it again.")
        elif tap.turn != self.walk.turn:
            raise NotNowError("The check had moved on, so that tap did nothing.")
        else:
            self.walk.obey(tap.action)
        self._tapped_at = self._seen_at = now

    def _watch(self, walk: "StaffWalk", now: float) -> None:
        if self.seen:
            self.seen, self._seen_at = False, now
        if (walk.turn, walk.words) != (self._turn, self._words):
            self._turn, self._words, self._moved_at = walk.turn, walk.words, now
            self._keep_results(walk, not walk.step)
            self._publish()
        if now - self._seen_at > UNSEEN_SECONDS:
            self._end("The last check stopped by itself, because its page was closed." if walk.step else "")
        elif now - self._moved_at > IDLE_SECONDS:
            self._end("The last check stopped by itself, because nobody answered." if walk.step else "")

    def _end(self, why: str) -> None:
        if walk := self.walk:
            walk.abandon()
            self._tilt.release()
            self._keep_results(walk, any(result.status is Status.FAILED for result in walk.results()))
            self.walk, self._turn, self._ended = None, walk.turn, why
            self._publish()

    def _keep_results(self, walk: "StaffWalk", worth_keeping: bool) -> None:
        record = self._record.after(walk.results(), self._date) if worth_keeping else self._record
        self._keep(record if walk.left_open is None else replace(record, left_open=walk.left_open))

    def _keep(self, record: CheckRecord) -> None:
        if record != self._record:
            self._record = record
            self._persistence.save(RECORD, record.to_record())

    def _publish(self) -> None:
        walk = self.walk and self.walk.for_page()
        self.status = {"walk": walk, "ended": self._ended, "last": self._record.for_page()}


def _compartment_was_seen_to(before: Game, after: Game) -> bool:
    """Someone has reset the box, or the game has opened the lock. Nobody is there for an automatic reset."""
    if after.deal.number == before.deal.number:
        return after.released and not before.released
    return not before.resets_itself_by(after.phase_at)
