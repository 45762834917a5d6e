import json
import secrets

import click

import rules
from firmware.cli.options import (
    difficulty_option,
    house_rules_option,
    json_option,
    note_idle_house_rules,
    seed_option,
)
from rules.puzzle_text import summary


@click.command()
@seed_option
@click.option("--count", type=click.IntRange(min=1), default=1, help="How many puzzles.")
@difficulty_option
@house_rules_option
@json_option
def deal(seed: int | None, count: int, difficulty: str, house_rules: int, as_json: bool) -> None:
    """Deal puzzles, with their answers. With --json, one puzzle object a line."""
    note_idle_house_rules(difficulty, house_rules)
    seed = secrets.randbits(48) if seed is None else seed
    for number in range(count):
        puzzle = rules.deal(seed, number, difficulty=difficulty, house_rules=house_rules)
        if as_json:
            click.echo(json.dumps(puzzle.to_json()))
        else:
            click.echo("\n".join([f"Seed {seed}, puzzle {number + 1}", *summary(puzzle), ""]))
