"""The routes that deal a game in the simulator: the same again, a mission, the daily puzzle or a code."""

from datetime import date

from aiohttp import web
from pydantic import Field

from firmware.campaign import daily
from firmware.campaign.codes import LONGEST_TYPED
from firmware.campaign.missions import mission_named
from firmware.campaign.progress import Practiced
from firmware.game.commands import PlayAgain, Reset, SeeWorking
from firmware.validation import StrictModel
from firmware.web.api import state_after
from firmware.web.request_body import read_as
from firmware.web.route_context import SITE
from firmware.web.sim.box_language import in_pages_language
from firmware.web.sim.guide import campaign_report
from rules import InputError

routes = web.RouteTableDef()


class NamedMission(StrictModel):
    id: str


class TypedCode(StrictModel):
    code: str = Field(max_length=LONGEST_TYPED, coerce_numbers_to_str=True)


@routes.post("/api/sim/again")
async def again(request: web.Request) -> web.Response:
    return await state_after(request, PlayAgain())


@routes.post("/api/sim/mission")
async def mission(request: web.Request) -> web.Response:
    return await _deal(request, mission_named((await read_as(request, NamedMission)).id).play())


@routes.post("/api/sim/daily")
async def daily_puzzle(request: web.Request) -> web.Response:
    return await _deal(request, daily.play_on(date.today()))


@routes.post("/api/sim/code")
async def code(request: web.Request) -> web.Response:
    typed = (await read_as(request, TypedCode)).code
    return await _deal(request, daily.play_code_on(date.today(), typed))


@routes.post("/api/sim/working")
async def working(request: web.Request) -> web.Response:
    return await state_after(request, SeeWorking())


@routes.post("/api/sim/practiced")
async def practiced(request: web.Request) -> web.Response:
    mission = mission_named((await read_as(request, NamedMission)).id)
    if not mission.lesson:
        raise InputError(f"“{mission.title}” has no lesson.")
    await request.app[SITE].obey(Practiced(mission=mission.id))
    return _campaign(request)


@routes.get("/api/sim/campaign")
async def campaign(request: web.Request) -> web.Response:
    return _campaign(request)


async def _deal(request: web.Request, command: Reset) -> web.Response:
    return await state_after(request, in_pages_language(request, command))


def _campaign(request: web.Request) -> web.Response:
    return web.json_response(campaign_report(request.app[SITE].prop.campaign, date.today()))
