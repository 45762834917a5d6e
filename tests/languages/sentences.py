"""Every sentence that the source marks for translation, as a catalog."""

from functools import cache

from babel.messages import Catalog
from babel.messages.extract import extract_from_file

from firmware.web.template_words import with_braces
from rules import BannerColor, Difficulty, Direction, Emblem, FlashColor, Pattern
from rules.alliances.steps import Relation
from rules.pointmore.short_steps import Order
from tests.support.reference import ROOT

WORDS = (BannerColor, Difficulty, Direction, Emblem, FlashColor, Order, Pattern, Relation)
"""The buttons, the ports and the puzzles have the same names everywhere."""
ONE, PLURAL, IN_CONTEXT = None, (1, 2), ((1, "c"), 2)
KINDS = {
    ".py": ("python", {"tr": ONE, "marked": ONE, "tr_plural": PLURAL, "tr_in": IN_CONTEXT}, {}),
    ".js": (
        "javascript",
        {"tr": ONE, "trPlural": PLURAL, "trIn": IN_CONTEXT},
        {"jsx": False, "parse_template_string": True},
    ),
    ".html": (
        "jinja2.ext:babel_extract",
        {"_": ONE, "gettext": ONE, "ngettext": PLURAL, "pgettext": IN_CONTEXT},
        {"trimmed": "true", "newstyle_gettext": "true", "silent": "false", "trim_blocks": "true"},
    ),
}


def source_files():
    found = (path for package in ("rules", "firmware") for path in (ROOT / package).rglob("*"))
    return sorted(path for path in found if path.suffix in KINDS)


def sentences_in(path):
    method, keywords, options = KINDS[path.suffix]
    for _, message, comments, context in extract_from_file(
        method, path, keywords, ["Translators:"], options, True
    ):
        yield (
            with_braces(message) if isinstance(message, str) else tuple(map(with_braces, message)),
            comments,
            context,
        )


@cache
def sentences():
    catalog = Catalog()
    for kind in WORDS:
        for member in kind:
            catalog.add(member.value, context=kind.__name__)
    for path in source_files():
        for message, comments, context in sentences_in(path):
            place = [(path.relative_to(ROOT).as_posix(), None)]
            catalog.add(message, locations=place, auto_comments=comments, context=context)
    return catalog
