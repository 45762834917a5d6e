import json
from pathlib import Path

import click

from firmware.cli.options import json_option
from firmware.settings.model import load_settings
from firmware.settings.review import review
from rules import InputError
from rules.puzzle_text import summary


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@json_option
def check(file: Path, as_json: bool) -> None:
    """Check a settings file, and print the answer to a fixed puzzle."""
    try:
        fixed, odds, remarks, warnings = review(load_settings(file))
    except InputError as error:
        if as_json:
            click.echo(json.dumps({"ok": False, "errors": str(error).splitlines()}))
        raise
    if as_json:
        click.echo(
            json.dumps({"ok": True, "puzzle": fixed.to_json(), "guessing_odds": odds, "warnings": warnings})
        )
    else:
        warned = (f"Warning: {warning}" for warning in warnings)
        click.echo("\n".join([f"{file} is good.", *summary(fixed), *remarks, *warned]))
