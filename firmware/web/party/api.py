"""The party's routes. Guests may look, join and mend their own place; all else is the host's."""

import secrets
import time

from aiohttp import web

from firmware.game.commands import Command, NotNowError, parse_command
from firmware.party.commands import HOST_COMMANDS, Begin, Join, MendName, MoveChapterPart, MovePart, TakeBox
from firmware.party.host import NO_PARTY, NO_SUCH_TEAM
from firmware.party.plan import Name, Plan
from firmware.party.state import Party
from firmware.validation import StrictModel
from firmware.web.manual.contents import jobs_of, parts_of
from firmware.web.party.feeds import BOARD
from firmware.web.party.guests import phone_of
from firmware.web.party.presence import PRESENCE
from firmware.web.request_body import read_as, read_json
from firmware.web.route_context import SITE, obey
from rules import LEVELS, InputError
from rules.language import tr

routes = web.RouteTableDef()


class Spelling(StrictModel):
    name: Name


class Seat(Spelling):
    team: int
    """An index, which is out of date if the host has just changed the order."""
    team_id: int | None = None


@routes.get("/api/guest/party")
async def state(request: web.Request) -> web.Response:
    app, phone = request.app, phone_of(request)
    app[PRESENCE].hear(phone, time.monotonic())
    return web.json_response(text=app[BOARD].for_phone(app[SITE].prop.state, phone))


@routes.post("/api/guest/party/join")
async def join(request: web.Request) -> web.StreamResponse:
    seat = await read_as(request, Seat)
    if not (phone := phone_of(request)):
        raise InputError(tr("This phone keeps no cookies, so it cannot join. Allow them, and reload /party."))
    teams = _party(request).teams
    if seat.team_id is None and seat.team not in range(len(teams)):
        raise InputError(tr(NO_SUCH_TEAM))
    team = teams[seat.team].id if seat.team_id is None else seat.team_id
    return await _obey(request, Join(phone=phone, team_id=team, player=seat.name))


@routes.post("/api/guest/party/rename")
async def rename(request: web.Request) -> web.StreamResponse:
    spelling = await read_as(request, Spelling)
    return await _obey(request, MendName(phone=phone_of(request), player=spelling.name))


@routes.post("/api/guest/party/take-box")
async def take_box(request: web.Request) -> web.StreamResponse:
    return await _obey(request, TakeBox(phone=phone_of(request)))


@routes.post("/api/party")
async def begin(request: web.Request) -> web.StreamResponse:
    plan = await read_as(request, Plan)
    parts = {level: tuple(job.id for job in jobs_of(plan.puzzles, level)) for level in LEVELS}
    reply = await _obey(request, Begin(plan=plan, parts=parts, id=secrets.token_hex(8)))
    request.app[SITE].phones.take_back()  # Or a solo player's phone would see a team's puzzle.
    return reply


@routes.post("/api/party/command")
async def command(request: web.Request) -> web.StreamResponse:
    asked = parse_command(await read_json(request), HOST_COMMANDS)
    if isinstance(asked, MovePart):
        asked = _by_chapter_if_so_named(asked, _party(request))
    return await _obey(request, asked)


def _by_chapter_if_so_named(move: MovePart, party: Party) -> MovePart:
    chapter_parts = tuple(part.id for part in parts_of(party.plan.puzzles, party.level))
    if not party.plan.race and move.part in set(chapter_parts).difference(party.parts[party.level]):
        return MoveChapterPart(**dict(move), parts=chapter_parts)
    return move


def _party(request: web.Request) -> Party:
    if party := request.app[SITE].prop.state.party:
        return party
    raise NotNowError(tr(NO_PARTY))


async def _obey(request: web.Request, command: Command) -> web.StreamResponse:
    await obey(request, command)
    return await state(request)
