"""The front page, and signing in."""

import asyncio
import re
from urllib.parse import parse_qsl

from aiohttp import web

from firmware.invocation import password_command
from firmware.web.rendering import page
from firmware.web.request_body import read_body
from firmware.web.route_context import SITE
from rules.language import tr

routes = web.RouteTableDef()


@routes.get("/")
async def home(request: web.Request) -> web.Response:
    return page("home.html", simulated="sim" in request.app.router)


@routes.get("/login")
async def login_form(request: web.Request) -> web.Response:
    auth, destination = request.app[SITE].auth, _own_page(request.query.get("next", ""))
    if not auth.locked:
        return _go_to(destination)
    if auth.takes_ticket(request.query.get("ticket", "")):
        return await _signed_in(request, destination)
    return _login_page(request, destination)


@routes.post("/login")
async def login(request: web.Request) -> web.Response:
    form = dict(parse_qsl((await read_body(request)).decode(errors="replace")))
    destination = _own_page(form.get("next", ""))
    try:
        if request.app[SITE].auth.is_password(request, form.get("password", "")):
            return await _signed_in(request, destination)
    except web.HTTPTooManyRequests as refusal:
        return _login_page(request, destination, refusal.status, refusal.text)
    return _login_page(request, destination, 401, tr("That is not the password."))


@routes.post("/logout")
async def logout(request: web.Request) -> web.Response:
    response = _go_to("/")
    await asyncio.to_thread(request.app[SITE].auth.sign_out, response, request)
    return response


def _login_page(
    request: web.Request, destination: str, status: int = 200, problem: str | None = None
) -> web.Response:
    password = request.app[SITE].auth.password
    return page(
        "login.html",
        status,
        destination=destination,
        problem=problem,
        from_environment=bool(password.from_environment),
        unsaved=password.unsaved,
        command=password_command(password.state_dir),
    )


def _own_page(path: str) -> str:
    return path if re.fullmatch("(/[a-z]+)+", path) else "/console"


async def _signed_in(request: web.Request, destination: str) -> web.Response:
    response = _go_to(destination)
    await asyncio.to_thread(request.app[SITE].auth.sign_in, response, request)
    return response


def _go_to(path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": path})
