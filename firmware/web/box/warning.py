"""The page before the browser's warning about our certificate, which shows the way through it."""

from aiohttp import web

from firmware.languages import known_code
from firmware.web.access.guards import CONTENT_POLICY
from firmware.web.language import COOKIE
from firmware.web.rendering import page
from firmware.web.route_context import SITE

routes = web.RouteTableDef()


@routes.get("/box/start")
async def start(request: web.Request) -> web.Response:
    https_port = request.app[SITE].address.https_port
    # Not every browser takes a cookie along from http to https.
    chosen = known_code(request.query.get("lang") or request.cookies.get(COOKIE))
    box = f"/box?lang={chosen}" if chosen else "/box"
    if https_port is None or request.secure:
        raise web.HTTPSeeOther(box)  # Browsers carry the #token over.
    browser = _likely_browser(request.headers.get("User-Agent", ""))
    response = page("box/warning.html", https_port=https_port, likely=browser, box=box)
    # The page tries https, to learn whether this phone has passed the warning already.
    response.headers["Content-Security-Policy"] = f"{CONTENT_POLICY}; connect-src https://*:{https_port}"
    return response


def _likely_browser(user_agent: str) -> str:
    """Nearly all of them say "Safari", so that comes last."""
    if "Firefox" in user_agent or "FxiOS" in user_agent:
        return "firefox"
    return "chrome" if "Chrome" in user_agent or "CriOS" in user_agent else "safari"
