"""The history of games: a page with charts, JSON, and CSV."""

import asyncio
import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Any

from aiohttp import web
from pydantic import Field

from firmware.store import HistoryEntry, Store, Tally
from firmware.validation import StrictModel
from firmware.web.rendering import page
from firmware.web.request_body import read_as
from firmware.web.route_context import SITE
from rules import InputError
from rules.errors import quoted

GAMES_PER_PAGE = 50
WIN_RATE_SPAN = 10
_GAMES_PER_CHUNK = 200
_FORMULA_START = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[-=+@\uff0d\uff1d\uff0b\uff20])')
routes = web.RouteTableDef()


class ListedGame(StrictModel):
    game: int = Field(ge=1, lt=10**12)
    ended: str = Field(max_length=64)
    """As the history gives it. A number alone will not do, since the next game may take a deleted one's."""


@routes.get("/console/history")
async def history_page(request: web.Request) -> web.Response:
    history = await _history(request)
    charted = [game for game in reversed(history["games"]) if game["result"] != "abandoned"]
    return page(
        "history.html",
        **history,
        charted=charted,
        win_rates=await asyncio.to_thread(_running_win_rates, request.app[SITE].store, charted),
        win_rate_span=WIN_RATE_SPAN,
    )


@routes.get("/api/history")
async def history_json(request: web.Request) -> web.Response:
    return web.json_response(await _history(request))


@routes.get("/api/history.csv")
async def history_csv(request: web.Request) -> web.StreamResponse:
    store = request.app[SITE].store
    games = await asyncio.to_thread(store.history, _GAMES_PER_CHUNK)
    response = web.StreamResponse(
        headers={"Content-Disposition": 'attachment; filename="tiltyard-history.csv"'}
    )
    response.content_type, response.charset = "text/csv", "utf-8"
    await response.prepare(request)
    # Without the byte-order mark, Excel garbles names that are not plain English.
    await response.write(_csv([("game", *HistoryEntry._fields)]).encode("utf-8-sig"))
    while games:
        await response.write(_csv((number, *entry) for number, entry in games).encode())
        games = await asyncio.to_thread(store.history, _GAMES_PER_CHUNK, games[-1][0])
    return response


@routes.post("/api/history/delete")
async def delete_game(request: web.Request) -> web.Response:
    listed = await read_as(request, ListedGame)
    if not await asyncio.to_thread(request.app[SITE].store.delete_game, listed.game, listed.ended):
        raise web.HTTPNotFound(
            text=f"The history has no game {listed.game} that ended at that time, so nothing was deleted. "
            "It may have been deleted already."
        )
    return web.json_response({})


async def _history(request: web.Request) -> dict[str, Any]:
    before = request.query.get("before")
    if before is not None and not re.fullmatch("[0-9]{1,12}", before):
        raise InputError(f"`before` must be a game's number, not {quoted(before)}.")
    return await asyncio.to_thread(_read, request.app[SITE].store, None if before is None else int(before))


def _read(store: Store, before: int | None) -> dict[str, Any]:
    games = store.history(GAMES_PER_PAGE + 1, before)
    return {
        "totals": _totals(store.tallies()),
        "games": [{"game": number, **entry._asdict()} for number, entry in games[:GAMES_PER_PAGE]],
        "older": games[GAMES_PER_PAGE - 1][0] if len(games) > GAMES_PER_PAGE else None,
    }


def _totals(tallies: Sequence[Tally]) -> dict[str, float | None]:
    won, lost, abandoned = (
        sum(tally.games for tally in tallies if tally.result == result)
        for result in ("won", "lost", "abandoned")
    )
    unaided = next((tally for tally in tallies if tally.result == "won" and not tally.assisted), None)
    return {
        "won": won,
        "lost": lost,
        "abandoned": abandoned,
        "win_rate": won / (won + lost) if won + lost else None,
        "mean_solve_seconds": unaided.seconds / unaided.games if unaided else None,
    }


def _running_win_rates(store: Store, games: Sequence[dict[str, Any]]) -> list[float]:
    """The first few reach back into the games of the page before."""
    earlier = store.wins_before(games[0]["game"], WIN_RATE_SPAN - 1) if games else []
    wins = earlier + [game["result"] == "won" for game in games]
    spans = (wins[max(0, end - WIN_RATE_SPAN) : end] for end in range(len(earlier) + 1, len(wins) + 1))
    return [sum(span) / len(span) for span in spans]


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    """An apostrophe keeps text from being a formula, also where a spreadsheet splits rows at semicolons."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return _FORMULA_START.sub(r"\1'", value) if isinstance(value, str) else value
