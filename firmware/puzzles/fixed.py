"""The `[puzzle]` settings, which make a puzzle the same for every group."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from firmware.game.settings import GameSettings
from firmware.puzzles.alliances.play import CastlesText, EdgeworkText
from firmware.puzzles.pointmore.play import FlashesText
from firmware.validation import StrictModel
from rules import Action, Difficulty, InputError, Puzzle, PuzzleName, parse_castles, rulings_relied_on
from rules.alliances.castles import without_areas
from rules.alliances.short_solver import STRENGTHS, parse_strength
from rules.words import whole_number

_ANY_STRENGTH = range(1, max(map(max, STRENGTHS.values())) + 1)


class PuzzleSettings(StrictModel):
    """What it may hold depends on the level, which is given as the validation's context."""

    flashes: FlashesText | None = Field(None, description='Fixed flashes, such as "RWYBPR".')
    edgework: EdgeworkText | None = Field(
        None, description='Fixed edgework, such as "3B 2H // CAR *FRK // [Parallel, Serial] // AB3DE4".'
    )
    castles: CastlesText | None = Field(
        None,
        description='Three fixed castles, each such as "red,skull,chevron,12". They stay after a strike. '
        "On `starter` and `family` the area number may be left out.",
    )
    strength: int | None = Field(
        None, description="Your fixed strength: from 1 to 6 on `starter`, and from 3 to 7 on `family`."
    )

    @field_validator("castles", mode="before")
    @classmethod
    def _with_areas_if_needed(cls, typed: Any, info: ValidationInfo) -> Any:
        if isinstance(info.context, Difficulty) and not info.context.is_short and typed is not None:
            try:
                parse_castles(typed)
            except InputError as error:
                with suppress(InputError):
                    parse_castles(typed, needs_area=False)
                    error = InputError(
                        f"They suit only starter and family. Deal again, or add areas: {error}"
                    )
                raise error from None
        return typed

    @field_validator("strength")
    @classmethod
    def _within_the_level(cls, typed: int | None, info: ValidationInfo) -> int | None:
        if typed is None:
            return None
        if isinstance(info.context, Difficulty) and info.context.is_short:
            return parse_strength(typed, info.context)
        return whole_number(typed, "The strength", _ANY_STRENGTH)

    @property
    def fixed(self) -> Puzzle:
        """For the dealer, at whatever level."""
        return Puzzle(self.flashes, self.edgework, self.castles, self.strength)

    def as_played(self, game: GameSettings) -> Puzzle:
        """What is the same in every such game. A puzzle that is wholly fixed has its solution."""
        flashes = self.flashes if PuzzleName.POINTMORE in game.puzzles else None
        ours = self if PuzzleName.ALLIANCES in game.puzzles else PuzzleSettings()
        if game.difficulty.is_short:
            castles = ours.castles and without_areas(ours.castles)
            return Puzzle(flashes, None, castles, ours.strength, game.difficulty, game.house_rules)
        return Puzzle(flashes, ours.edgework, ours.castles)

    def warnings(self, game: GameSettings) -> Iterator[str]:
        if not game.difficulty.is_short:
            yield from self._full_warnings()
            return
        played = self.as_played(game)
        alliances, pointmore = replace(played, strength=1).alliances, played.pointmore
        if alliances and set(alliances.actions) == {Action.PASS}:
            yield "All three castles are allies, so PASS alone wins. Change a castle's color."
        on_starter = replace(played, difficulty=Difficulty.STARTER).pointmore
        is_family = game.difficulty is Difficulty.FAMILY
        if is_family and pointmore and on_starter and pointmore.directions == on_starter.directions:
            yield (
                "These flashes leave the compass unturned and the order as it is, so the compass alone "
                "solves them. Choose flashes with another color twice."
            )

    def _full_warnings(self) -> Iterator[str]:
        if self.edgework:
            yield from self.edgework.warnings
        if self.edgework and self.castles and (rulings := rulings_relied_on(self.edgework, self.castles)):
            yield (
                f"The castles' answer depends on ruling {' and '.join(rulings)}. Tiltyard's manual gives it, "
                "but players with the original manual may get another. "
                "Change a castle if they might use that one."
            )
