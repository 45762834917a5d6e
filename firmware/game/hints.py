"""Hints: typed, or from each puzzle's ladder, which climbs from a nudge to the answer."""

from dataclasses import replace

from firmware.game import phases
from firmware.game.state import Game, HintId

TYPED_HINTS_KEPT = 500


def show_typed(game: Game, text: str, now: float) -> Game:
    # One over the limit is held, so that the history can tell that some were dropped.
    typed = (*game.hints.typed[-TYPED_HINTS_KEPT:], text)
    return _show(replace(game, hints=replace(game.hints, typed=typed)), text, now)


def show_next(game: Game, puzzle: str | None, now: float, automatic: bool = False) -> Game:
    hint = next_hint(game, puzzle, automatic)
    used = tuple(dict.fromkeys((*game.hints.used, hint)))
    return _show(replace(game, hints=replace(game.hints, used=used)), hint, now)


def clear(game: Game) -> Game:
    return replace(game, hints=replace(game.hints, showing="")) if game.hints.showing else game


def next_hint(game: Game, puzzle: str | None = None, automatic: bool = False) -> HintId:
    """The players' own mistake, if they have not been told of it.

    Otherwise the lowest hint not shown yet, of this puzzle or else of whichever has had the least help.
    """
    if game.listening and game.tilt_puzzle and not puzzle:
        puzzle = game.tilt_puzzle.name
    names = [puzzle] if puzzle else game.unsolved
    # On the full levels, room software may count on so many `hint` commands reaching the answer.
    if automatic or game.settings.difficulty.is_short:
        helped = filter(game.settings.gives_ready_made_hints, names)
        for mistake in (HintId(name, id) for name in helped for id in game.puzzles[name].mistake_hints()):
            if mistake not in game.hints.used:
                return mistake
    ladders = [[HintId(name, id) for id in game.puzzles[name].ladder(game.settings)] for name in names]
    unused = [
        (ladder.index(hint), hint) for ladder in ladders for hint in ladder if hint not in game.hints.used
    ]
    if not unused:
        return ladders[game.hints.given % len(ladders)][-1]
    return min(unused, key=lambda entry: entry[0])[1]


def _show(game: Game, hint: str | HintId, now: float) -> Game:
    hints = replace(game.hints, showing=hint, given=game.hints.given + 1)
    return phases.made_progress(replace(game, hints=hints), now)
