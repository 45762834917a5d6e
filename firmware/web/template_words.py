"""Translation in templates: Jinja's `trans` and `_`, with the placeholders that Python and scripts have."""

import re
from typing import Any

from jinja2 import Environment
from markupsafe import Markup, escape

from firmware.languages import language_names
from rules import language
from rules.language import current_language, filled


def teach_languages(templates: Environment) -> None:
    templates.add_extension("jinja2.ext.i18n")
    templates.policies["ext.i18n.trimmed"] = True
    vars(templates)["newstyle_gettext"] = True
    templates.globals |= {"_": _gettext, "gettext": _gettext, "ngettext": _ngettext, "pgettext": _pgettext}
    templates.globals |= {"language": lambda: current_language().code, "language_names": language_names}
    templates.filters |= {"word": language.word, "capitalized": language.capitalized}
    templates.filters |= {
        each.__name__: _joined(each) for each in (language.listed, language.all_of, language.one_of)
    }


def with_braces(sentence: str) -> str:
    """`trans` writes its placeholders as %(name)s, and a percent sign as %%."""
    return re.sub(r"%\((\w+)\)s|%%", lambda found: f"{{{found[1]}}}" if found[1] else "%", sentence)


def _gettext(sentence: str, /, **values: object) -> Markup:
    return _as_markup(sentence and current_language().catalog.gettext(with_braces(sentence)), values)


def _ngettext(one: str, many: str, count: int, /, **values: object) -> Markup:
    sentence = current_language().catalog.ngettext(with_braces(one), with_braces(many), count)
    return _as_markup(sentence, {"count": count, "num": count, **values})


def _pgettext(context: str, sentence: str, /, **values: object) -> Markup:
    return _as_markup(current_language().catalog.pgettext(context, with_braces(sentence)), values)


def _as_markup(sentence: str, values: dict[str, object]) -> Markup:
    """The sentence is ours, and may hold markup. A value is text."""
    return Markup(filled(sentence, values, _escaped))


def _escaped(value: object) -> str:
    return str(value if isinstance(value, Markup) else escape(language.word(value)))


def _joined(join: Any) -> Any:
    return lambda things: Markup(join(map(_escaped, things)))
