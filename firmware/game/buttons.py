"""What each press, release and hold means."""

from dataclasses import replace
from math import inf

from firmware.game import answers, hints, lesson, phases
from firmware.game.dealer import Dealer
from firmware.game.state import Fingers, Game, Phase, Press
from firmware.shared_types import Button

CHORD_SECONDS = 0.025
"""An answer waits this long, since two buttons hit at once never close at quite the same instant."""
HOLD_SECONDS = {Button.RESET: 2.0, Button.SELECT: 5.0, Button.PASS: 2.0}
REACH_SECONDS = 90.0
AGAIN_SECONDS = 3.0
"""The first of the two buttons puts that screen away, so asking again counts for this long after."""
_REACH_BUTTONS = frozenset({Button.RESET, Button.SELECT})
_ANSWERS = (Button.PASS, Button.ATTACK, Button.DEFEND)


def press(game: Game, button: Button, now: float) -> Game:
    fingers = game.fingers
    game = replace(game, fingers=replace(fingers, held=fingers.held | {button}))
    if button in _REACH_BUTTONS and game.fingers.held >= _REACH_BUTTONS:
        again = game.reach_until is not None or now - game.reach_left_at < AGAIN_SECONDS
        # Tilts must not count while the box is held up to a camera. Those already entered are kept.
        return replace(without_hold(game), reach_until=now + REACH_SECONDS, reach_again=again, listening=None)
    if button is Button.RESET:
        return _begin_hold(_without_reach(game, now), button, now)
    if game.reach_until is not None:
        return _without_reach(game, now)
    if not game.enabled:
        return game
    if game.hint_text:
        return hints.clear(game)
    if game.lesson:
        return lesson.press(game, game.lesson, button, now)
    match game.phase, button:
        case Phase.READY, Button.SELECT if game.settings.start == "select":
            return phases.enter(game, Phase.RUNNING, now)
        case (Phase.READY, Button.PASS) | (Phase.WON | Phase.LOST, Button.SELECT):
            return _begin_hold(game, button, now)
        case Phase.RUNNING, Button.SELECT:
            return answers.press_select(game, now)
        case _, Button.LEFT | Button.RIGHT:
            return answers.press_arrow(game, button)
        case _, Button.PASS | Button.ATTACK | Button.DEFEND:
            alone = not fingers.answer and fingers.held.isdisjoint(_ANSWERS)
            answer = Press(button, now) if alone and answers.takes_answers(game, now) else None
            return replace(game, fingers=replace(game.fingers, answer=answer))
    return game


def release(game: Game, button: Button) -> Game:
    fingers = game.fingers
    hold = fingers.hold if fingers.hold and fingers.hold.button is not button else None
    game = replace(game, fingers=Fingers(fingers.held - {button}, hold, fingers.answer))
    return answers.release_select(game) if button is Button.SELECT else game


def without_hold(game: Game) -> Game:
    return replace(game, fingers=replace(game.fingers, hold=None))


def next_due(fingers: Fingers) -> float:
    """When `tick` will next have something to do."""
    answer, hold = fingers.answer, fingers.hold
    return min(
        answer.at + CHORD_SECONDS if answer else inf, hold.at + HOLD_SECONDS[hold.button] if hold else inf
    )


def tick(game: Game, now: float, dealer: Dealer) -> Game:
    if game.reach_until is not None and now >= game.reach_until:
        game = _without_reach(game, game.reach_until)
    if (answer := game.fingers.answer) and now - answer.at >= CHORD_SECONDS:
        game = replace(game, fingers=replace(game.fingers, answer=None))
        game = answers.answer(game, answer, now, dealer)
    if (hold := game.fingers.hold) and now - hold.at >= HOLD_SECONDS[hold.button]:
        return _finish_hold(without_hold(game), hold.button, now, dealer)
    return game


def _without_reach(game: Game, now: float) -> Game:
    return game if game.reach_until is None else replace(game, reach_until=None, reach_left_at=now)


def _begin_hold(game: Game, button: Button, now: float) -> Game:
    if game.fingers.hold and button is not Button.RESET:
        return game
    return replace(game, fingers=replace(game.fingers, hold=Press(button, now)))


def _finish_hold(game: Game, button: Button, now: float, dealer: Dealer) -> Game:
    if button is Button.RESET:
        return phases.reset(game, dealer.after(game.deal), now)
    if button is Button.SELECT and game.enabled and dealer.select_deals:
        return phases.reset(game, dealer.again(game.deal), now)
    if button is Button.PASS and game.enabled and game.phase is Phase.READY:
        return lesson.begin(game, now)
    return game
