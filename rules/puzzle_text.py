"""Puzzles and their solutions, as lines of text."""

from collections.abc import Iterator

from rules import Puzzle, worked_steps
from rules.pointmore import spell_flashes
from rules.steps import by_section


def summary(puzzle: Puzzle) -> Iterator[str]:
    if puzzle.difficulty and puzzle.solutions:
        yield f"Level:    {puzzle.difficulty}, with house rules {puzzle.house_rules}"
    if pointmore := puzzle.pointmore:
        yield f"Flashes:  {spell_flashes(pointmore.flashes)}"
        yield f"Tilt:     {', '.join(pointmore.directions)}"
    if alliances := puzzle.alliances:
        yield f"Strength: {puzzle.strength}" if puzzle.difficulty else f"Edgework: {puzzle.edgework}"
        yield f"Castles:  {' '.join(str(verdict.castle) for verdict in alliances.verdicts)}"
        yield f"Press:    {', '.join(action.upper() for action in alliances.actions)}"


def working(puzzle: Puzzle) -> Iterator[str]:
    for steps in by_section(worked_steps(puzzle)):
        yield steps[0].section
        for step in steps:
            yield f"  {step.question} {step.value}"
            yield f"      {step.reason}"
