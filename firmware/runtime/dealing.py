"""Dealing on a worker: a party's next turn, and whatever a strike or a reset will need."""

from collections.abc import Callable

from firmware.game.commands import Command
from firmware.game.dealer import Dealer
from firmware.languages import language
from firmware.party.commands import Dealt
from firmware.party.dealing import deal_turn
from firmware.party.state import PartyPhase, PropState
from firmware.runtime.worker import Worker
from firmware.shared_types import Health
from firmware.show.view import Looks
from rules.language import speaking

SCREENS_HEAD_START = 0.15
"""What wakes the dealer also repaints the screen, and players are waiting for that."""
DEALING_FAILED = Health(
    "dealing has failed",
    "It is being tried again. This is a fault in Tiltyard, and the log has the details.",
)


class BackgroundDealer:
    def __init__(self, looks: Looks, submit: Callable[[Command], object]) -> None:
        self._looks, self._submit = looks, submit
        self._latest: tuple[PropState, Dealer] | None = None
        self._woken_for: object = None
        self.worker = Worker("dealer", self._deal, delay=SCREENS_HEAD_START)

    def health(self) -> dict[str, Health]:
        """The dealer is no part of the box, so it is heard of only when it fails."""
        return {"dealer": DEALING_FAILED} if self.worker.failures else {}

    def follow(self, state: PropState, dealer: Dealer) -> None:
        self._latest = state, dealer
        party, game, phone_games = state
        games = [(each.deal, each.strikes) for each in (game, *phone_games.values())]
        if (cause := (party and (party.id, party.call), games)) != self._woken_for:
            self._woken_for = cause
            self.worker.wake()

    def _deal(self) -> None:
        assert self._latest
        (party, game, phone_games), dealer = self._latest
        if party and party.stage is PartyPhase.DEALING:
            # Dealing is pure, so after a failure the same seed would fail again.
            seed = dealer.seed + self.worker.failures
            dealt = deal_turn(party, dealer.puzzle_types, seed, game.deal.number)
            self._submit(Dealt(party=party.id, call=party.call, puzzles=dealt))
        dealer.deal_ahead(game)
        with speaking(language(game.settings.language)):
            for each in (game, *phone_games.values()):
                for name, puzzle in (*each.puzzles.items(), *dealer.after_strike(each).items()):
                    self._looks[name].draw_ahead(puzzle)
