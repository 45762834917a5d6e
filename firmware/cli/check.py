import json
from pathlib import Path

import click

from firmware.cli.options import json_option
from firmware.cli.puzzle_text import summary
from firmware.game.dealer import Dealer
from firmware.puzzles import PUZZLES
from firmware.puzzles.alliances.guessing_odds import guessing_odds, minutes_to_guess_together
from firmware.puzzles.alliances.play import Alliances
from firmware.settings.model import load_settings, warnings
from rules import InputError, PuzzleName


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@json_option
def check(file: Path, as_json: bool) -> None:
    """Check a settings file, and print the answer to a fixed puzzle."""
    try:
        settings = load_settings(file)
        dealt = Dealer(
            {name: kind.state for name, kind in PUZZLES.items()}, 0, settings.game, settings.puzzle.fixed
        ).first()
    except InputError as error:
        if as_json:
            click.echo(json.dumps({"ok": False, "errors": str(error).splitlines()}))
        raise
    fixed, warned = settings.puzzle.as_played(settings.game), list(warnings(settings))
    castles = dealt.puzzles.get(Alliances.name)
    castles_stay = isinstance(castles, Alliances) and castles.castles_stay
    odds = guessing_odds(settings.game, castles_stay) if castles else None
    if as_json:
        click.echo(
            json.dumps({"ok": True, "puzzle": fixed.to_json(), "guessing_odds": odds, "warnings": warned})
        )
        return
    click.echo("\n".join([f"{file} is good.", *summary(fixed)]))
    if odds is not None:
        click.echo(f"The odds of winning Alliances by guessing alone are {odds:.0%}.")
    if odds == 1 and castles_stay and settings.game.judge_together:
        minutes = minutes_to_guess_together(settings.game)
        click.echo(
            f"Players may try every answer, but would sit out {minutes:.0f} minutes of lockouts on average."
        )
    if PuzzleName.POINTMORE in settings.game.puzzles:
        click.echo("Pointmore is too long to guess: six tilts can be made in 262,144 ways.")
    if settings.game.auto_hint_minutes:
        rungs = sum(len(puzzle.ladder(settings.game)) for puzzle in dealt.puzzles.values())
        minutes = rungs * settings.game.auto_hint_minutes
        click.echo(f"The automatic hints tell a stuck group every answer after about {minutes:g} minutes.")
    for warning in warned:
        click.echo(f"Warning: {warning}")
