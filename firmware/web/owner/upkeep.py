"""What the routes that change the whole box share."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from aiohttp import web

from firmware.game.commands import NotNowError
from firmware.web.route_context import SITE
from firmware.web.settings import Caller

if TYPE_CHECKING:
    from firmware.runtime.upkeep import Upkeep


def upkeep_of(request: web.Request) -> "Upkeep":
    if (upkeep := request.app[SITE].upkeep) is None:
        raise NotNowError("This box was started without a settings file of its own.")
    return upkeep


@asynccontextmanager
async def changing(request: web.Request) -> AsyncIterator["Upkeep"]:
    """One change at a time, and none that a restart would cut short or a restore would undo."""
    async with (upkeep := upkeep_of(request)).changing:
        if upkeep.restarting:
            raise NotNowError("The box is restarting, so nothing was changed. Try again in a moment.")
        yield upkeep


def caller_of(request: web.Request) -> Caller:
    return Caller(request.remote or "0.0.0.0", (request.url.host or "").rstrip("."))
