"""Keeping a page up to date over a WebSocket or, failing that, by polls."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from io import BytesIO

from aiohttp import WSCloseCode, web
from PIL import Image

from firmware.web.live.polls import Polls, Updates, as_json
from firmware.web.live.stale_commands import game_id, stamp
from firmware.web.route_context import SITE, Site
from rules.language import tr

MOST_LIVE_PAGES = 100
SEATS_KEPT_FOR_OPERATOR = 10
SEND_SECONDS = 5.0
PING_SECONDS = 10.0
BEAT_SECONDS = 0.5
RECHECK_SECONDS = 1.0
LIVE = web.AppKey("live", set[web.WebSocketResponse])
POLLS = web.AppKey("polls", Polls)


class Changes:
    """Remembers what one page was last sent under each name."""

    def __init__(self) -> None:
        self._sent: dict[str, object] = {}

    def differs(self, name: str, value: object) -> bool:
        if name in self._sent and self._sent[name] == value:
            return False
        self._sent[name] = value
        return True


async def stream(
    request: web.Request,
    updates: Updates,
    period: float,
    *,
    operator: bool,
    own_seat: bool = False,
    while_open: AbstractContextManager[None] | None = None,
) -> web.StreamResponse:
    """Send updates until the page leaves, stops reading, or loses the operator's rights.

    A box has seats of its own, so that a full room cannot keep it out, nor it the room.
    """
    polls, while_open = request.app[POLLS], while_open or nullcontext()
    if ticket := request.query.get("poll"):
        return await polls.go_on(request, ticket)
    pages = len(request.app[LIVE]) + len(polls) - request.app[SITE].boxes_seats
    if not own_seat and pages >= MOST_LIVE_PAGES - (0 if operator else SEATS_KEPT_FOR_OPERATOR):
        raise web.HTTPServiceUnavailable(
            text=tr("The box already serves {pages} live pages. Close one.", pages=pages)
        )
    if "beat" in request.query:
        updates = _with_beat(updates, request.app[SITE], operator)
    if "poll" in request.query:
        return await polls.begin(request, updates, period, while_open)
    with while_open:
        return await _over_socket(request, updates, period, operator)


async def close_all(app: web.Application) -> None:
    await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY, drain=False) for socket in app[LIVE]))


def png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _with_beat(updates: Updates, site: Site, operator: bool) -> Updates:
    """A page cannot see a WebSocket's pings, so it needs a beat of its own to notice silence."""
    changes = Changes()

    def beat_and_updates() -> Iterator[object]:
        game = game_id(site.prop.view.game) if operator else None
        if changes.differs("beat", (game, time.monotonic() // BEAT_SECONDS)):
            yield {"beat": {"stamp": stamp(), "game": game}}
        yield from updates()

    return beat_and_updates


async def _over_socket(
    request: web.Request, updates: Updates, period: float, operator: bool
) -> web.StreamResponse:
    socket = web.WebSocketResponse(heartbeat=PING_SECONDS, compress=False, max_msg_size=1024, timeout=1)
    await socket.prepare(request)
    request.app[LIVE].add(socket)
    sending = asyncio.create_task(_send(request, socket, updates, period, operator))
    try:
        async for _ in socket:
            pass  # Pages have nothing to say here, but reading is how their leaving is noticed.
    finally:
        request.app[LIVE].discard(socket)
        sending.cancel()
        with suppress(asyncio.CancelledError):
            await sending
    return socket


async def _send(
    request: web.Request, socket: web.WebSocketResponse, updates: Updates, period: float, operator: bool
) -> None:
    auth, clock = request.app[SITE].auth, asyncio.get_running_loop().time
    checked_at = clock()
    try:
        with suppress(TimeoutError, ConnectionError, web.HTTPError):
            while True:
                if operator and clock() - checked_at >= RECHECK_SECONDS:
                    checked_at = clock()
                    if not auth.admits(request):
                        return
                for update in updates():
                    async with asyncio.timeout(SEND_SECONDS):
                        await (
                            socket.send_bytes(update)
                            if isinstance(update, bytes)
                            else socket.send_str(as_json(update))
                        )
                await asyncio.sleep(period)
    finally:
        if request.transport and not socket.closed:
            request.transport.abort()
