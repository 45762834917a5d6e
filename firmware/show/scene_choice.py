"""From a view to its scene. This runs at every step of the game, so it draws nothing."""

from dataclasses import replace
from math import ceil

from firmware.game.state import Game, Lesson, Phase
from firmware.shared_types import HEALTHY
from firmware.show.scene import Body, Footer, Header, Scene, Urgency
from firmware.show.screens import bars, cards, reach, tilting
from firmware.show.view import Reach, View
from rules.language import capitalized, marked, speaking, tr

TURN_SECONDS = 4
PART_SECONDS = 2
STRIKE_NEWS_SECONDS = 3
BACKSTAGE = ("mqtt", "webhooks")
"""Trouble here does not touch the game, so only the console tells of it."""


def scene_of(view: View) -> Scene:
    with speaking(view.language):
        scene = _scene(view)
    # Words that are too long for the bottom line take turns on it.
    if (footer := scene.footer) and len(parts := bars.footer_parts(footer)) > 1:
        return replace(scene, footer=parts[int(view.now / PART_SECONDS) % len(parts)])
    return scene


def _scene(view: View) -> Scene:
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
    card = reach.ReachCard(view.reach or Reach(why_not=marked("The box is still starting.")))
    if view.game.clock.started_at is None:
        # Translators: the box's bottom line, where about 42 characters fit.
        return Scene(card, footer=Footer(tr("Press any button to go back")))
    # Translators: the box's bottom line, where about 42 characters fit.
    return Scene(card, footer=Footer(tr("The clock is running. Press any button"), Urgency.WARNING))


def _body(game: Game, view: View) -> Body:
    if text := game.hint_text:
        return cards.HintCard(text, game.settings.win_message if game.phase is Phase.WON else "")
    if game.lesson:
        return _lesson(game, game.lesson)
    played = game.clock.played_at(view.now)
    match game.phase:
        case Phase.READY:
            return cards.Ready(game.settings.start == "operator", view.notice, room=view.room)
        case Phase.RUNNING:
            name = _on_screen(game)
            return view.looks[name].body(game.puzzles[name], game, played)
        case Phase.PAUSED:
            return cards.Paused()
        case Phase.WON:
            return cards.Won(int(played), game.settings.win_message, room=view.room)
        case Phase.LOST:
            return cards.Lost(out_of_time=not game.struck_out, room=view.room)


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
        # Translators: the box's bottom line, where about 42 characters fit.
        return Footer(tr("Press any button to go on"))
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
    return Footer(capitalized(tr(problem)), urgency)


def _strike_news(game: Game, view: View) -> Footer | None:
    wait, puzzle = ceil(game.lockout_left(view.now)), game.button_puzzle
    if not puzzle or not (wait or view.now - game.struck_at < STRIKE_NEWS_SECONDS):
        return None
    news = view.looks[puzzle.name].strike_news(puzzle)
    # Translators: on the box's bottom line. {news} is "Strike! Three new banners." 40 characters fit in all.
    return Footer(tr("{news} Wait {seconds} s", news=news, seconds=wait) if wait else news, Urgency.ALARM)


def _prompt(game: Game, view: View) -> Footer | None:
    match game.phase:
        case _ if game.lesson:
            # Translators: the box's bottom line, where about 42 characters fit.
            return Footer(tr("To leave, press PASS"))
        case Phase.READY:
            # Translators: the box's bottom line, where about 42 characters fit.
            return Footer(tr("Hold PASS to learn the tilts"))
        case Phase.RUNNING if game.listening:
            # Translators: the box's bottom line, where about 42 characters fit.
            return Footer(tr("Press SELECT again to stop tilting"))
        case Phase.RUNNING if game.center_lost:
            # Translators: the box's bottom line, where about 42 characters fit.
            return Footer(tr("Center lost. Press SELECT again"), Urgency.WARNING)
        case Phase.RUNNING:
            name = _on_screen(game)
            return Footer(view.looks[name].prompt(game.puzzles[name], game))
        case Phase.WON | Phase.LOST if view.select_deals:
            # Translators: the box's bottom line, where about 42 characters fit.
            return Footer(tr("Hold SELECT to play again"))
    return None
