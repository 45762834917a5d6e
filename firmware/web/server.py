"""The web server: its routes, its limits, and starting and stopping it."""

import asyncio
import socket
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from aiohttp import web, web_fileresponse

from firmware.web import api, box, language, manual, owner, party, practice, sim, triggers, undrawable
from firmware.web.access import guards, login
from firmware.web.certificate import Certificate
from firmware.web.connections import IDLE_SECONDS, Connections, quiet_log
from firmware.web.console import history
from firmware.web.console import page as console
from firmware.web.live import feed
from firmware.web.live.polls import Polls
from firmware.web.live.stale_commands import refuse_late
from firmware.web.rendering import STATIC
from firmware.web.request_body import LARGEST_BODY
from firmware.web.route_context import SITE, Site

if TYPE_CHECKING:
    from hw_sim import Bench

# Over https, asyncio's sendfile breaks if the caller leaves in mid-file. aiohttp's own copying does not.
web_fileresponse.NOSENDFILE = True  # type: ignore[misc]


def build_app(site: Site, bench: "Bench | None") -> web.Application:
    app = web.Application(
        middlewares=[
            language.choose_language,
            guards.explain_refusals,
            guards.check_sender,
            web.normalize_path_middleware(append_slash=False, remove_slash=True),
            guards.check_operator,
            refuse_late,
        ],
        client_max_size=LARGEST_BODY,
    )
    app[SITE], app[feed.LIVE], app[feed.POLLS] = site, set(), Polls()
    app.on_response_prepare.append(guards.add_headers)
    app.on_shutdown.append(feed.close_all)
    for pages in (login, language, api, console, history, owner, manual, practice, box, triggers):
        app.add_routes(pages.routes)
    party.add_to(app)
    undrawable.add_to(app)
    if bench:
        sim.add_to(app, bench)
    app.router.add_static("/static", STATIC)
    return app


@asynccontextmanager
async def serving(
    site: Site, listeners: Mapping[socket.socket, Certificate | None], bench: "Bench | None"
) -> AsyncIterator[None]:
    """The same app on every listener: over https on one that has a certificate."""
    app = build_app(site, bench)
    connections = Connections()
    app.middlewares.insert(0, connections.note_request)
    runner = web.AppRunner(
        app, access_log=None, logger=quiet_log(), shutdown_timeout=1, keepalive_timeout=IDLE_SECONDS
    )
    await runner.setup()
    assert runner.server
    accepting = [
        asyncio.create_task(connections.accept(listener, runner.server, certificate))
        for listener, certificate in listeners.items()
    ]
    try:
        yield
    finally:
        for task in accepting:
            task.cancel()
        await asyncio.wait(accepting)
        await runner.cleanup()
