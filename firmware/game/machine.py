"""The state machine: a game, an event and the time in; the next game out."""

from dataclasses import dataclass, replace

from firmware.game import answers, buttons, hints, lesson, operator, phases
from firmware.game.commands import Command
from firmware.game.dealer import Dealer
from firmware.game.state import Game, Phase
from firmware.shared_types import ButtonEvent
from rules import Direction

LULL_SECONDS = 10.0


@dataclass(frozen=True)
class Tilted:
    direction: Direction


class CenterLost:
    """The sensor no longer knows where straight-on is."""


@dataclass(frozen=True)
class Thawed:
    """The program was frozen for so long, as under a laptop's lid. That time does not count."""

    seconds: float


class Tick:
    """Time has passed."""


Event = Tick | Thawed | ButtonEvent | Tilted | CenterLost | Command


def advance(game: Game, event: Event, now: float, dealer: Dealer) -> Game:
    """Returns the very same object if nothing changed. A command may raise `NotNowError`."""
    if isinstance(event, Thawed):
        return _thaw(game, event.seconds)
    game = _check_clock(game, now)
    match event:
        case Tick():
            return _tick(game, now, dealer)
        case ButtonEvent(button, down=True):
            return buttons.press(game, button, now)
        case ButtonEvent(button):
            return buttons.release(game, button)
        case Tilted(direction) if game.listening and game.lesson:
            return lesson.tilt(game, game.lesson, direction, now)
        case Tilted(direction) if game.listening:
            return answers.tilt(game, direction, now, dealer)
        case CenterLost() if game.listening:
            # The fault is not the players', so what they entered is kept.
            return replace(game, listening=None, center_lost=not game.lesson)
        case Command():
            return advance(operator.obey(game, event, now, dealer), Tick(), now, dealer)
    return game


def _check_clock(game: Game, now: float) -> Game:
    """Before any event, so that nothing counts once the time is up."""
    return phases.lose(game, now) if game.in_play and game.clock.left_at(now) == 0 else game


def _thaw(game: Game, seconds: float) -> Game:
    """Put off whatever was counting down. A button may have been let go unseen, so its hold is dropped."""
    return replace(
        game,
        clock=game.clock.not_counting(seconds),
        phase_at=game.phase_at + seconds if game.over else game.phase_at,
        lesson=game.lesson and replace(game.lesson, active_at=game.lesson.active_at + seconds),
        fingers=replace(game.fingers, hold=None),
    )


def _tick(game: Game, now: float, dealer: Dealer) -> Game:
    game = buttons.tick(game, now, dealer)
    if game.lesson:
        return lesson.tick(game, game.lesson, now)
    if _hint_is_due(game, now):
        return hints.show_next(game, None, now, automatic=True)
    if game.resets_itself_by(now):
        return phases.reset(game, dealer.after(game.deal), now)
    return game


def _hint_is_due(game: Game, now: float) -> bool:
    patience = game.settings.auto_hint_minutes * 60
    if not patience or game.phase is not Phase.RUNNING or not game.enabled or game.hint_text:
        return False
    # A hint would cover the spirit level, so it waits for a lull in the tilting.
    tilting = game.listening and min(now - game.listening.since_at, game.since_tilt(now)) < LULL_SECONDS
    return not tilting and game.clock.played_at(now) - game.hints.progress_played >= patience
