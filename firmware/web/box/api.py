"""The routes of a phone that is a box. Its token lets it see and work that box, and nothing more."""

import asyncio
import time
from collections.abc import Iterator
from functools import partial

from aiohttp import web

from firmware.game.commands import NotNowError
from firmware.room.playing import wav_in_force
from firmware.room.slots import SLOTS, SOUNDS
from firmware.shared_types import BATCHES_A_SECOND
from firmware.web.box.batch import Sender, Sent
from firmware.web.box.feed import BoxFeed, why_no_box
from firmware.web.live.feed import stream
from firmware.web.request_body import read_as, validated
from firmware.web.route_context import SITE, Site
from rules.errors import quoted

FRAME_SECONDS = 1 / 30

routes = web.RouteTableDef()


@routes.get("/api/guest/box/live")
async def live(request: web.Request) -> web.StreamResponse:
    site, query = request.app[SITE], request.query
    sender = validated({name: query[name] for name in Sender.model_fields if name in query}, Sender)
    feed = BoxFeed(site, sender)
    seated = site.phones.has_free_seat(sender.token, site.prop.state.party)
    updates = partial(_with_sounds_edition, feed, site)
    return await stream(
        request, updates, FRAME_SECONDS, operator=False, own_seat=seated, while_open=feed.open()
    )


@routes.post("/api/guest/box/input")
async def take_input(request: web.Request) -> web.Response:
    sent, site = await read_as(request, Sent), request.app[SITE]
    if why_no_box(site, sent.token):
        raise web.HTTPForbidden(text="This phone does not hold a box just now.")
    phone = site.phones.page(sent.token, sent.page)
    if not phone or not phone.feeds:
        raise NotNowError("This page has lost touch with the box. Wait for it to reconnect.")
    if phone is not site.phones.newest[sent.token]:
        raise NotNowError("The box is open on a newer page. Reload this one to bring it back.")
    if not phone.outputs:
        raise NotNowError("The box is being handed to this page. Wait for it to show.")
    if not phone.allowance.take(time.monotonic()):
        raise web.HTTPTooManyRequests(
            text=f"Input is coming too fast. Send at most {BATCHES_A_SECOND} batches a second."
        )
    phone.taken = True
    phone.input.batches.append(sent.believed())
    return web.json_response({})


@routes.get("/api/guest/box/sounds")
async def sounds(_: web.Request) -> web.Response:
    return web.json_response({"sounds": [slot.name for slot in SOUNDS]})


@routes.get("/api/guest/box/sound/{clip}")
async def sound(request: web.Request) -> web.Response:
    clip, upkeep = request.match_info["clip"], request.app[SITE].upkeep
    if not (slot := SLOTS.get(("sound", clip))):
        raise web.HTTPNotFound(text=f"The box has no sound {quoted(clip)}.")
    wav = await asyncio.to_thread(wav_in_force, slot, upkeep.room.files if upkeep else None)
    return web.Response(body=wav, content_type="audio/wav")


def _with_sounds_edition(feed: BoxFeed, site: Site) -> Iterator[object]:
    """A phone keeps the clips that it has fetched, so it must hear when the room's own have changed."""
    edition = site.upkeep and site.upkeep.room.sounds_edition
    for news in feed.updates():
        if edition and isinstance(news, dict) and news.keys() & {"sounds", "loop"}:
            news["sounds_edition"] = edition
        yield news
