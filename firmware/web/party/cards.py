"""The cards that a party hands out: whole, or one reader's jobs."""

from aiohttp import web

from firmware.web.manual.contents import Share, parts_of, share_of
from firmware.web.manual.pages import cards_page, listed_in
from firmware.web.party.guests import phone_of
from firmware.web.route_context import SITE
from rules.language import tr

routes = web.RouteTableDef()


@routes.get("/party/cards")
async def cards(request: web.Request) -> web.Response:
    party = request.app[SITE].prop.state.party
    if not (party and party.level.is_short and party.guest(phone_of(request))):
        raise web.HTTPForbidden(text=tr("A party's cards go to its players. Join a team at /party."))
    share = share_of(listed_in(request, "parts"), party.plan.puzzles, party.level)
    if share == Share():
        share = Share(parts_of(party.plan.puzzles, party.level))
    return await cards_page(party.level, share, party.plan.house_rules)
