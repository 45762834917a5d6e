"""Where the next game comes from."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from firmware.game.commands import NotNowError
from firmware.game.puzzle import Cached, Puzzles, PuzzleTypes, in_table_order
from firmware.game.settings import GameSettings
from firmware.game.state import Challenge, Deal, Game, new_game
from rules import Puzzle
from rules.dice import Dice
from rules.language import ENGLISH, tr
from rules.registry import NOTHING_FIXED

OWN_SEEDS = 1 << 25
"""Few enough for a short code to hold one."""


def _new_cache() -> Cached:
    return lru_cache(maxsize=32)(lambda function, *arguments: function(*arguments))


@dataclass(frozen=True)
class Dealer:
    """Deals a seed's games in order, as the settings ask."""

    puzzle_types: PuzzleTypes
    seed: int
    settings: GameSettings
    fixed: Puzzle = NOTHING_FIXED
    has_lock: bool = False
    cached: Cached = field(default_factory=_new_cache)
    refusal: str = ""
    """Why no game may be dealt now."""
    own_seeds: bool = False
    """Give each game a seed of its own. Off under `--seed`, which promises the games that `deal` lists."""

    @property
    def select_deals(self) -> bool:
        """Whether players may deal again by holding SELECT."""
        settings = self.settings
        guards_something = self.has_lock or bool(settings.win_message) or settings.start == "operator"
        return settings.hold_select_to_deal and not guards_something and not self.refusal

    def first(self) -> Game:
        return self._numbered(0, {})

    def after(self, previous: Deal, **changes: object) -> Game:
        """The game that a reset brings. `changes` are settings for that one game."""
        return self._numbered(self._number_after(previous), changes)

    def again(self, previous: Deal) -> Game:
        """A new deal of the same kind. What was not chosen follows the settings, which may have changed."""
        changes = {name: value for name, value in previous.settings if name in previous.chosen}
        if challenge := previous.challenge:
            # A goal with a deal of its own cannot be met with another.
            return self.challenge(previous, challenge if challenge.seed is None else Challenge(), **changes)
        return self.after(previous, **changes)

    def challenge(self, previous: Deal, challenge: Challenge, **changes: object) -> Game:
        if previous.has_own_language:
            changes.setdefault("language", previous.settings.language)
        settings = GameSettings(language=self.settings.language)
        standard = replace(self, settings=settings, fixed=NOTHING_FIXED, own_seeds=True)
        return standard._numbered(self._number_after(previous), changes, challenge)

    def in_place_of(self, unplayed: Deal) -> Game:
        return self._numbered(unplayed.number if unplayed.seed == self.seed else 0, {})

    def deal_ahead(self, game: Game) -> None:
        """Work out what a reset would bring, so that nobody waits for it."""
        self.after(game.deal)
        self.again(game.deal)

    def after_strike(self, game: Game) -> Puzzles:
        """Likewise for a strike."""
        source = game.deal.source
        return {name: each.after_strike(*source, self.cached) for name, each in game.puzzles.items()}

    def _number_after(self, previous: Deal) -> int:
        return previous.number + 1 if previous.seed == self.seed else 0

    def _numbered(self, number: int, changes: dict[str, object], challenge: Challenge | None = None) -> Game:
        settings = self.settings.model_copy(update=changes)
        names = in_table_order(settings.puzzles, self.puzzle_types)
        if self.refusal:
            raise NotNowError(tr(self.refusal))
        settings = settings.model_copy(update={"puzzles": names})
        deal = Deal(
            self.seed,
            number,
            settings,
            puzzle_types=self.puzzle_types,
            chosen=tuple(changes),
            challenge=challenge,
            own_seed=self._own_seed(number, settings, challenge),
        )
        # The language changes no deal, so what was dealt ahead serves for any.
        terms = settings.model_copy(update={"language": ENGLISH.code})
        puzzles = {
            name: self.cached(self.puzzle_types[name].deal, *deal.source, terms, self.fixed) for name in names
        }
        return new_game(deal, puzzles)

    def _own_seed(self, number: int, settings: GameSettings, challenge: Challenge | None) -> int | None:
        """None where another box could not deal the same: with a fixed puzzle, or in a secret house."""
        if challenge and challenge.seed is not None:
            return challenge.seed
        if not self.own_seeds or settings.has_own_house or self.fixed != NOTHING_FIXED:
            return None
        return Dice(self.seed, number, "own seed").below(OWN_SEEDS)
