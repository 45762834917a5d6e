"""Brings .po files up to date with the source, or begins one: python -m tests.languages.update [CODE ...]"""

import sys
from io import BytesIO

from babel import Locale
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from firmware.languages import FOLDER, language_files
from tests.languages.sentences import sentences

KEPT_HEADERS = ("Language", "Language-Team", "Plural-Forms", "Content-Type")


class PlainCatalog(Catalog):
    """Without dates and placeholders for names, so that a file changes only when its sentences do."""

    @property
    def mime_headers(self):
        return [header for header in super().mime_headers if header[0] in KEPT_HEADERS]

    @mime_headers.setter
    def mime_headers(self, headers):
        self._set_mime_headers(headers)


def updated(code, old=None, translate=None):
    """A sentence that is new, or whose English has changed, is left empty."""
    locale = Locale.parse(code, sep="-")
    name = old.language_team if old else locale.display_name.capitalize()
    comment = old.header_comment if old else f"# Tiltyard in {locale.english_name}."
    catalog = PlainCatalog(locale, header_comment=comment, language_team=name, fuzzy=False)
    if old:
        catalog.mime_headers = [("Plural-Forms", old.plural_forms)]
    for message in sentences():
        if message.id:
            known = old and old.get(message.id, message.context)
            same = known and known.id == message.id
            empty = ("",) * catalog.num_plurals if message.pluralizable else ""
            added = catalog.add(
                message.id,
                translate(message.id) if translate else known.string if same else empty,
                message.locations,
                auto_comments=message.auto_comments,
                user_comments=known.user_comments if same else (),
                context=message.context,
            )
            added.flags = {"fuzzy"} if same and known.fuzzy else set()
    write_po(file := BytesIO(), catalog, width=0, include_lineno=False)
    return file.getvalue().rstrip() + b"\n"


def update(code):
    path = language_files().get(code.lower(), FOLDER / f"{code}.po")
    old = read_po(BytesIO(path.read_bytes()), abort_invalid=True) if path.exists() else None
    path.write_bytes(content := updated(code, old))
    empty = [each for each in read_po(BytesIO(content)) if each.id and not all(forms_of(each.string))]
    print(f"{path.name}: {len(empty)} to translate")


def forms_of(text):
    return (text,) if isinstance(text, str) else tuple(text)


if __name__ == "__main__":
    for each in sys.argv[1:] or language_files():
        update(each)
