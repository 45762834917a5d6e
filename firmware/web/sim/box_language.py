"""When the simulated box takes its page's language."""

from aiohttp import web

from firmware.game.commands import Reset
from firmware.game.state import Phase
from firmware.web.language import HEADER
from firmware.web.live.stale_commands import game_id
from firmware.web.route_context import Controls
from rules.language import current_language


def in_pages_language(request: web.Request, deal: Reset) -> Reset:
    """A script names no language, and gets the box's."""
    if HEADER not in request.headers:
        return deal
    return deal.model_copy(update={"language": current_language().code})


def language_report(prop: Controls) -> dict[str, object]:
    """A page that is merely open may give its language only to a waiting game for which nobody chose one."""
    game, party = prop.view.game, prop.state.party is not None
    chosen = game.deal.has_own_language or "language" in prop.settings.game.model_fields_set
    unchosen = game.phase is Phase.READY and not (chosen or party)
    return {"game": game_id(game), "party": party, "unchosen": unchosen}
