"""What every request passes through: who sent it, whether they may, and how a refusal reads."""

import socket
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler

from firmware.game.commands import NotNowError
from firmware.languages import known_code
from firmware.web.rendering import page
from firmware.web.route_context import SITE
from rules import InputError, TiltyardError
from rules.errors import quoted
from rules.language import tr

GUEST_API = "/api/guest/"
"""Every other route under /api is the operator's, so a new one is closed until it is put here."""
OPERATOR_PAGES = ("/console", "/sim", "/party/host")
ANY_ORIGIN = "/trigger/"
"""Room software calls these from its own pages. Their secret is in the path."""
CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' blob: data:; "
    "style-src 'self' 'unsafe-inline'; base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)
_HEADERS = {
    "Content-Security-Policy": CONTENT_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-cache",
}


@web.middleware
async def explain_refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except TiltyardError as error:
        status = 400 if isinstance(error, InputError) else 409 if isinstance(error, NotNowError) else 503
        return _refusal(request, status, str(error))
    except web.HTTPError as error:
        stock = error.text == f"{error.status}: {error.reason}"
        message = f"{error.reason}: {request.method} {quoted(request.path)}." if stock else error.text or ""
        response = _refusal(request, error.status, message)
        response.headers.update(
            {name: value for name, value in error.headers.items() if name != "Content-Type"}
        )
        return response


@web.middleware
async def check_sender(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keep other sites' pages out, even when they run in the operator's own browser."""
    host = request.headers.get("Host", "localhost")
    if not _is_our_name(host, socket.gethostname().lower(), request.app[SITE].prop.settings.web.names):
        raise web.HTTPForbidden(
            text=tr(
                "This box is not called {name}. Use its address, or add the name to web.names.",
                name=quoted(host),
            )
        )
    origin = request.headers.get("Origin")
    if (
        origin
        and origin.partition("://")[2].lower() != host.lower()
        and not _route(request).startswith(ANY_ORIGIN)
    ):
        raise web.HTTPForbidden(text="Pages from other sites may not use this box.")
    return await handler(request)


@web.middleware
async def check_operator(request: web.Request, handler: Handler) -> web.StreamResponse:
    route = _route(request)
    is_api = route.startswith("/api/") and not route.startswith(GUEST_API)
    for_operator = is_api or route.startswith(OPERATOR_PAGES)
    if for_operator and not request.app[SITE].auth.admits(request):
        if is_api:
            raise web.HTTPUnauthorized(
                text="This needs the password. Send `Authorization: Bearer PASSWORD`, or sign in at /login.",
                headers={"WWW-Authenticate": "Bearer"},
            )
        asked = {"lang": code} if (code := known_code(request.query.get("lang"))) else {}
        raise web.HTTPSeeOther("/login?" + urlencode({"next": route} | asked))
    if for_operator and (wifi := request.app[SITE].wifi):
        wifi.hear_operator()
    return await handler(request)


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)


def _route(request: web.Request) -> str:
    """The matched route's own path, which no spelling of the URL can disguise. Empty if none matched."""
    resource = request.match_info.route.resource
    return resource.canonical if resource else ""


def _refusal(request: web.Request, status: int, message: str) -> web.Response:
    if not request.path.startswith("/api/") and "text/html" in request.headers.get("Accept", ""):
        return page("refusal.html", status, message=message)
    return web.json_response({"error": message}, status=status)


@lru_cache(maxsize=16)
def _is_our_name(host: str, own: str, extra_names: tuple[str, ...]) -> bool:
    """An address is always fine: only a name can be pointed at the box by someone else."""
    try:
        name = (urlsplit(f"//{host}").hostname or "").rstrip(".")
        short = own.partition(".")[0]
        if name not in ("localhost", own, short, f"{short}.local", *map(str.lower, extra_names)):
            ip_address(name)
    except ValueError:
        return False
    return "@" not in host
