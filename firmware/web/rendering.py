"""Filling in page templates. Whatever goes into one is escaped."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from aiohttp import web

from rules.language import ENGLISH, current_language

if TYPE_CHECKING:
    from jinja2 import Environment

STATIC = Path(__file__).with_name("static")
T = TypeVar("T")


def _picture(name: str) -> str:
    """Some have words on them, and browsers keep them."""
    return f"/manual/{name}.png" + (
        f"?lang={code}" if (code := current_language().code) != ENGLISH.code else ""
    )


# A bare page has no masthead: it is for a frame within another page, or a copy that stands alone.
_DEFAULTS = {"bare": False, "static": "/static/{}".format, "picture": _picture}
# One thread, so that a roomful of phones cannot crowd out the game's own.
_page_thread = ThreadPoolExecutor(1, "manual")


async def in_page_thread(slow_job: Callable[[], T]) -> T:
    return await asyncio.get_running_loop().run_in_executor(_page_thread, copy_context().run, slow_job)


def page(template: str, status: int = 200, **values: object) -> web.Response:
    return web.Response(text=render(template, **values), status=status, content_type="text/html")


def render(template: str, **values: object) -> str:
    return _templates().get_template(template).render(_DEFAULTS | values)


@cache
def _templates() -> "Environment":
    # Imported at the first page, since the box should not wait for it at start-up.
    from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

    from firmware.web.template_words import teach_languages

    templates = Environment(
        loader=ChoiceLoader([PackageLoader("firmware.web"), PackageLoader("firmware", "puzzles")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    teach_languages(templates)
    return templates


def never_stored(response: web.Response) -> web.Response:
    """So that a house's cards or the answers cannot be had from the browser's history after signing out."""
    response.headers["Cache-Control"] = "no-store"
    return response
