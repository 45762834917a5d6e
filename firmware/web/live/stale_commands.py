"""Refusing a page's command that comes too late, or for another game.

A page cannot call a request back: TCP may deliver it long after the page gave up. So its feed brings a stamp
and the game's id, and it sends the latest of each with a command. A script sends neither, and is not checked.
"""

import secrets
import time
from hashlib import sha256

from aiohttp import web
from aiohttp.typedefs import Handler

from firmware.game.commands import NotNowError
from firmware.game.state import Game
from firmware.web.request_body import read_body
from rules.language import tr

STAMP_HEADER = "Tiltyard-Stamp"
GAME_HEADER = "Tiltyard-Game"
FRESH_SECONDS = 3.5
"""As long as a page bears silence, so once it says that it has lost touch, nothing that it sent can land."""
THIS_RUN = secrets.token_hex(4)


def stamp() -> str:
    # The wall clock, since the monotonic one stands still while a laptop sleeps.
    return f"{THIS_RUN}@{time.time()}"


def game_id(game: Game) -> str:
    """For the operator only: a seed that a person chose could be guessed from it."""
    return sha256(f"{game.deal.seed} {game.deal.number}".encode()).hexdigest()[:16]


@web.middleware
async def refuse_late(request: web.Request, handler: Handler) -> web.StreamResponse:
    if STAMP_HEADER in request.headers:
        await read_body(request)  # It may come later than the headers did.
        _need_fresh(request)
    return await handler(request)


def need_as_seen(request: web.Request, game: Game) -> None:
    """Safe to call on the game's thread, which may itself be late."""
    _need_fresh(request)
    if GAME_HEADER in request.headers and request.headers[GAME_HEADER] != game_id(game):
        raise NotNowError(tr("That was meant for an earlier game, so nothing was done."))


def _need_fresh(request: web.Request) -> None:
    if STAMP_HEADER in request.headers and not _is_fresh(request.headers[STAMP_HEADER]):
        raise NotNowError(tr("That reached the box too late, so nothing was done. Try again."))


def _is_fresh(offered: str) -> bool:
    run, _, made_at = offered.partition("@")
    try:
        return run == THIS_RUN and 0 <= time.time() - float(made_at) <= FRESH_SECONDS
    except ValueError:
        return False
