"""Picking up the saved game and party at start-up."""

import logging
from dataclasses import replace
from functools import partial

from firmware.game.dealer import Dealer
from firmware.game.save_format import Record, from_record, read_as
from firmware.game.state import Game, Phase
from firmware.languages import known_code
from firmware.party import save_format as party_record
from firmware.party.machine import resume
from firmware.party.state import PropState
from firmware.puzzles.upgrade_format_1 import upgrade
from firmware.runtime.persistence import Persistence
from firmware.settings.model import Settings
from rules.language import ENGLISH

log = logging.getLogger(__name__)


def restore(
    settings: Settings, dealer: Dealer, persistence: Persistence, seed: int | None, now: float
) -> PropState:
    game = _opening_game(settings, dealer, persistence, seed, now)
    if not known_code(game.settings.language):
        log.warning("The saved game's language, %r, has gone. It goes on in English.", game.settings.language)
        game = game.with_language(ENGLISH.code, chosen=False)
    party = persistence.store.load("party", party_record.from_record)
    read_games = partial(party_record.phone_games_from_record, types=dealer.puzzle_types, now=now)
    return resume(
        PropState(party, game, persistence.store.load("phone games", read_games) or {}), now, dealer
    )


def forget_last_settings(persistence: Persistence, seed: int | None) -> None:
    """They have changed under a running box, so the next start cannot tell which its game was dealt by."""
    persistence.save("start", {"seed": seed, "settings": None})


def _opening_game(
    settings: Settings, dealer: Dealer, persistence: Persistence, seed: int | None, now: float
) -> Game:
    """The saved game, unless another seed is asked for, or it has not begun and the settings have changed.

    A party's turn is kept whatever has changed, and a challenge owes nothing to the settings.
    """
    saved = persistence.store.load("game", lambda old: from_record(upgrade(old), dealer.puzzle_types, now))
    terms = settings.model_dump(mode="json", include={"game", "puzzle"}, exclude_defaults=True)
    last_start = persistence.store.load("start", lambda old: read_as(Record, old)) or {}
    persistence.save("start", {"seed": seed, "settings": terms})
    if saved is None:
        return dealer.first()
    if saved.deal.team:
        return saved
    if seed is not None and seed not in (last_start.get("seed"), saved.deal.seed):
        fresh = dealer.first()
        persistence.save_result(saved, fresh, now)
        return fresh
    if last_start.get("settings") == terms or saved.deal.challenge:
        return saved
    if saved.phase is Phase.READY:
        fresh = dealer.in_place_of(saved.deal)
        return replace(fresh, enabled=fresh.enabled and saved.enabled, released=saved.released)
    log.warning("The saved game keeps its own settings. The new ones apply from the next reset.")
    return saved
