"""Moving between ready, running, paused, won and lost."""

from dataclasses import replace

from firmware.game.settings import GameSettings
from firmware.game.state import Fingers, Game, Phase
from rules import Difficulty

HARD_SPEED_PER_STRIKE = 0.25


def enter(game: Game, phase: Phase, now: float) -> Game:
    return _settle(replace(game, phase=phase, phase_at=now), now)


def set_enabled(game: Game, enabled: bool, now: float) -> Game:
    return game if enabled == game.enabled else _settle(replace(game, enabled=enabled), now)


def reset(game: Game, fresh: Game, now: float) -> Game:
    # A party is one group, whose turns come and go without the game master's reset.
    if fresh.deal.team or (game.deal.team and game.deal.has_own_language):
        fresh = fresh.with_language(game.settings.language, game.deal.has_own_language)
    enabled = fresh.enabled and (game.enabled or fresh.deal.challenge is not None)
    return replace(fresh, enabled=enabled, phase_at=now, fingers=Fingers(game.fingers.held))


def solve(game: Game, name: str, now: float) -> Game:
    game = replace(game, solved=(*game.solved, name), solved_at=now)
    if game.puzzles[name].takes_tilts:
        game = replace(game, listening=None, center_lost=False)
    if game.puzzles[name].takes_buttons:
        game = replace(game, locked_until_played=0)
    return made_progress(game, now) if game.unsolved else release(_end(game, Phase.WON, now), now)


def lose(game: Game, now: float) -> Game:
    lost = _end(game, Phase.LOST, now)
    return release(lost, now) if game.settings.release_on_loss else lost


def release(game: Game, now: float) -> Game:
    return replace(game, released=True, released_at=now)


def with_strikes(game: Game, strikes: int, now: float) -> Game:
    return replace(game, strikes=strikes, clock=game.clock.at_speed(clock_speed(game.settings, strikes), now))


def clock_speed(settings: GameSettings, strikes: int) -> float:
    return 1 + HARD_SPEED_PER_STRIKE * strikes if settings.difficulty is Difficulty.HARD else 1.0


def made_progress(game: Game, now: float) -> Game:
    return replace(game, hints=replace(game.hints, progress_played=game.clock.played_at(now)))


def _end(game: Game, phase: Phase, now: float) -> Game:
    return enter(replace(game, hints=replace(game.hints, showing="")), phase, now)


def _settle(game: Game, now: float) -> Game:
    """Run the clock only while players can play, and drop whatever they were in the middle of."""
    running = game.phase is Phase.RUNNING and game.enabled
    clock = game.clock.started(now) if running else game.clock.stopped(now)
    fingers = replace(game.fingers, answer=None)
    return replace(game, clock=clock, listening=None, lesson=None, reach_until=None, fingers=fingers)
