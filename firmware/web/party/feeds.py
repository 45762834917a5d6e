"""Keeping the party's pages up to date. The board is built once a change for each language in use."""

import json
import time
from collections.abc import Iterator
from math import ceil, inf

from aiohttp import web

from firmware.party.commands import PLAIN_COMMANDS
from firmware.party.state import Party, PropState
from firmware.web.live import feed
from firmware.web.live.polls import Json
from firmware.web.party.board import as_on_the_board, board, index_of, place_of
from firmware.web.party.guests import invitation, phone_of
from firmware.web.party.presence import PRESENCE
from firmware.web.route_context import SITE
from rules.language import current_language, tr

UPDATE_SECONDS = 0.15
ADDRESS_CHECK_SECONDS = 5.0
routes = web.RouteTableDef()


class SharedBoard:
    def __init__(self) -> None:
        self._state: PropState | None = None
        self._built_from: object = None
        self._encoded: dict[str, str] = {}
        """By language."""

    def encoded(self, state: PropState) -> str:
        """The very same string until the board changes, which a press or a tilt seldom does."""
        if state is not self._state:
            self._state, party = state, state.party
            games = [as_on_the_board(game) for _, game in state.team_games()]
            if (source := (party, games, state.game.deal.number)) != self._built_from:
                self._built_from, self._encoded = source, {}
        if (code := current_language().code) not in self._encoded:
            self._encoded[code] = json.dumps(state.party and board(state.party, state))
        return self._encoded[code]

    def for_phone(self, state: PropState, phone: str) -> str:
        guest = state.party and state.party.guest(phone)
        you = json.dumps(state.party and guest and place_of(guest, state.party))
        in_play = json.dumps(state.game.in_play)
        return f'{{"party": {self.encoded(state)}, "you": {you}, "box_in_play": {in_play}}}'


BOARD = web.AppKey("board", SharedBoard)


@routes.get("/api/guest/party/live")
async def guest_feed(request: web.Request) -> web.StreamResponse:
    return await feed.stream(request, _Feed(request).for_guest, UPDATE_SECONDS, operator=False)


@routes.get("/api/guest/party/screen")
async def screen_feed(request: web.Request) -> web.StreamResponse:
    return await feed.stream(request, _Feed(request).for_screen, UPDATE_SECONDS, operator=False)


@routes.get("/api/party/live")
async def host_feed(request: web.Request) -> web.StreamResponse:
    return await feed.stream(request, _Feed(request).for_host, UPDATE_SECONDS, operator=True)


class _Feed:
    """What one page has not seen yet. Between changes it costs a look at the clock."""

    def __init__(self, request: web.Request) -> None:
        self._site, self._board, self._presence = request.app[SITE], request.app[BOARD], request.app[PRESENCE]
        self._phone = phone_of(request)
        self._changes = feed.Changes()
        self._address_checked_at = -inf

    def for_guest(self) -> Iterator[object]:
        self._presence.hear(self._phone, time.monotonic())
        return self._board_and_clock(self._site.prop.state, self._phone)

    def for_screen(self) -> Iterator[object]:
        if time.monotonic() - self._address_checked_at >= ADDRESS_CHECK_SECONDS:
            self._address_checked_at = time.monotonic()
            yield from self._news("invitation", invitation(self._site.address))
        state = self._site.prop.state
        yield from self._board_and_clock(state, "")
        yield from self._news("progress", [*self._progress(state.party, state)] if state.party else [])

    def for_host(self) -> Iterator[object]:
        prop = self._site.prop
        dealer = prop.view.health.get("dealer")
        yield from self._news("dealer", dealer and {"problem": tr(dealer.problem), "cure": dealer.cure})
        yield from self._news("box_language", prop.state.game.settings.language)
        if (party := (state := prop.state).party) and self._changes.differs(
            "asked", self._board.encoded(state)
        ):
            allowed = [kind.name for kind in PLAIN_COMMANDS if prop.would_act(kind(call=party.call))]
            yield from self._news("allowed", allowed)
        yield from self.for_screen()

    def _board_and_clock(self, state: PropState, phone: str) -> Iterator[object]:
        party, now = state.party, self._site.prop.view.now
        # A guest may have moved to another phone, which the board does not show.
        guest = party and party.guest(phone)
        if self._changes.differs("state", (self._board.encoded(state), state.game.in_play, guest)):
            yield Json(f'{{"state": {self._board.for_phone(state, phone)}}}')
        if party:
            clocks = {team: game.clock for team, game in state.team_games() if not game.over}
            own = dict(state.team_games()).get(guest.team.id) if guest else None
            shown = [own.clock] if own else clocks.values() or [game.clock for _, game in state.team_games()]
            left = max((clock.left_at(now) or 0 for clock in shown), default=party.plan.minutes * 60)
            yield from self._news("seconds_left", ceil(left))
            yield from self._news("countdown", party.countdown(now))

    def _progress(self, party: Party, state: PropState) -> Iterator[dict[str, object]]:
        for team, game in sorted(state.team_games(), key=lambda pair: index_of(party, pair[0])):
            holder = party.team(team).player(party.team(team).holder or "")
            phone = holder and self._site.phones.newest.get(holder.token)
            done, out_of = game.progress
            yield {
                "team": index_of(party, team),
                "seconds_left": ceil(game.clock.left_at(self._site.prop.view.now) or 0),
                "done": done,
                "out_of": out_of,
                "box_open": team == party.on_box or bool(phone and phone.taken),
            }

    def _news(self, name: str, value: object) -> Iterator[object]:
        if self._changes.differs(name, value):
            yield {name: value}
