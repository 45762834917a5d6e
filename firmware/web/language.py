"""Which language a request is answered in, and the catalog for a page's scripts."""

import asyncio
import json
import re
from collections.abc import Iterator
from functools import cache
from gettext import c2py

from aiohttp import web
from aiohttp.typedefs import Handler

from firmware.languages import known_code, language, language_files, loaded_language, read_catalog
from firmware.web.route_context import SITE
from rules.language import ENGLISH, speaking

COOKIE, HEADER = "tiltyard-language", "Tiltyard-Language"
COOKIE_SECONDS = 365 * 24 * 3600
FOR_THE_OWNER = tuple(
    f"/console/{name}" for name in ("settings", "look", "check", "backup", "wifi", "care", "history")
)
"""These pages are in English alone."""
FOR_THE_ROOM = ("/console/cards", "/console/print/")
"""These are printed for the box's players, whoever's phone prints them."""
COUNTS = 200
"""A script may not evaluate a plural rule, so it gets a table. Every language's rule repeats each 100."""
routes = web.RouteTableDef()


@web.middleware
async def choose_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    asked = known_code(request.query.get("lang"))
    code = asked or _unasked(request)
    if request.path.startswith(FOR_THE_OWNER):
        code = ENGLISH.code
    with speaking(loaded_language(code) or await asyncio.to_thread(language, code)):
        response = await handler(request)
    if response.content_type == "text/html" and not response.prepared:
        response.headers["Vary"] = f"Accept-Language, Cookie, {HEADER}"
        if asked and "embed" not in request.query and not request.path.startswith(FOR_THE_ROOM):
            response.set_cookie(COOKIE, asked, max_age=COOKIE_SECONDS, samesite="Lax")
    return response


def _unasked(request: web.Request) -> str:
    """The API answers in English, unless one of our pages is calling it."""
    if request.path.startswith(FOR_THE_ROOM):
        return request.app[SITE].prop.settings.game.language
    wanted = [request.headers.get(HEADER)]
    if not request.path.startswith(("/api/", "/trigger/", "/static/")):
        wanted += [request.cookies.get(COOKIE), *_accepted(request.headers.get("Accept-Language", ""))]
    return next(filter(None, map(known_code, wanted)), ENGLISH.code)


def _accepted(header: str) -> Iterator[str]:
    found = re.findall(r"([A-Za-z][\w-]*)\s*(?:;\s*q=(\d(?:\.\d+)?))?", header)
    return (tag for tag, weight in sorted(found, key=lambda each: -float(each[1] or 1)) if float(weight or 1))


@routes.get("/translations/{code}.js")
async def translations(request: web.Request) -> web.Response:
    code = request.match_info["code"]
    if code not in language_files() or await asyncio.to_thread(language, code) is ENGLISH:
        raise web.HTTPNotFound
    return web.Response(text=await asyncio.to_thread(_script, code), content_type="text/javascript")


@cache
def _script(code: str) -> str:
    """Only what scripts say, and the words for colors and the like."""
    catalog, messages = read_catalog(code), {}
    for message in catalog:
        places = [place for place, _ in message.locations]  # An editor may have dropped them.
        wanted = message.id and (
            message.context or not places or any(each.endswith(".js") for each in places)
        )
        if wanted and not message.fuzzy:
            first = message.id if isinstance(message.id, str) else message.id[0]
            messages[f"{message.context}|{first}" if message.context else first] = message.string
    forms = [*map(c2py(catalog.plural_expr), range(COUNTS))]
    return f"globalThis.TRANSLATIONS = {json.dumps({'messages': messages, 'forms': forms})};"
