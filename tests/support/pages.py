"""The manual and practice, served within the test's own process so that its patches apply."""

import asyncio

from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer

from firmware.web import manual, practice
from firmware.web.language import choose_language
from firmware.web.manual.pages import _typeset


def fetch(path, body=None):
    async def ask():
        app = web.Application(middlewares=[choose_language])
        app.add_routes([*manual.routes, *practice.routes])
        async with TestClient(TestServer(app), raise_for_status=True) as guest:
            return await (await guest.request("POST" if body else "GET", path, json=body)).text()

    try:
        _typeset.cache_clear()
        return asyncio.run(ask())
    finally:
        _typeset.cache_clear()
