"""The Wi-Fi page."""

import socket
from typing import TYPE_CHECKING, Annotated

from aiohttp import web
from pydantic import BeforeValidator

from firmware.validation import StrictModel, as_text
from firmware.web.rendering import page
from firmware.web.request_body import read_as
from firmware.web.route_context import SITE, Site
from firmware.wifi.networks import name_of

if TYPE_CHECKING:
    from firmware.wifi import Wifi

NOT_A_BOX = "This page is for a real box. Here, Tiltyard leaves the computer's network alone."
# Any other complaint of pydantic's would quote the key.
Text = Annotated[str, BeforeValidator(as_text)]
routes = web.RouteTableDef()


class Named(StrictModel):
    name: Text


class Join(Named):
    key: Text = ""


@routes.get("/console/wifi")
async def wifi_page(request: web.Request) -> web.Response:
    site = request.app[SITE]
    by_name = f"http://{socket.gethostname().partition('.')[0]}.local:{site.address.port}/console/wifi"
    return page("owner/wifi.html", by_name=by_name, has_reset=site.prop.settings.buttons.reset is not None)


@routes.get("/api/wifi")
async def state(request: web.Request) -> web.Response:
    return _report(request.app[SITE])


@routes.post("/api/wifi/scan")
async def scan(request: web.Request) -> web.Response:
    await _wifi(request).scan()
    return _report(request.app[SITE])


@routes.post("/api/wifi/join")
async def join(request: web.Request) -> web.Response:
    wanted = await read_as(request, Join)
    await _wifi(request).join(wanted.name, wanted.key)
    return _report(request.app[SITE])


@routes.post("/api/wifi/forget")
async def forget(request: web.Request) -> web.Response:
    await _wifi(request).forget((await read_as(request, Named)).name)
    return _report(request.app[SITE])


def _wifi(request: web.Request) -> "Wifi":
    if wifi := request.app[SITE].wifi:
        return wifi
    raise web.HTTPServiceUnavailable(text=NOT_A_BOX)


def _report(site: Site) -> web.Response:
    if not (wifi := site.wifi) or not wifi.radio:
        return web.json_response({"available": False, "problem": wifi.problem if wifi else NOT_A_BOX})
    known = dict.fromkeys(name_of(profile.ssid) for profile in wifi.known)
    networks = [
        {"name": each.name, "signal": each.signal, "security": each.security, "known": each.name in known}
        for each in wifi.in_range
    ]
    seen = {each.name for each in wifi.in_range}
    networks += [
        {"name": name, "signal": None, "security": None, "known": True} for name in known if name not in seen
    ]
    return web.json_response(
        {
            "available": True,
            "problem": wifi.problem,
            "link": wifi.link,
            "network": wifi.network_name,
            "wired": wifi.radio.wired,
            "addresses": site.address.network_urls(),
            "networks": networks,
            "attempt": wifi.attempt and wifi.attempt._asdict(),
            "hotspot": wifi.hotspot._asdict() | {"automatic": site.prop.settings.wifi.hotspot},
            "playing": site.prop.state.any_in_play,
        }
    )
