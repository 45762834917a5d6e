"""What the host chooses before the party begins."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from firmware.game.settings import LEVEL_NAMES, USUAL_PUZZLES, DifficultyName, HouseNumber, PuzzleNames
from firmware.game.text import one_line
from firmware.party.names import NUMBERED_PLAYER, NUMBERED_TEAM, check_name
from firmware.validation import StrictModel
from rules import LEVELS, Difficulty, InputError
from rules.house_rules import STANDARD_HOUSE
from rules.language import tr

MOST_TEAMS = 8
MOST_PLAYERS = 12
MOST_ROUNDS = MOST_PLAYERS
"""Enough for everyone to hold the box."""
LONGEST_TURN_MINUTES = 60
Name = Annotated[str, AfterValidator(one_line)]


class Terms(StrictModel):
    """What is played, whoever comes."""

    race: bool = Field(False, description="All teams play at once. Otherwise they take turns.")
    rounds: int = Field(2, ge=1, le=MOST_ROUNDS, description="How many turns each team gets.")
    puzzles: PuzzleNames = Field(USUAL_PUZZLES[:1], description="The puzzles in each turn.")
    difficulty: DifficultyName = Field(Difficulty.EASY, description=LEVEL_NAMES)
    climb_to: DifficultyName | None = Field(None, description="The last round's level, if it is harder.")
    house_rules: HouseNumber = Field(STANDARD_HOUSE, description="The tables for `starter` and `family`.")
    minutes: int = Field(6, ge=1, le=LONGEST_TURN_MINUTES, description="Time on the clock for a turn.")
    split: bool = Field(False, description="Give each reader a different part of the manual.")

    @model_validator(mode="after")
    def _check_climb(self) -> Self:
        if self.climb_to and LEVELS.index(self.climb_to) < LEVELS.index(self.difficulty):
            raise InputError(
                f"A party cannot climb from {self.difficulty} to {self.climb_to}, which is easier."
            )
        return self

    @property
    def levels(self) -> tuple[Difficulty, ...]:
        """One for each round, in even steps."""
        first = LEVELS.index(self.difficulty)
        rise = (LEVELS.index(self.climb_to or self.difficulty) - first) / max(self.rounds - 1, 1)
        return tuple(LEVELS[first + int(rise * round + 0.5)] for round in range(self.rounds))


class TeamEntry(StrictModel):
    name: Name = Field(description="The team's name.")
    players: tuple[Name, ...] = Field((), description="In the order in which they hold the box.")
    on_phone: bool | None = Field(None, description="Its holder's phone is its box, as is usual in a race.")


class Plan(Terms):
    teams: tuple[TeamEntry, ...] = Field(description="In the order of play.")

    @model_validator(mode="after")
    def _check_teams(self) -> Self:
        if not 1 <= len(self.teams) <= MOST_TEAMS:
            raise InputError(f"A party has from 1 to {MOST_TEAMS} teams, not {len(self.teams)}.")
        for index, team in enumerate(self.teams):
            check_name(team.name, NUMBERED_TEAM, (other.name for other in self.teams[:index]), team=index + 1)
            check_players(team.players, index + 1)
        if self.race and sum(team.on_phone is False for team in self.teams) > 1:
            raise InputError("Only one team in a race can have the real box. Put the others on phones.")
        return self

    @property
    def terms(self) -> Terms:
        return Terms(**self.model_dump(exclude={"teams"}))


def check_players(players: tuple[str, ...], team_number: int) -> None:
    if len(players) > MOST_PLAYERS:
        raise InputError(
            tr(
                "Team {team} has over {most} players. Move some to another team.",
                team=team_number,
                most=MOST_PLAYERS,
            )
        )
    for index, player in enumerate(players):
        check_name(player, NUMBERED_PLAYER, players[:index], player=index + 1, team=team_number)
