"""The daily puzzle. Every box and every later release deals the same one for a date."""

from collections.abc import Container
from datetime import date, timedelta
from itertools import count

from firmware.campaign.codes import code_for, play_code
from firmware.campaign.missions import Mission
from firmware.game.commands import PlayChallenge
from firmware.game.dealer import OWN_SEEDS
from firmware.game.settings import USUAL_PUZZLES
from rules import Difficulty
from rules.dice import Dice
from rules.language import marked

PREFIX = "daily "
DAILY = Mission(
    "daily",
    marked("The daily puzzle"),
    # Translators: a "deal" is one random game, as in cards.
    marked("Everyone gets the same deal today, and only your first try counts."),
    Difficulty.FAMILY,
    USUAL_PUZZLES,
    gold_seconds=180,
)


def goal_on(day: date) -> str:
    return PREFIX + day.isoformat()


def mission_on(day: date) -> Mission:
    return DAILY._replace(id=goal_on(day))


def play_on(day: date) -> PlayChallenge:
    return mission_on(day).play(_seed_on(day))


def code_on(day: date) -> str | None:
    return code_for(_seed_on(day), DAILY.level, DAILY.puzzles)


def play_code_on(day: date, typed: str) -> PlayChallenge:
    """A friend may pass on the day's own code, and that try must count as the day's."""
    command = play_code(typed)
    return play_on(day) if command == play_code(code_on(day) or "") else command


def streak(won: Container[str], today: date) -> int:
    """How many days running it has been won. Today's may still be to come."""
    last = today if goal_on(today) in won else today - timedelta(1)
    return next(days for days in count() if goal_on(last - timedelta(days)) not in won)


def _seed_on(day: date) -> int:
    return Dice(goal_on(day)).below(OWN_SEEDS)
