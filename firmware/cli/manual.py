from pathlib import Path

import click

from firmware.cli.options import config_option
from firmware.cli.write_copies import (
    ANSWERS,
    INDEX,
    LABELS,
    folder_argument,
    language_of_copies,
    language_option,
    write_copies,
)
from firmware.settings.model import load_settings
from firmware.web.manual.copies import copies_for
from rules.language import speaking

FILES = {"manual": INDEX, "labels": LABELS, "answers": ANSWERS}
CONTENTS = {
    INDEX: "the manual. Open it in a browser to read or print it",
    LABELS: "edgework labels to stick on the box",
    ANSWERS: "the answer sheet. Keep it from the players",
}


@click.command()
@folder_argument
@config_option
@language_option
def manual(folder: Path, config: Path | None, typed_language: str | None) -> None:
    """Write the manual into DIR, to print or to read without the box.

    With --config it covers the puzzles that are played, and adds labels for fixed edgework and an answer
    sheet for a fixed puzzle. On starter and family the manual is one card a puzzle, and `cards` has the rest.
    """
    settings = load_settings(config)
    level = settings.game.difficulty
    with speaking(language_of_copies(typed_language, settings)):
        copies = {FILES[name]: make() for name, make in copies_for(settings).items()}
    write_copies(folder, copies, "the manual")
    for name in copies:
        click.echo(f"Wrote {folder / name}: {CONTENTS[name]}.")
    if level.is_short:
        click.echo(
            f"The settings play {level}, so it is one card a puzzle. Use `tiltyard cards` with another "
            "folder for the room clues and the game master's sheet, which has the answer."
        )
    elif config:
        if LABELS not in copies:
            click.echo("There are no labels, since the settings play no fixed edgework.")
        if ANSWERS not in copies:
            click.echo(
                "There is no answer sheet, since every answer is dealt afresh. Fix one under [puzzle]."
            )
