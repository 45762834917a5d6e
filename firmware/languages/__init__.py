"""The languages: one .po file each, read when it is first needed."""

import logging
import os
import re
import threading
from collections.abc import Sequence
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from rules import InputError
from rules.errors import advice, quoted
from rules.language import ENGLISH, Language

if TYPE_CHECKING:
    from babel.messages import Catalog

FOLDER = Path(__file__).parent
MORE_LANGUAGES = "TILTYARD_LANGUAGE_DIR"
_loaded = {ENGLISH.code: ENGLISH}
_loading = threading.Lock()
log = logging.getLogger(__name__)


@cache
def language_files() -> dict[str, Path]:
    folders = [FOLDER, *map(Path, filter(None, [os.environ.get(MORE_LANGUAGES)]))]
    return {
        path.stem.lower().replace("_", "-"): path for each in folders for path in sorted(each.glob("*.po"))
    }


@cache
def language_names() -> dict[str, str]:
    """By code, each as its own speakers call it, which is its file's `Language-Team`."""
    names = {ENGLISH.code: "English"}
    for code, path in language_files().items():
        with path.open(encoding="utf-8", errors="replace") as file:
            team = re.search(r"Language-Team: *([^<\\\"]+)", file.read(4096))
        names[code] = team[1].strip() if team else code
    return names


def known_code(typed: object) -> str | None:
    """ "de" for "DE", "de-AT" or "de_DE" too."""
    code, known = str(typed).strip().lower().replace("_", "-"), {ENGLISH.code, *language_files()}
    return next((each for each in (code, code.partition("-")[0]) if each in known), None)


def parse_language(typed: object) -> str:
    names = language_names()
    by_name = (code for code, name in names.items() if name.lower() == str(typed).strip().lower())
    if code := known_code(typed) or next(by_name, None):
        return code
    raise InputError(f"There is no language {quoted(typed)}. {advice(str(typed), names)}")


def loaded_language(code: str) -> Language | None:
    """For the game's thread, which may not wait for a file."""
    return _loaded.get(code)


def language(code: str) -> Language:
    """English if its file has gone or cannot be read."""
    if code not in _loaded:
        with _loading:
            _loaded[code] = _loaded.get(code) or _load(code)
    return _loaded[code]


def read_catalog(code: str) -> "Catalog":
    from babel.messages.pofile import read_po  # An English box never loads Babel.

    with language_files()[code].open("rb") as file:
        return read_po(file, abort_invalid=True)


def _load(code: str) -> Language:
    from babel import Locale
    from babel.lists import format_list
    from babel.messages.mofile import write_mo
    from babel.numbers import get_decimal_symbol

    try:
        write_mo(compiled := BytesIO(), read_catalog(code))
        compiled.seek(0)
        catalog, locale = GNUTranslations(compiled), Locale.parse(code, sep="-")
    except Exception as error:  # Babel has errors of many kinds.
        log.warning("The language %s cannot be used, so English takes its place: %r", code, error)
        return ENGLISH

    def join(things: Sequence[str], last: str) -> str:
        return format_list(things, "or" if last == "or" else "standard", locale)

    return Language(code, catalog, join, get_decimal_symbol(locale))
