"""Phones as boxes: which page may work which game, and stepping those that do."""

import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from math import inf

from firmware.game.state import Game
from firmware.party.machine import Event, OnPhone
from firmware.party.state import Party, PropState
from firmware.rate_limit import RateLimit
from firmware.runtime.box import Box, Input
from firmware.runtime.outputs import PhoneOutputs
from firmware.runtime.party_notice import notice
from firmware.runtime.phone_input import PhoneInput
from firmware.runtime.worker import Worker
from firmware.shared_types import BATCHES_A_SECOND, BATCHES_AT_ONCE
from firmware.show.view import Lean, View
from firmware.tilt import Calibration, Tilt, TiltSettings
from rules.language import ENGLISH, Language, current_language, speaking

FRAME_SECONDS = 0.025
"""A phone is shown each change to its game at once, and the passing of time no more often than this."""
PAGES_REMEMBERED = 256
SEATS_FOR_A_BOX = 4
"""Live feeds that a holder may always open. One that Wi-Fi has cut keeps its seat for some seconds."""


@dataclass(eq=False)
class Phone:
    """One load of the box's page, which outlasts its connections."""

    token: str
    language: Language = ENGLISH
    """The page's own, whatever the real box speaks."""
    feeds: int = 0
    taken: bool = False
    """Its player is past the welcome, and has allowed motion or chosen touch."""
    allowance: RateLimit = field(default_factory=lambda: RateLimit(BATCHES_AT_ONCE, 1 / BATCHES_A_SECOND))
    input: PhoneInput = field(default_factory=PhoneInput)
    outputs: PhoneOutputs | None = None
    """While it has a box."""


class Phones:
    """The web's thread lends the box and opens pages. The game's thread senses, follows and shows."""

    def __init__(self) -> None:
        self.lent: str | None = None
        """The token that works the prop's own game."""
        self.newest: dict[str, Phone] = {}
        """Each token's newest open page. It is replaced, never changed, since two threads read it."""
        self.worker = Worker("phones' screens", self._paint)
        self._pages: dict[tuple[str, str], Phone] = {}
        self._boxes: dict[Phone, _PhoneBox] = {}
        self._handed_out_for: tuple[object, ...] = ()
        self._sensed: tuple[object, ...] = (self.newest, self.lent)

    def lend(self) -> str:
        """A new token for the prop's own game. The last one stops working."""
        self.lent = secrets.token_urlsafe(16)
        return self.lent

    def take_back(self) -> None:
        self.lent = None

    @property
    def in_hand(self) -> bool:
        """Whether a phone has the lent box open."""
        return self.lent in self.newest

    def holds_box(self, token: str, party: Party | None) -> bool:
        return token == self.lent or (party is not None and party.box_for(token) is not None)

    def has_free_seat(self, token: str, party: Party | None) -> bool:
        return self.holds_box(token, party) and self._feeds_of(token) < SEATS_FOR_A_BOX

    def seats_taken(self, party: Party | None) -> int:
        """A seat goes with the box, so a page that is left open after its turn is a guest's again."""
        holders = [token for token in self.newest if self.holds_box(token, party)]
        return sum(min(self._feeds_of(token), SEATS_FOR_A_BOX) for token in holders)

    def page(self, token: str, page: str) -> Phone | None:
        return self._pages.get((token, page))

    @contextmanager
    def open(self, token: str, page: str) -> Iterator[Phone]:
        """For as long as a feed lasts. A page that reconnects is no newer than it was."""
        phone = self._pages.setdefault((token, page), Phone(token))
        phone.language = current_language()
        self._count_feed(phone, 1)
        try:
            yield phone
        finally:
            self._count_feed(phone, -1)

    def _feeds_of(self, token: str) -> int:
        return sum(phone.feeds for phone in self._pages.values() if phone.token == token)

    def _count_feed(self, phone: Phone, change: int) -> None:
        phone.feeds += change
        self.newest = {each.token: each for each in self._pages.values() if each.feeds}
        for closed in [key for key, each in self._pages.items() if not each.feeds][:-PAGES_REMEMBERED]:
            del self._pages[closed]

    @property
    def have_news(self) -> bool:
        """Whether a page has come or gone, or sent something, since `sense`."""
        if self._sensed != (self.newest, self.lent):
            return True
        return bool(self._boxes) and any(phone.input.batches for phone in self._boxes)

    @property
    def any_is_a_box(self) -> bool:
        return bool(self._boxes)

    @property
    def deadline(self) -> float:
        return min((box.deadline for box in self._boxes.values()), default=inf)

    @property
    def lent_lean(self) -> Lean | None:
        return next((box.lean for box in self._boxes.values() if box.team is None), None)

    def sense(self, state: PropState, tilt: TiltSettings, apply: Callable[[Event], None], now: float) -> None:
        self._sensed = (self.newest, self.lent)
        if self.newest or self._boxes:
            self._hand_out(state, tilt, apply, now)
            for phone, box in self._boxes.items():
                box.play(phone.input.take(now), apply, now)

    def set_sensitivity(self, settings: TiltSettings) -> None:
        for box in self._boxes.values():
            box.tilt.set_sensitivity(settings)

    def follow(self, state: PropState) -> None:
        for box in self._boxes.values():
            if game := _game_of(box.team, state):
                box.follow(game)

    def show(self, view: View, state: PropState, saved: PropState) -> None:
        """`view` is of the prop's own game. A phone is told nothing of the real box's health."""
        for phone, box in self._boxes.items():
            if not box.is_due(view.now):
                continue
            with speaking(phone.language):
                line = notice(state, box.team, view.now)
                if box.team is None:
                    its_view = replace(view, health={}, notice=line or view.notice, language=phone.language)
                else:
                    its_view = View(box.game, view.now, {}, view.looks, box.lean, line, False, room=view.room)
            box.deadline = inf
            if (saved_game := _game_of(box.team, saved)) and _game_of(box.team, state):
                box.show(its_view, saved_game)
                box.deadline = its_view.deadline

    def _hand_out(
        self, state: PropState, tilt: TiltSettings, apply: Callable[[Event], None], now: float
    ) -> None:
        newest, lent = self.newest, self.lent
        if (cause := (state.party, newest, lent, *state.phone_games)) == self._handed_out_for:
            return
        self._handed_out_for = cause
        teams = dict(_holders(state, newest, lent))
        boxes: dict[Phone, _PhoneBox] = {}
        gone: dict[Phone, _PhoneBox] = {}
        for phone, box in self._boxes.items():
            (boxes if phone in teams and teams[phone] == box.team else gone)[phone] = box
        for phone in gone:
            phone.outputs = None
        for phone in teams.keys() - boxes.keys():
            phone.input.batches.clear()  # They were meant for its last box.
            phone.outputs = PhoneOutputs(self.worker)
            boxes[phone] = _PhoneBox(teams[phone], state, tilt, phone.outputs)
        self._boxes = boxes
        for phone, box in gone.items():
            box.play(phone.input.let_go(), apply, now)

    def _paint(self) -> None:
        for box in self._boxes.values():
            box.outputs.paint()


class _PhoneBox(Box):
    """Works a team's game or, with no team, the prop's own. What it learns of its gyro goes when it does."""

    def __init__(self, team: int | None, state: PropState, tilt: TiltSettings, outputs: PhoneOutputs) -> None:
        game = state.game if team is None else state.phone_games[team]
        super().__init__(game, Tilt(tilt, Calibration()), outputs)
        self.team, self.deadline = team, inf

    def play(self, inputs: Iterable[Input], apply: Callable[[Event], None], now: float) -> None:
        team = self.team
        self.sense(inputs, apply if team is None else lambda event: apply(OnPhone(team, event)), now)

    def is_due(self, now: float) -> bool:
        shown = self.outputs.view
        return (
            not shown or shown.game is not self.game or now >= min(shown.now + FRAME_SECONDS, self.deadline)
        )


def _holders(
    state: PropState, pages: dict[str, Phone], lent: str | None
) -> Iterator[tuple[Phone, int | None]]:
    for token, phone in pages.items():
        if token == lent:
            yield phone, None
        elif state.party and (team := state.party.box_for(token)) in state.phone_games:
            yield phone, team


def _game_of(team: int | None, state: PropState) -> Game | None:
    return state.game if team is None else state.phone_games.get(team)
