"""The `[game]` settings."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, PlainSerializer, field_validator

from firmware.game.text import listed, one_line
from firmware.validation import StrictModel
from rules import (
    Difficulty,
    InputError,
    PuzzleName,
)
from rules.house_rules import STANDARD_HOUSE, parse_house_number
from rules.words import squashed

LONGEST_GAME_MINUTES = 24 * 60
LONGEST_WIN_MESSAGE = 80
LONGEST_HINT = 200
MOST_OWN_HINTS = 20
LEVEL_NAMES = "`starter`, `family`, `easy`, `normal` or `hard`."
USUAL_PUZZLES = tuple(map(str, PuzzleName))


def puzzle_name(typed: object) -> str:
    """Tidied only. The dealer, who has the table of puzzles, refuses an unknown one."""
    return squashed(str(typed))


def _puzzle_names(typed: Any) -> tuple[str, ...]:
    if not (names := tuple(map(puzzle_name, typed if isinstance(typed, list | tuple) else [typed]))):
        raise InputError(f"Name at least one puzzle: {listed(USUAL_PUZZLES)}.")
    return names


def _ladder(puzzle: str, typed: Any) -> tuple[str, ...]:
    lines = typed if isinstance(typed, list | tuple) else [typed]
    if not all(isinstance(line, str) for line in lines):
        raise InputError(f"Each hint for {puzzle} must be text in quotes.")
    if len(hints := tuple(filter(None, map(one_line, lines)))) > MOST_OWN_HINTS:
        raise InputError(f"There are {len(hints)} hints for {puzzle}. Keep at most {MOST_OWN_HINTS}.")
    for number, hint in enumerate(hints, start=1):
        if len(hint) > LONGEST_HINT:
            raise InputError(f"Hint {number} for {puzzle} is over {LONGEST_HINT} characters. Shorten it.")
    return hints


def _ladders(typed: Any) -> tuple[tuple[str, tuple[str, ...]], ...]:
    """As pairs, since settings are keys of the dealer's cache."""
    if not isinstance(typed, dict):
        raise InputError(f'Give a list for each puzzle, as in hints.{USUAL_PUZZLES[0]} = ["Look up."].')
    ladders = {puzzle_name(name): _ladder(puzzle_name(name), hints) for name, hints in typed.items()}
    return tuple(sorted(each for each in ladders.items() if each[1]))


HintLadders = Annotated[
    tuple[tuple[str, tuple[str, ...]], ...], BeforeValidator(_ladders), PlainSerializer(dict)
]
DifficultyName = Annotated[Difficulty, BeforeValidator(Difficulty.parse)]
HouseNumber = Annotated[int, BeforeValidator(parse_house_number)]
PuzzleNames = Annotated[tuple[str, ...], BeforeValidator(_puzzle_names)]


class GameSettings(StrictModel):
    minutes: float = Field(20, ge=0, le=LONGEST_GAME_MINUTES, description="Time on the clock. 0: no clock.")
    strikes: int = Field(3, ge=0, le=99, description="The strike that loses the game. 0: no limit.")
    difficulty: DifficultyName = Field(
        Difficulty.NORMAL,
        title="Level",
        description="`starter` and `family` are played from one card a puzzle. "
        "`easy`, `normal` and `hard` need the full manual.",
    )
    language: str = Field(
        "en",
        description='The language of the box\'s screen and hints: "en", "de" or "es". '
        "Each phone has its own.",
    )
    house_rules: HouseNumber = Field(
        STANDARD_HOUSE,
        description="Which tables `starter` and `family` are played by, from 1 to 9999. "
        "1 is the public set; any other is your own secret.",
    )
    puzzles: PuzzleNames = Field(USUAL_PUZZLES, description="The puzzles to play.")
    start: Literal["select", "operator"] = Field(
        "select",
        title="Who starts",
        description="Who starts the clock: a player with SELECT, or the operator alone.",
    )
    starts_disabled: bool = Field(False, description="After each reset the box is dark until it is enabled.")
    hold_select_to_deal: bool = Field(
        True,
        title="Players may deal again",
        description="Holding SELECT for 5 s after a game deals the same kind again. "
        "It never does with a lock, a win message or operator start, or during a party.",
    )
    judge_together: bool = Field(
        False,
        title="Judge the castles together",
        description="Judge the three castles' answers as one, so that they cannot be found by trial.",
    )
    lockout_seconds: float = Field(
        3,
        ge=0,
        le=300,
        title="Seconds to wait after a strike",
        description="How long the answer buttons are dead after a strike. "
        "With no strike limit it doubles with each strike, up to 5 minutes.",
    )
    auto_hint_minutes: float = Field(
        0,
        ge=0,
        le=LONGEST_GAME_MINUTES,
        title="Minutes between automatic hints",
        description="Give the next hint after so long without progress. 0: never.",
    )
    hints: HintLadders = Field(
        (),
        description=f"Your own hints, which come before the ready-made ones: up to {MOST_OWN_HINTS} for each "
        'puzzle, as in `hints.pointmore = ["Look up.", "Read the shield."]`.',
    )
    own_hints_only: bool = Field(
        False,
        title="Only my own hints",
        description="A puzzle that has hints of your own gets none of the ready-made ones.",
    )
    auto_reset_minutes: float = Field(
        0,
        ge=0,
        le=LONGEST_GAME_MINUTES,
        title="Minutes to an automatic reset",
        description="Reset so long after a game ends. 0: never.",
    )
    win_message: str = Field(
        "",
        max_length=LONGEST_WIN_MESSAGE,
        coerce_numbers_to_str=True,
        description="A code or message for the screen to show on winning.",
    )
    release_on_loss: bool = Field(
        False, title="Open the lock on a loss", description="Losing opens the lock too."
    )

    _tidy_message = field_validator("win_message")(one_line)

    def own_hints(self, puzzle: str) -> dict[str, str]:
        """Each one's id, and its words."""
        return {f"own-{number}": hint for number, hint in enumerate(dict(self.hints).get(puzzle, ()), 1)}

    def gives_ready_made_hints(self, puzzle: str) -> bool:
        return not (self.own_hints_only and self.own_hints(puzzle))

    @property
    def has_own_house(self) -> bool:
        """Whether it is played by tables that no public page gives."""
        return self.difficulty.is_short and self.house_rules != STANDARD_HOUSE
