"""Writing printable copies into a folder, for `manual` and `cards`."""

from collections.abc import Mapping
from pathlib import Path

import click

from firmware.languages import language, parse_language
from firmware.settings.model import Settings
from firmware.web.manual.copies import SIGNATURE
from rules import InputError, TiltyardError
from rules.language import Language

INDEX, LABELS, ANSWERS = "index.html", "labels.html", "answers.html"
folder_argument = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path, readable=False))
language_option = click.option(
    "--language",
    "typed_language",
    metavar="CODE",
    help="The language of the pages, such as en, de or es. By default that of --config, or else English.",
)


def language_of_copies(typed: str | None, settings: Settings) -> Language:
    return language(settings.game.language if typed is None else parse_language(typed))


def write_copies(folder: Path, copies: Mapping[str, str], what: str) -> None:
    """Writes nothing if someone else's file is in the way."""
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file. Name a folder to write {what} into.")
        for path in (folder / name for name in copies):
            if path.exists() and not _is_ours(path):
                raise InputError(
                    f"{path} is not Tiltyard's, so nothing was written. Move it, or choose another folder."
                )
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in copies.items():
            (folder / name).write_text(text, encoding="utf-8")
        earlier = [name for name in (LABELS, ANSWERS) if name not in copies and _is_ours(folder / name)]
    except OSError as error:
        raise TiltyardError(
            f"Cannot write {what} into {folder}: {error.strerror}. Choose a folder that you can write to."
        ) from None
    for name in earlier:
        click.echo(f"Warning: {folder / name} is left from an earlier run, and may no longer match the box.")


def _is_ours(path: Path) -> bool:
    return path.is_file() and SIGNATURE.encode() in path.read_bytes()
