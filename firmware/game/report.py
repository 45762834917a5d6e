"""The game's state as the HTTP API and MQTT publish it."""

from collections.abc import Mapping
from typing import Any

from firmware.game.state import Game
from firmware.shared_types import Health


def report(game: Game, now: float, health: Mapping[str, Health]) -> dict[str, Any]:
    """All but the puzzle object, which only the operator's API adds."""
    left = game.clock.left_at(now)
    return {
        "phase": game.phase.value,
        "enabled": game.enabled,
        "seconds_left": None if left is None else round(left, 1),
        "seconds_played": round(game.clock.played_at(now), 1),
        "strikes": game.strikes,
        "strike_limit": game.settings.strikes or None,
        "difficulty": game.settings.difficulty.value,
        "language": game.settings.language,
        "puzzles": list(game.puzzles),
        "hints": game.hints.given,
        "lock_released": game.released,
        **{
            name: {"solved": name in game.solved, **_progress(game, name, now)}
            for name in game.deal.puzzle_types
        },
        "health": {part: str(state) for part, state in health.items()},
    }


def puzzle_object(game: Game) -> dict[str, object]:
    """What is asked, with the answers."""
    return {key: value for puzzle in game.puzzles.values() for key, value in puzzle.to_json().items()}


def _progress(game: Game, name: str, now: float) -> Mapping[str, object]:
    puzzle = game.puzzles.get(name)
    return puzzle.report(game, now) if puzzle else game.deal.puzzle_types[name].report_when_left_out
