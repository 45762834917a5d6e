"""Sentences in the reader's language. It is English unless a caller is `speaking` another.

A sentence is translated whole. `{color}` takes a value, and `{Color}` the same with a capital.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from gettext import NullTranslations
from typing import Any, NamedTuple, TypeVar, cast

from rules.words import Word

PLACEHOLDER = re.compile(r"\{(\w+)\}")
Function = TypeVar("Function", bound=Callable[..., Any])


class Language(NamedTuple):
    code: str
    catalog: NullTranslations
    join: Callable[[Sequence[str], str], str]
    """Makes a list that ends with "and" or with "or"."""
    decimal_point: str = "."


def _in_english(things: Sequence[str], last: str) -> str:
    return f" {last} ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


ENGLISH = Language("en", NullTranslations(), _in_english)
_language = ContextVar("language", default=ENGLISH)


def current_language() -> Language:
    return _language.get()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """For this thread or task."""
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def tr(sentence: str, /, **values: object) -> str:
    return filled(sentence and _language.get().catalog.gettext(sentence), values)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """`{count}` is filled in too."""
    return filled(_language.get().catalog.ngettext(one, many, count), {"count": count, **values})


def tr_in(context: str, sentence: str, /, **values: object) -> str:
    """For English words that mean two things, such as "right"."""
    return filled(_language.get().catalog.pgettext(context, sentence), values)


def marked(sentence: str) -> str:
    """For a table that is made once: it puts the sentence in the catalog, and `tr` is called on it later."""
    return sentence


def word(thing: object) -> str:
    """A color, a direction, a fraction or the like, as the reader writes it. Anything else is as it is."""
    if isinstance(thing, Word):
        return _language.get().catalog.pgettext(type(thing).__name__, thing.value)
    return str(thing).replace(".", _language.get().decimal_point) if isinstance(thing, float) else str(thing)


def capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(things: Iterable[object]) -> str:
    """In order, with commas."""
    return ", ".join(map(word, things))


def all_of(things: Iterable[object]) -> str:
    return _language.get().join([*map(word, things)], "and")


def one_of(things: Iterable[object]) -> str:
    return _language.get().join([*map(word, things)], "or")


def filled(sentence: str, values: Mapping[str, object], as_text: Callable[[object], str] = word) -> str:
    def value(placeholder: re.Match[str]) -> str:
        if (name := placeholder[1]) in values:
            return as_text(values[name])
        return capitalized(as_text(values[name.lower()])) if name.lower() in values else placeholder[0]

    return PLACEHOLDER.sub(value, sentence) if values else sentence


def cache_by_language(maxsize: int) -> Callable[[Function], Function]:
    """`lru_cache`, for a function whose result has words in it."""

    def decorate(function: Function) -> Function:
        cached = lru_cache(maxsize)(lambda _, *arguments, **named: function(*arguments, **named))

        @wraps(function)
        def call(*arguments: Any, **named: Any) -> Any:
            return cached(_language.get(), *arguments, **named)

        vars(call)["cache_clear"] = cached.cache_clear
        return cast(Function, call)

    return decorate
