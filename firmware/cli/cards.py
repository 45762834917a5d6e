from pathlib import Path

import click

from firmware.cli.options import config_option
from firmware.cli.write_copies import (
    INDEX,
    folder_argument,
    language_of_copies,
    language_option,
    write_copies,
)
from firmware.settings.model import load_settings
from firmware.web.manual.copies import printout_copy
from rules.language import speaking


@click.command()
@folder_argument
@config_option
@language_option
def cards(folder: Path, config: Path | None, typed_language: str | None) -> None:
    """Write the short levels' cards and room clues into DIR, to print.

    With --config they follow its level, house rules and puzzles, and the game master's sheet has the answer
    to a fixed puzzle.
    """
    settings = load_settings(config)
    with speaking(language_of_copies(typed_language, settings)):
        copy = printout_copy(settings)
    write_copies(folder, {INDEX: copy}, "the cards")
    click.echo(f"Wrote {folder / INDEX}: the cards and room clues. Open it in a browser to print it.")
    click.echo("Its last page is the game master's sheet. Keep that, and the file, from the players.")
    if config and not (level := settings.game.difficulty).is_short:
        click.echo(
            f"Warning: the settings play {level}, which needs `tiltyard manual`. "
            "These are the cards of starter and family, and the clues of family."
        )
