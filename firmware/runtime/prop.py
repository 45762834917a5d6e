"""The prop: one step reads the inputs, advances the game and writes the outputs."""

import logging
import secrets
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

from firmware.campaign import progress
from firmware.devices import Devices
from firmware.game.commands import Command, SetLanguage
from firmware.game.cues import Cue, CueKind, cues_between
from firmware.game.dealer import Dealer
from firmware.game.machine import CenterLost, Thawed, Tick
from firmware.game.state import LONG_AGO, Game
from firmware.party.machine import Event, advance, would_act
from firmware.puzzles import PUZZLES
from firmware.runtime.box import Box, Input
from firmware.runtime.box_language import BoxLanguage, is_behind_the_setting, with_known_language
from firmware.runtime.dealing import BackgroundDealer
from firmware.runtime.inputs import Inputs
from firmware.runtime.opening_check import OpeningCheck
from firmware.runtime.outputs import WiredOutputs
from firmware.runtime.party_notice import notice
from firmware.runtime.persistence import Persistence
from firmware.runtime.phones import Phones
from firmware.runtime.restore import forget_last_settings, restore
from firmware.runtime.save_then_tell import News, Outbox
from firmware.settings.model import Settings
from firmware.shared_types import ButtonEvent, Health
from firmware.show.lights import is_calm, next_frame_at
from firmware.show.room_look import STANDARD_LOOK
from firmware.show.view import Reach, View
from firmware.store import Store
from firmware.tilt import Calibration, Tilt
from rules import InputError, TiltyardError
from rules.language import Language, current_language, speaking

POLL_SECONDS = 1 / 156
"""A contact may bounce for 5 ms and hide from one poll. The next still answers it within 12 ms."""
RESTING_POLL_SECONDS = 1 / 60
"""While no button can answer, no press is in a hurry. The shortest tap lasts twice as long as this."""
SHORTEST_PAUSE_SECONDS = 0.0001
"""Rounding can leave a deadline a hair ahead of the step that was meant to land on it."""
_TICK = Tick()
log = logging.getLogger(__name__)
Check = Callable[[Game], None]
"""Looks at the game just before a command is obeyed, and may refuse it with `NotNowError`."""


class Prop:
    """One thread calls `step`. Others only `submit`, `announce`, and read what is public.

    The box's own lights, screen and sound follow the game at once. All else follows its commit.
    """

    def __init__(
        self, settings: Settings, inputs: Inputs, devices: Devices, store: Store, seed: int | None, now: float
    ) -> None:
        self.settings = self._applied = settings
        """The one copy, which any thread may replace. The dealer, the show and the pages read it afresh."""
        self.reach: Reach | None = None
        """How to reach the box, for its screen. Any thread may set it."""
        self.room = STANDARD_LOOK
        """The owner's own pictures and words. Any thread may replace it."""
        self.listeners: list[Callable[[View, tuple[Cue, ...]], None]] = []
        """Called on the game's thread once each change to the game is saved, so they must not block."""
        self._other_health: dict[str, Callable[[], Health]] = {}
        self.inputs, self._devices = inputs, devices
        self._types = {name: kind.state for name, kind in PUZZLES.items()}
        self._looks = {name: kind.look for name, kind in PUZZLES.items()}
        self._seed, self._seed_is_secret = secrets.randbits(63) if seed is None else seed, seed is None
        self._dealer_for: Settings | None = None
        self._commands: deque[tuple[Command, Check | None, Future[None], Language]] = deque()
        self._cues: tuple[Cue, ...] = ()
        self._obeyed: tuple[Future[None], ...] = ()
        self._frozen_for, self._notice = 0.0, ("", LONG_AGO)
        self.persistence = Persistence(store)
        self.outbox = Outbox(self.persistence)
        self.outputs = WiredOutputs(devices, self._looks)
        self.phones = Phones()
        self.dealing = BackgroundDealer(self._looks, self.submit)
        helpers = (self.outputs, self.phones, self.persistence, self.dealing)
        self.workers = (*inputs.workers, *(helper.worker for helper in helpers))
        self.state = self._state = self._queued = restore(settings, self._dealer, self.persistence, seed, now)
        self._language = BoxLanguage(self._game.settings.language, devices.spawn)
        self.dealing.follow(self._state, self._dealer)
        self.campaign = self._campaign = store.load("campaign", progress.from_record) or progress.Progress()
        self._calibration = store.load("calibration", Calibration.from_record) or Calibration()
        self._box = Box(self._game, Tilt(settings.tilt, self._calibration), self.outputs)
        self.opening_check = OpeningCheck(devices, self._box.tilt, self.persistence)
        self._live = self._view(now)
        self._told = self._live, now
        self._poll_seconds, self._frame_at, self._deadline = POLL_SECONDS, now, now

    @property
    def view(self) -> View:
        """The saved game, at the time of the last poll. Only a reader pays for setting that time."""
        view, now = self._told
        return view if now == view.now else replace(view, now=now)

    @property
    def _game(self) -> Game:
        return self._state.game

    @property
    def _dealer(self) -> Dealer:
        if self._dealer_for is not (settings := self.settings):
            self._last_dealer = Dealer(
                self._types,
                self._seed,
                settings.game,
                settings.puzzle.fixed,
                settings.has_lock,
                own_seeds=self._seed_is_secret,
            )
            self._dealer_for = settings
        return self._last_dealer

    def would_act(self, command: Command) -> bool:
        return would_act(self.state, command, self.view.now, self._dealer)

    def submit(self, command: Command, check: Check | None = None) -> Future[None]:
        """Done once the command has taken effect and been saved. It fails with `NotNowError`.

        A refusal is in the caller's language.
        """
        done: Future[None] = Future()
        try:
            self._commands.append((with_known_language(command), check, done, current_language()))
        except InputError as refusal:
            done.set_exception(refusal)
        return done

    def announce(self, notice: str, seconds: float) -> None:
        self._notice = (notice, self._live.now + seconds)

    def thaw(self, frozen_for: float) -> None:
        """Before a step: the program has stood still for so many seconds, which must cost players nothing."""
        self._frozen_for = frozen_for

    def step(self, now: float) -> float:
        """Returns when the next is due. Most steps find nothing new, and cost no more than a poll."""
        presses, listening = self.inputs.presses(now), self._box.listened_to
        due = presses or now >= self._frame_at or self._commands or self.phones.have_news or self._frozen_for
        if self.opening_check.walk or self.opening_check.taps:
            due = self._step_check(presses, now) or due
        if (due or listening) and not self.opening_check.walk:
            self._sense([*self.inputs.motion(listening), *presses], now)
        changed = self._state is not self._queued or self.outbox.has_news(now)
        if due or changed or self._devices.lock.pulse_must_end(now):
            self._play(now)
            self._save(now)
            self.tell(now)
            self._show()
        elif not self.outbox:
            self._told = self._live, now
        return min(now + self._poll_seconds, self._deadline)

    def tell(self, now: float) -> None:
        """Pass on whatever has been saved since the last step."""
        for news in self.outbox.release(now):
            changed = news.view.game is not self.view.game
            self._told = replace(news.view, health=self._health(now)), news.view.now
            self.state, self.campaign = news.state, news.campaign
            self._drive_lock(news.cues, now)
            if changed:
                self._call_listeners(news.cues)
            for done in news.obeyed:
                done.set_result(None)
        if not self.outbox:
            self._told = self._live, self._live.now
        self._drive_lock((), now)

    def save_clock(self, now: float) -> None:
        """Before a clean exit, so that the next start gives no time back."""
        self.persistence.end_step(self._state, now, last=True)

    def watch_health(self, parts: dict[str, Callable[[], Health]]) -> None:
        """Before the loop starts. They show at once, since a page may ask before the first step."""
        self._other_health |= parts
        self._live = replace(self._live, health=self._health(self._live.now))
        self._told = self._live, self._live.now

    def cut_lock_power(self) -> None:
        """From any thread, on the way out: nothing powers the lock after this."""
        self._devices.lock.close()

    def _sense(self, inputs: list[Input], now: float) -> None:
        if self._frozen_for:
            self._apply(Thawed(self._frozen_for), now)
            self._frozen_for = 0.0
        self._box.sense(inputs, partial(self._apply, now=now), now)

    def _step_check(self, presses: list[ButtonEvent], now: float) -> bool:
        """Whether it has had the box. While it does, the game hears nothing of buttons or motion."""
        check = self.opening_check
        had_the_box = check.walk is not None
        samples = [*self.inputs.motion(True)] if had_the_box else []
        check.step(self._state, self.settings, presses, samples, now)
        if check.walk:
            # The game would never hear the end of a press, or of a tilt, that was under way.
            let_go: list[Input] = [ButtonEvent(button, down=False) for button in self._game.fingers.held]
            self._sense(let_go if had_the_box else [CenterLost(), *let_go], now)
        return had_the_box or check.walk is not None

    def _follow_settings(self) -> None:
        if self._applied is not (settings := self.settings):
            if (settings.game, settings.puzzle) != (self._applied.game, self._applied.puzzle):
                forget_last_settings(self.persistence, None if self._seed_is_secret else self._seed)
            self._applied = settings
            self._devices.lights.set_brightness(settings.lights.brightness)
            self._devices.speaker.set_volume(settings.sound.volume)
            self._box.tilt.set_sensitivity(settings.tilt)
            self.phones.set_sensitivity(settings.tilt)

    def _play(self, now: float) -> None:
        self._follow_settings()
        before = self._state
        self.phones.sense(self._state, self.settings.tilt, partial(self._apply, now=now), now)
        if not self.opening_check.walk or before.party:  # An automatic reset can wait for the check.
            self._apply(_TICK, now)
        while self._commands:
            command, check, done, language = self._commands.popleft()
            with speaking(language):
                self._obey(command, check, done, now)
        if is_behind_the_setting(self._game.deal, self._dealer):
            self._apply(SetLanguage(), now)
        if self._state is not before:
            self.opening_check.follow(before, self._state)

    def _save(self, now: float) -> None:
        if (calibration := self._box.tilt.calibration) is not self._calibration:
            self._calibration = calibration
            self.persistence.save("calibration", calibration.to_record())
        self.persistence.end_step(self._state, now)
        self._live = self._view(now)
        if self._obeyed or self._state is not self._queued:
            self._queued = self._state
            self.dealing.follow(self._state, self._dealer)
            self.outbox.hold(News(self._live, self._state, self._campaign, self._cues, self._obeyed))
        self._cues, self._obeyed = (), ()

    def _show(self) -> None:
        view, game = self._live, self._game
        if walk := self.opening_check.walk:
            self.outputs.present_check(view, walk)
        else:
            self._box.show(view, self.state.game, self.settings.lights.monitor_pixels)
        self.phones.show(view, self._state, self.state)
        self._deadline = max(min(view.deadline, self.phones.deadline), view.now + SHORTEST_PAUSE_SECONDS)
        on_phones = self.phones.any_is_a_box
        self._frame_at = min(self._deadline, next_frame_at(view.now, calm=is_calm(view) and not on_phones))
        hurry = on_phones or (game.in_play and not game.listening)
        self._poll_seconds = POLL_SECONDS if hurry else RESTING_POLL_SECONDS

    def _call_listeners(self, cues: tuple[Cue, ...]) -> None:
        for listener in self.listeners:
            try:
                listener(self.view, cues)
            except Exception:
                log.exception("The room software could not be told of a change")

    def _apply(self, event: Event, now: float) -> None:
        state = advance(self._state, event, now, self._dealer)
        if state is self._state:
            return
        self.persistence.save_results(self._state, state, now)
        before, after, self._state = self._game, state.game, state
        self._cues += cues_between(before, after)
        self._keep_campaign(progress.after_event(self._campaign, before, after))
        self._box.follow(after)
        self.phones.follow(state)

    def _keep_campaign(self, campaign: progress.Progress) -> None:
        if campaign is not self._campaign:
            self._campaign = campaign
            self.persistence.save("campaign", progress.to_record(campaign))

    def _obey(self, command: Command, check: Check | None, done: Future[None], now: float) -> None:
        if not done.set_running_or_notify_cancel():
            return
        try:
            if check:
                check(self._game)
            if isinstance(command, progress.Practiced):
                self._keep_campaign(progress.after_lesson(self._campaign, command.mission))
            else:
                self._apply(command, now)
        except TiltyardError as refusal:
            done.set_exception(refusal)
        except Exception:
            log.exception("The command %s failed", command.name)
            done.set_exception(
                TiltyardError(
                    f"`{command.name}` failed through a fault in Tiltyard. The log has the details."
                )
            )
        else:
            self._obeyed += (done,)

    def _drive_lock(self, cues: tuple[Cue, ...], now: float) -> None:
        if (walk := self.opening_check.walk) and walk.has_lock:
            return
        self._devices.lock.hold(not self.view.game.released, now)
        if cues and Cue(CueKind.RELEASED) in cues:
            self._devices.lock.pulse(now)

    def _view(self, now: float) -> View:
        lean = self._box.lean or self.phones.lent_lean
        line, until = self._notice
        select_deals = self._dealer.select_deals and not self._game.deal.team
        health = self._health(now)
        with speaking(self._language.follow(self._game.settings.language)):
            line = line if now < until else notice(self._state, None, now)
            return View(
                self._game, now, health, self._looks, lean, line, select_deals, self.reach, room=self.room
            )

    def _health(self, now: float) -> dict[str, Health]:
        health = self._devices.health()
        health["store"] = self.persistence.health(now)
        for part, read in self._other_health.items():
            health[part] = read()
        return health | self.outputs.health() | self.dealing.health()
