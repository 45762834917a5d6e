"""What an operator can ask of the game, however the request arrives."""

import re
from typing import Annotated, ClassVar

from pydantic import BeforeValidator, Field, ValidationError, field_validator

from firmware.game.settings import (
    LONGEST_GAME_MINUTES,
    LONGEST_HINT,
    DifficultyName,
    HouseNumber,
    PuzzleNames,
    puzzle_name,
)
from firmware.game.state import Challenge
from firmware.game.text import one_line
from firmware.validation import StrictModel, explain
from rules import InputError, TiltyardError
from rules.errors import advice, quoted

LONGEST_GAME_SECONDS = LONGEST_GAME_MINUTES * 60
OnePuzzle = Annotated[str, BeforeValidator(puzzle_name)]
LanguageName = Annotated[str, Field(max_length=40)]
"""As typed. `Prop.submit` looks it up, since the languages are files."""


class NotNowError(TiltyardError):
    """A well-formed command that makes no sense at this moment."""


class Command(StrictModel):
    name: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.name = re.sub(r"(?<=.)([A-Z])", r"_\1", cls.__name__).lower()


class Start(Command): ...


class Pause(Command): ...


class Resume(Command): ...


class Enable(Command): ...


class Disable(Command): ...


class RemoveStrike(Command): ...


class ClearHint(Command): ...


class ReleaseLock(Command): ...


class TiltLesson(Command): ...


class SetLanguage(Command):
    """For this group, until the next reset. With none given, it is the owner's again."""

    language: LanguageName | None = None


class Reset(Command):
    """Deal again. Any setting given here holds for that one game."""

    difficulty: DifficultyName | None = None
    minutes: float | None = Field(None, ge=0, le=LONGEST_GAME_MINUTES)
    puzzles: PuzzleNames | None = None
    house_rules: HouseNumber | None = None
    language: LanguageName | None = None

    @property
    def changes(self) -> dict[str, object]:
        return {name: value for name, value in self if name in Reset.model_fields and value is not None}


class Solve(Command):
    puzzle: OnePuzzle | None = None


class AddTime(Command):
    seconds: float = Field(ge=-LONGEST_GAME_SECONDS, le=LONGEST_GAME_SECONDS)


class Hint(Command):
    """Show the text or, with none, the next ready-made hint."""

    text: str | None = Field(None, max_length=LONGEST_HINT, coerce_numbers_to_str=True)
    puzzle: OnePuzzle | None = None

    @field_validator("text")
    @classmethod
    def _tidy(cls, text: str | None) -> str | None:
        if text is not None and not one_line(text):
            raise InputError("It is blank. Type a hint, or leave it out for the next ready-made one.")
        return text and one_line(text)


GAME_COMMANDS = (
    Start,
    Pause,
    Resume,
    Reset,
    Solve,
    AddTime,
    Hint,
    ClearHint,
    Enable,
    Disable,
    RemoveStrike,
    ReleaseLock,
    TiltLesson,
    SetLanguage,
)


# Only the simulator's own routes send the rest. A party refuses those that deal, as it does any reset.


class PlayAgain(Reset):
    """Deal the same kind of game."""


class PlayChallenge(Reset):
    challenge: Challenge


class SeeWorking(Command):
    """The players are about to be shown the working."""


def parse_command(message: object, known: tuple[type[Command], ...] = GAME_COMMANDS) -> Command:
    """Read an object such as `{"command": "add_time", "seconds": 60}`.

    Dashboard widgets mix up numbers and text, so each is taken for the other.
    """
    if not isinstance(message, dict) or not isinstance(message.get("command"), str):
        raise InputError('A command is a JSON object such as {"command": "start"}.')
    arguments = dict(message)
    name = arguments.pop("command")
    by_name = {kind.name: kind for kind in known}
    if (kind := by_name.get(name.strip().lower())) is None:
        raise InputError(f"There is no command {quoted(name)}. {advice(name, by_name)}")
    try:
        return kind.model_validate(arguments)
    except ValidationError as error:
        raise InputError(f"{kind.name}: {explain(error.errors()[0], kind)}") from None
