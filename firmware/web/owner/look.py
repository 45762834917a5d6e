"""The page of the room's own words, pictures and sounds."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from aiohttp import web

from firmware.game.clock import Clock
from firmware.game.state import Game, Phase
from firmware.room import limits
from firmware.room.playing import wav_in_force
from firmware.room.slots import PICTURES, SLOTS, SOUNDS, Slot
from firmware.show.painting import Painter
from firmware.show.room_look import RoomLook
from firmware.show.scene_choice import scene_of
from firmware.show.settings import LONGEST_IDLE_WORDS, LONGEST_TITLE, LookSettings
from firmware.show.view import View
from firmware.web.live.feed import png
from firmware.web.owner.upkeep import changing, upkeep_of
from firmware.web.rendering import in_page_thread, never_stored, page
from firmware.web.request_body import receive_file, validated
from firmware.web.route_context import SITE, Controls
from rules import TiltyardError
from rules.errors import quoted

PHASES = {"idle": Phase.READY, "win": Phase.WON, "loss": Phase.LOST}
SAMPLE_CLOCK = Clock(None, played=12 * 60 + 34)
routes = web.RouteTableDef()


@routes.get("/console/look")
async def look_page(request: web.Request) -> web.Response:
    shown = await _status(request)
    longest = {"title": LONGEST_TITLE, "idle_words": LONGEST_IDLE_WORDS}
    return page(
        "owner/look.html", pictures=PICTURES, sounds=SOUNDS, limits=limits, longest=longest, shown=shown
    )


@routes.get("/api/console/look")
async def status(request: web.Request) -> web.Response:
    return never_stored(web.json_response(await _status(request)))


@routes.get("/api/console/look/{kind}/{name}")
async def preview(request: web.Request) -> web.Response:
    """For a screen, the query may hold words that are not saved yet."""
    slot, room, prop = _slot(request), upkeep_of(request).room, request.app[SITE].prop
    if slot.kind == "sound":
        wav = await asyncio.to_thread(wav_in_force, slot, room.files)
        return never_stored(web.Response(body=wav, content_type="audio/wav"))
    typed: dict[str, object] = dict(request.query)
    if (tick := typed.get("titles_on_pictures")) in ("true", "false"):
        typed["titles_on_pictures"] = tick == "true"
    words = validated(prop.settings.look.model_dump() | typed, LookSettings)
    look = replace(room.look, **words.model_dump())
    screen = await in_page_thread(lambda: _screen(prop, PHASES[slot.name], look))
    return never_stored(web.Response(body=screen, content_type="image/png"))


@routes.post("/api/console/look/{kind}/{name}")
async def replace_ours(request: web.Request) -> web.Response:
    from firmware.room.converting import converted  # Most runs convert nothing.

    slot, upkeep = _slot(request), upkeep_of(request)
    with _using_the_disk(), upkeep.room.files.scratch_file() as file:
        await receive_file(request, file, limits.LARGEST_FILE, limits.TOO_LARGE)
        async with upkeep.converting:
            content = await converted(slot, file)
    async with changing(request):
        await asyncio.to_thread(upkeep.room.files.store, slot, content)
    return web.json_response(await _status(request))


@routes.delete("/api/console/look/{kind}/{name}")
async def go_back_to_ours(request: web.Request) -> web.Response:
    async with changing(request) as upkeep:
        with _using_the_disk():
            await asyncio.to_thread(upkeep.room.files.remove, _slot(request))
    return web.json_response(await _status(request))


def _slot(request: web.Request) -> Slot:
    kind, name = request.match_info["kind"], request.match_info["name"]
    if (kind, name) not in SLOTS:
        raise web.HTTPNotFound(text=f"The box has no picture or sound {quoted(f'{kind}/{name}')}.")
    return SLOTS[kind, name]


async def _status(request: web.Request) -> dict[str, object]:
    """It first puts in force what is on the disk, so that the page and the box agree."""
    room = upkeep_of(request).room
    await asyncio.to_thread(room.refresh)
    files = await asyncio.to_thread(lambda: {"/".join(key): room.files.state(SLOTS[key]) for key in SLOTS})
    return {"files": files, "words": room.settings.look.model_dump(), "volume": room.settings.sound.volume}


def _screen(prop: Controls, phase: Phase, look: RoomLook) -> bytes:
    view = prop.view
    deal = replace(view.game.deal, settings=prop.settings.game)
    game = Game(deal, view.game.puzzles, SAMPLE_CLOCK, phase, enabled=True)
    sample = View(
        game, view.now, {}, view.looks, select_deals=view.select_deals, language=view.language, room=look
    )
    return png(Painter().paint(scene_of(sample)))


@contextmanager
def _using_the_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise TiltyardError(f"The box's disk cannot be used: {error.strerror}.") from None
