"""Everyday care: the page, and changing the password. It gathers the routes for printing and the report."""

import time

from aiohttp import web

from firmware.validation import StrictModel
from firmware.web.access.password import LONGEST_PASSWORD, SHORTEST_PASSWORD, chosen_password, tidied
from firmware.web.owner import printing
from firmware.web.rendering import in_page_thread, never_stored, page
from firmware.web.request_body import read_as
from firmware.web.route_context import SITE
from rules import InputError


class NewPassword(StrictModel):
    current: str
    new: str
    again: str


async def care_page(request: web.Request) -> web.Response:
    site = request.app[SITE]
    return page(
        "owner/care.html",
        why_no_change=site.auth.why_no_change,
        shortest=SHORTEST_PASSWORD,
        longest=LONGEST_PASSWORD,
        level=site.prop.settings.game.difficulty,
        not_on_offer=printing.not_on_offer(site.prop.settings),
    )


async def change_password(request: web.Request) -> web.Response:
    typed = await read_as(request, NewPassword)
    new = chosen_password(typed.new)
    if tidied(typed.again) != new:
        raise InputError("The two new passwords differ. Type the same one twice.")
    response = web.json_response({})
    await request.app[SITE].auth.change_password(response, request, typed.current, new)
    return response


async def report(request: web.Request) -> web.Response:
    site, simulated = request.app[SITE], "sim" in request.app.router

    def pack() -> bytes:
        from firmware.web.owner.bug_report import bug_report  # Most runs never need it.

        return bug_report(site, simulated)

    name = time.strftime("tiltyard-report-%Y%m%d-%H%M%S.zip")
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    body = await in_page_thread(pack)
    return never_stored(web.Response(body=body, content_type="application/zip", headers=headers))


routes = [
    web.get("/console/care", care_page),
    web.post("/api/password", change_password),
    web.get("/api/report.zip", report),
    *printing.routes,
]
