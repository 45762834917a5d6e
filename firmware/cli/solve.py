import io
import json
import sys
from collections.abc import Iterator
from itertools import count
from typing import BinaryIO

import click

from firmware.cli.options import difficulty_option, house_rules_option, json_option, note_idle_house_rules
from firmware.text_encoding import decoded
from rules import Difficulty, InputError, Puzzle, worked_steps
from rules.json_text import parse_json
from rules.puzzle_text import summary, working

LONGEST_LINE = 64 * 1024


@click.group(no_args_is_help=True)
@json_option
def solve(as_json: bool) -> None:
    """Solve a puzzle, and show the working."""


@solve.command()
@click.argument("flashes", nargs=-1, required=True)
@difficulty_option
@house_rules_option
@json_option
def pointmore(flashes: tuple[str, ...], difficulty: str, house_rules: int, as_json: bool) -> None:
    """Solve six flashes, such as RWYBPR or "red white yellow blue purple red"."""
    _print_solution({"flashes": " ".join(flashes)}, difficulty, house_rules, as_json)


@solve.command()
@click.option(
    "--edgework",
    help='On easy, normal and hard. Such as "3B 2H // CAR *FRK // [Parallel, Serial] // AB3DE4".',
)
@click.option(
    "--strength", type=int, metavar="N", help="On starter and family: yours, as the screen shows it."
)
@click.argument("castles", nargs=-1, required=True)
@difficulty_option
@house_rules_option
@json_option
def alliances(
    castles: tuple[str, ...], difficulty: str, house_rules: int, as_json: bool, **yours: object
) -> None:
    """Solve three castles, each such as red,skull,chevron,12. Starter and family need no area number."""
    needed, unused = ("strength", "edgework") if Difficulty(difficulty).is_short else ("edgework", "strength")
    if yours[needed] is None:
        cure = f" On {difficulty} it takes the place of '--{unused}'. Check '--difficulty'."
        raise click.UsageError(f"Missing option '--{needed}'.{cure * (yours[unused] is not None)}")
    if yours[unused] is not None:
        click.echo(f"Warning: --{unused} has no effect on {difficulty}.", err=True)
    _print_solution({"castles": castles, **yours}, difficulty, house_rules, as_json)


@solve.command("-")
@json_option
def each_line(as_json: bool) -> None:
    """Read one JSON puzzle a line, and write each back with its answers."""
    failed = False
    for number, line in _lines(sys.stdin.buffer):
        try:
            asked = parse_json(line)
            puzzle = Puzzle.from_json(asked)
        except InputError as error:
            # Every line gets a line back, so that the output still lines up with the input.
            failed = True
            click.echo(f"Line {number}: {error}", err=True)
            click.echo(json.dumps({"error": str(error)}))
        else:
            assert isinstance(asked, dict)
            _warn(puzzle, f"Line {number}: ")
            solved = puzzle.to_json()
            answers = {key: solved[key] for key in ("directions", "actions") if key in solved}
            click.echo(json.dumps(asked | answers))
    if failed:
        raise click.exceptions.Exit(2)


def _print_solution(asked: dict[str, object], difficulty: str, house_rules: int, as_json: bool) -> None:
    note_idle_house_rules(difficulty, house_rules)
    puzzle = Puzzle.from_json(asked | {"difficulty": difficulty, "house_rules": house_rules})
    group = click.get_current_context().parent
    if as_json or (group and group.params["as_json"]):
        click.echo(
            json.dumps(puzzle.to_json() | {"steps": [step.to_json() for step in worked_steps(puzzle)]})
        )
    else:
        click.echo("\n".join([*working(puzzle), "", *summary(puzzle)]))
    _warn(puzzle)


def _warn(puzzle: Puzzle, place: str = "") -> None:
    for warning in puzzle.edgework.warnings if puzzle.edgework else ():
        click.echo(f"{place}Warning: {warning}", err=True)


def _lines(stream: BinaryIO) -> Iterator[tuple[int, str]]:
    """Numbered lines that are not blank, each as soon as it comes."""
    buffered = io.BufferedReader(stream)  # type: ignore[type-var]
    start = buffered.peek()
    # What has come so far may end in the middle of a character.
    start = start.rstrip(bytes(range(128, 256))) or start
    text = io.TextIOWrapper(buffered, decoded(start, "The input").encoding, errors="replace")
    for number in count(1):
        if not (line := text.readline(LONGEST_LINE + 1)):
            return
        if len(line) > LONGEST_LINE:
            raise InputError(
                f"Line {number} is longer than {LONGEST_LINE // 1024} KB. Write one puzzle a line."
            )
        if (line := line.removeprefix("\N{BYTE ORDER MARK}")).strip():
            yield number, line
