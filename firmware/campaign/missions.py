"""The missions, in order. Saved progress goes by their ids, so those never change."""

from typing import NamedTuple

from firmware.game.commands import NotNowError, PlayChallenge
from firmware.game.settings import USUAL_PUZZLES
from firmware.game.state import Challenge
from rules import Difficulty, InputError, PuzzleName
from rules.errors import advice, quoted
from rules.language import marked

_POINTMORE, _ALLIANCES = (PuzzleName.POINTMORE.value,), (PuzzleName.ALLIANCES.value,)


class Mission(NamedTuple):
    id: str
    title: str
    idea: str
    """The one thing that is new in it. This and the title are translated where they are shown."""
    level: Difficulty
    puzzles: tuple[str, ...]
    gold_seconds: int | None
    """None for a lesson alone, which has no game on the box."""
    minutes: int = 0
    lesson: tuple[str, ...] = ()
    """The parts of the manual to practice first."""

    def play(self, seed: int | None = None) -> PlayChallenge:
        if self.gold_seconds is None:
            raise NotNowError(f"“{self.title}” is a lesson, and has no game on the box.")
        return PlayChallenge(
            difficulty=self.level,
            puzzles=self.puzzles,
            minutes=self.minutes,
            challenge=Challenge(self.id, seed),
        )


MISSIONS = (
    Mission(
        "banners",
        # Translators: a mission's title.
        marked("Friend or foe"),
        marked("Let friends pass, and attack only those weaker than you."),
        Difficulty.STARTER,
        _ALLIANCES,
        gold_seconds=45,
    ),
    Mission(
        "compass",
        # Translators: a mission's title.
        marked("Follow the lights"),
        marked("Each color that flashes is a way to tilt the box."),
        Difficulty.STARTER,
        _POINTMORE,
        gold_seconds=60,
    ),
    Mission(
        "neighbors",
        # Translators: a mission's title.
        marked("The frightened ally"),
        marked("A fearsome neighbor turns a friend against you."),
        Difficulty.FAMILY,
        _ALLIANCES,
        gold_seconds=75,
    ),
    Mission(
        "wheel",
        # Translators: a mission's title.
        marked("The turning compass"),
        marked("The color that flashes twice turns the whole compass."),
        Difficulty.FAMILY,
        _POINTMORE,
        gold_seconds=90,
    ),
    Mission(
        "clock",
        # Translators: a mission's title.
        marked("Before the bell"),
        marked("Both puzzles at once, and now the clock runs down."),
        Difficulty.FAMILY,
        USUAL_PUZZLES,
        gold_seconds=180,
        minutes=10,
    ),
    Mission(
        "chain",
        # Translators: a mission's title.
        marked("The chain of colors"),
        marked("The full rules begin: each color leads you to the next."),
        Difficulty.EASY,
        _POINTMORE,
        gold_seconds=None,
        lesson=("chain",),
    ),
    Mission(
        "directions",
        # Translators: a mission's title.
        marked("The way back"),
        marked("Work back along the chain to find the six tilts."),
        Difficulty.EASY,
        _POINTMORE,
        gold_seconds=360,
        lesson=("directions",),
    ),
    Mission(
        "allies",
        # Translators: a mission's title.
        marked("Old loyalties"),
        marked("The markings on the box tell you who your allies are."),
        Difficulty.EASY,
        _ALLIANCES,
        gold_seconds=None,
        lesson=("allies",),
    ),
    Mission(
        "battle",
        # Translators: a mission's title.
        marked("Count their spears"),
        marked("Size up each enemy’s army before you fight it."),
        Difficulty.EASY,
        _ALLIANCES,
        gold_seconds=360,
        lesson=("enemies", "battle"),
    ),
    Mission(
        "army",
        # Translators: a mission's title.
        marked("Raise your army"),
        marked("The box no longer tells you your own strength."),
        Difficulty.NORMAL,
        _ALLIANCES,
        gold_seconds=480,
        lesson=("army",),
    ),
    Mission(
        "tournament",
        # Translators: a mission's title.
        marked("The grand tournament"),
        marked("Everything at once, and each strike speeds up the clock."),
        Difficulty.HARD,
        USUAL_PUZZLES,
        gold_seconds=1200,
        minutes=45,
    ),
)
BY_ID = {mission.id: mission for mission in MISSIONS}


def mission_named(id: str) -> Mission:
    if id not in BY_ID:
        raise InputError(f"There is no mission {quoted(id)}. {advice(id, BY_ID)}")
    return BY_ID[id]
