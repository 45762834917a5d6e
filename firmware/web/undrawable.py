"""Tells a page what in some typed text this box's screen cannot draw."""

import asyncio
import time
from itertools import islice

from aiohttp import web
from pydantic import Field

from firmware.show.runs import STAND_IN, lacking
from firmware.validation import StrictModel
from firmware.web.request_body import read_as

LONGEST_TEXT = 4200
"""Room for all of a puzzle's own hints in one field."""
MOST_NAMED = 8
MOST_WAITING = 16
REST_PER_WORK = 9


class _Typed(StrictModel):
    text: str = Field(max_length=LONGEST_TEXT)


class _Checker:
    """One text at a time, with a rest after each, so that guests get at most a tenth of a core."""

    def __init__(self) -> None:
        self._turn, self._waiting, self._rested_at = asyncio.Lock(), 0, 0.0

    async def answer(self, request: web.Request) -> web.Response:
        text = (await read_as(request, _Typed)).text
        if self._waiting >= MOST_WAITING:
            raise web.HTTPTooManyRequests(text="The box is checking too many texts. Try again in a moment.")
        self._waiting += 1
        try:
            async with self._turn:
                await asyncio.sleep(max(0, self._rested_at - time.monotonic()))
                signs = await asyncio.to_thread(self._check, text)
        finally:
            self._waiting -= 1
        return web.json_response(
            {"undrawable": signs[:MOST_NAMED], "more": len(signs) > MOST_NAMED, "instead": STAND_IN}
        )

    def _check(self, text: str) -> list[str]:
        began = time.thread_time()
        signs = list(islice(lacking(text), MOST_NAMED + 1))
        self._rested_at = time.monotonic() + (time.thread_time() - began) * REST_PER_WORK
        return signs


def add_to(app: web.Application) -> None:
    app.router.add_post("/api/guest/undrawable", _Checker().answer)
