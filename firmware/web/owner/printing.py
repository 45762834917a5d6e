"""What `tiltyard manual` writes, as pages to print. The cards and clues are at /console/cards."""

from typing import TYPE_CHECKING

from aiohttp import web

from firmware.web.manual.copies import copies_for
from firmware.web.rendering import in_page_thread, never_stored, render
from firmware.web.route_context import SITE

if TYPE_CHECKING:
    from firmware.settings.model import Settings

routes = web.RouteTableDef()


def not_on_offer(settings: "Settings") -> dict[str, str]:
    """The reason for each copy that these settings do not call for."""
    if (level := settings.game.difficulty).is_short:
        reasons = {
            "labels": f"The {level} level has no edgework, so it needs no labels.",
            "answers": f"On {level}, a fixed puzzle’s answer is on the game master’s sheet, which comes "
            "with the cards and clues.",
        }
    else:
        reasons = {
            "labels": "Labels show the edgework: the serial number, batteries, indicators and ports. "
            "There are none to print until the game has Alliances with fixed edgework.",
            "answers": "Every game is dealt afresh, so only the console can show its answer. There is no "
            "sheet until you fix the flashes, or both the edgework and the castles.",
        }
    offered = copies_for(settings)
    return {name: reason for name, reason in reasons.items() if name not in offered}


@routes.get("/console/print/manual")
@routes.get("/console/print/labels")
@routes.get("/console/print/answers")
async def copy_to_print(request: web.Request) -> web.Response:
    settings, name = request.app[SITE].prop.settings, request.path.rpartition("/")[2]
    if not (make := copies_for(settings, _with_print_button).get(name)):
        raise web.HTTPNotFound(text=not_on_offer(settings)[name])
    return never_stored(web.Response(text=await in_page_thread(make), content_type="text/html"))


def _with_print_button(template: str, values: dict[str, object]) -> str:
    return render("owner/print.html", **values, printed_template=template)
