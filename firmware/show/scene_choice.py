"""From a view to its scene. This runs at every step of the game, so it draws nothing."""

from math import ceil

from firmware.game.state import Game, Lesson, Phase
from firmware.shared_types import HEALTHY
from firmware.show.scene import Body, Footer, Header, Scene, Urgency
from firmware.show.screens import cards, reach, tilting
from firmware.show.view import Reach, View

TURN_SECONDS = 4
STRIKE_NEWS_SECONDS = 3
BACKSTAGE = ("mqtt", "webhooks")
"""Trouble here does not touch the game, so only the console tells of it."""


def scene_of(view: View) -> Scene:
    game = view.game
    if game.reach_until is not None:
        return _reach(view)
    if not game.enabled:
        return Scene(cards.Dark())
    marble = tilting.marble_steps(*view.lean) if view.lean and not game.hint_text else None
    return Scene(
        _body(game, view), _header(game, view) if game.in_play else None, _footer(game, view), marble
    )


def _reach(view: View) -> Scene:
    card = reach.ReachCard(view.reach or Reach(why_not="The box is still starting."))
    if view.game.clock.started_at is None:
        return Scene(card, footer=Footer("Press any button to go back"))
    return Scene(card, footer=Footer("The clock is running. Press any button", Urgency.WARNING))


def _body(game: Game, view: View) -> Body:
    if text := game.hint_text:
        return cards.HintCard(text, game.settings.win_message if game.phase is Phase.WON else "")
    if game.lesson:
        return _lesson(game, game.lesson)
    played = game.clock.played_at(view.now)
    match game.phase:
        case Phase.READY:
            return cards.Ready(game.settings.start == "operator", view.notice)
        case Phase.RUNNING:
            name = _on_screen(game)
            return view.looks[name].body(game.puzzles[name], game, played)
        case Phase.PAUSED:
            return cards.Paused()
        case Phase.WON:
            return cards.Won(int(played), game.settings.win_message)
        case Phase.LOST:
            return cards.Lost(out_of_time=not game.struck_out)


def _on_screen(game: Game) -> str:
    """The puzzle that the players' hands are on."""
    puzzle = game.tilt_puzzle if game.listening else game.button_puzzle
    return puzzle.name if puzzle else game.unsolved[0]


def _lesson(game: Game, lesson: Lesson) -> Body:
    if (asking := lesson.asking) is None:
        return cards.LessonDone()
    return tilting.LessonStep(asking, lesson.learned, lesson.last) if game.listening else cards.LessonStart()


def _header(game: Game, view: View) -> Header:
    left = game.clock.left_at(view.now)
    return Header(
        int(game.clock.played_at(view.now)) if left is None else ceil(left),
        left is None,
        1 if left is None else game.clock.speed,
        game.strikes,
        game.settings.strikes if any(puzzle.takes_buttons for puzzle in game.puzzles.values()) else None,
        view.flash,
    )


def _footer(game: Game, view: View) -> Footer | None:
    """What to do next, or what is wrong."""
    if game.hint_text:
        return Footer("Press any button to go on")
    if game.phase is Phase.RUNNING and not game.listening and (news := _strike_news(game, view)):
        return news
    problems = [
        health.problem for part, health in view.health.items() if health.problem and part not in BACKSTAGE
    ]
    wants_tilts = game.lesson or (game.phase is Phase.RUNNING and game.tilt_puzzle)
    if wants_tilts and (problem := view.health.get("imu", HEALTHY).problem):
        return _fault(problem, Urgency.ALARM)
    # Lesser faults take turns with the prompt.
    turn = int(view.now / TURN_SECONDS) % (len(problems) + 1)
    return _fault(problems[turn - 1], Urgency.WARNING) if turn else _prompt(game, view)


def _fault(problem: str, urgency: Urgency) -> Footer:
    return Footer(problem[0].upper() + problem[1:], urgency)


def _strike_news(game: Game, view: View) -> Footer | None:
    wait, puzzle = ceil(game.lockout_left(view.now)), game.button_puzzle
    if not puzzle or not (wait or view.now - game.struck_at < STRIKE_NEWS_SECONDS):
        return None
    news = view.looks[puzzle.name].strike_news(puzzle)
    return Footer(f"{news} Wait {wait} s" if wait else news, Urgency.ALARM)


def _prompt(game: Game, view: View) -> Footer | None:
    match game.phase:
        case _ if game.lesson:
            return Footer("To leave, press PASS")
        case Phase.READY:
            return Footer("Hold PASS to learn the tilts")
        case Phase.RUNNING if game.listening:
            return Footer("Press SELECT again to stop tilting")
        case Phase.RUNNING if game.center_lost:
            return Footer("Center lost. Press SELECT again", Urgency.WARNING)
        case Phase.RUNNING:
            name = _on_screen(game)
            return Footer(view.looks[name].prompt(game.puzzles[name], game))
        case Phase.WON | Phase.LOST if view.select_deals:
            return Footer("Hold SELECT to play again")
    return None
