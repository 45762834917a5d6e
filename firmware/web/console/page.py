"""The game master's console."""

import asyncio
import time
from collections.abc import Iterator
from functools import partial

from aiohttp import web
from pydantic import StrictBool

from firmware.game.commands import AddTime, NotNowError
from firmware.game.report import puzzle_object
from firmware.game.settings import LONGEST_HINT
from firmware.game.state import Game
from firmware.validation import StrictModel
from firmware.web.console.state import allowed_buttons, console_state
from firmware.web.live.feed import Changes, png, stream
from firmware.web.live.stale_commands import game_id, need_as_seen
from firmware.web.manual.printout import PRINTOUT, printout_values
from firmware.web.rendering import in_page_thread, never_stored, page
from firmware.web.request_body import read_as
from firmware.web.route_context import SITE, Site
from rules import Difficulty, Direction
from rules.language import tr, word

MIRROR_SECONDS = 0.1
MINUTE = 60
routes = web.RouteTableDef()


class MinuteOff(StrictModel):
    warned: StrictBool
    """The game master has been told that this loses the game."""


@routes.get("/console")
async def console(request: web.Request) -> web.Response:
    site = request.app[SITE]
    return page(
        "console.html",
        directions=Direction,
        longest_hint=LONGEST_HINT,
        has_lock=site.prop.settings.has_lock,
        can_shut_down=site.shut_down is not None,
        signed_in=site.auth.locked,
    )


@routes.get("/console/cards")
async def cards(request: web.Request) -> web.Response:
    prop, typed = request.app[SITE].prop, request.query.get("difficulty")
    level = Difficulty.parse(typed) if typed else None

    def typeset() -> web.Response:
        values = printout_values(prop.settings, level) | {"in_play": prop.view.game.settings}
        return page(PRINTOUT, 200, **values)

    return never_stored(await in_page_thread(typeset))


@routes.get("/api/console/live")
async def live(request: web.Request) -> web.StreamResponse:
    return await stream(
        request, partial(_updates, request.app[SITE], Changes()), MIRROR_SECONDS, operator=True
    )


@routes.get("/api/console/solution")
async def solution(request: web.Request) -> web.Response:
    game = request.app[SITE].prop.view.game
    worked = (step for puzzle in game.puzzles.values() for step in puzzle.steps(Difficulty.NORMAL))
    steps = [step.to_json() | {"shown": word(step.value)} for step in worked]
    return web.json_response(puzzle_object(game) | {"steps": steps, "game": game_id(game)})


@routes.post("/api/console/minute-off")
async def minute_off(request: web.Request) -> web.Response:
    asked = await read_as(request, MinuteOff)

    def check(game: Game) -> None:
        need_as_seen(request, game)
        left = game.clock.left_at(time.monotonic())
        if game.in_play and left is not None and left <= MINUTE and not asked.warned:
            raise NotNowError(tr("Taking a minute off would now lose the game, so nothing was done."))

    await request.app[SITE].obey(AddTime(seconds=-MINUTE), check)
    return web.json_response({})


@routes.post("/api/console/shutdown")
async def shutdown(request: web.Request) -> web.Response:
    if (shut_down := request.app[SITE].shut_down) is None:
        raise NotNowError(tr("The simulator does not switch its computer off. Press Ctrl+C in its terminal."))
    need_as_seen(request, request.app[SITE].prop.view.game)
    await asyncio.to_thread(shut_down)
    return web.json_response({})


def _updates(site: Site, changes: Changes) -> Iterator[object]:
    view, outputs = site.prop.view, site.prop.outputs
    if changes.differs("view", (view.game, view.health, int(view.game.clock.played_at(view.now) * 4))):
        yield {"state": console_state(site.prop)}
    if changes.differs("allowed", site.prop.state):
        yield {"allowed": allowed_buttons(site.prop)}
    check = site.prop.opening_check.status
    if changes.differs("check", shown := {"under_way": bool(check["walk"]), "last": check["last"]}):
        yield {"check": shown}
    monitor, hinges = outputs.lights
    if changes.differs("lights", (monitor[:1], hinges)):
        yield {"lights": {"monitor": monitor[0], "hinges": dict(zip(Direction, hinges, strict=True))}}
    # Pictures are never drawn on again, so a new one is told by its identity, not its 230 KB.
    picture = outputs.picture
    if changes.differs("picture", (id(picture), picture)):
        yield png(picture)
