"""Who counts as the operator."""

import asyncio
import hmac
import secrets
import time
from collections.abc import Callable
from math import ceil
from urllib.parse import urlencode

from aiohttp import web
from itsdangerous import BadData, TimestampSigner

from firmware.game.commands import NotNowError
from firmware.rate_limit import RateLimit
from firmware.web.access.password import VARIABLE, WRITE_BACK_SECONDS, Password, tidied
from firmware.web.access.sign_ins import SignIns
from rules import InputError, TiltyardError
from rules.language import tr

SIGN_IN_SECONDS = 90 * 24 * 3600
IN_USE_SECONDS = 2 * 3600
"""A sign-in that was used so lately does not expire, whatever the date says: a game may be on."""
COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. The box ends a sign-in, since a browser would do it in mid-game."""
TICKET_SECONDS = 120.0

FREE_GUESSES = 10
SECONDS_PER_GUESS = 6.0
MOST_GUESSERS = 1000


class Auth:
    def __init__(
        self, password: Password, *, open_to_network: bool, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.password = password
        self.locked = open_to_network or bool(password.from_environment)
        self._clock = clock
        self._wrong_guesses: dict[str, RateLimit] = {}
        """Each address gets a few at once, and then one every few seconds."""
        self._tickets: dict[str, float] = {}
        self._sign_ins = SignIns(password.state_dir, bool(password.from_environment))
        self._used_at: dict[str, float] = {}
        self._changing = asyncio.Lock()
        if self.locked:
            password.current()
            # Saved at once, so that `tiltyard password` knows where this box took its password from.
            self._sign_ins.save(self._sign_ins.current())

    def admits(self, request: web.Request) -> bool:
        if not self.locked or self._sign_in_of(request):
            return True
        scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
        return scheme.lower() == "bearer" and self.is_password(request, _header_text(offered))

    def is_password(self, request: web.Request, offered: str) -> bool:
        return self.is_secret(request, tidied(offered), tidied(self.password.current().password))

    def is_secret(self, request: web.Request, offered: str, secret: str) -> bool:
        """Compare a guess. After too many wrong ones it answers 429, even to the right one."""
        guesser, now = request.remote or "", self._clock()
        limit = self._wrong_guesses.get(guesser) or RateLimit(FREE_GUESSES, SECONDS_PER_GUESS)
        if wait := ceil(limit.wait(now)):
            raise web.HTTPTooManyRequests(
                text=tr("Too many wrong guesses. Try again in {seconds} s.", seconds=wait),
                headers={"Retry-After": str(wait)},
            )
        if not (right := _same(offered, secret)):
            self._wrong_guesses.setdefault(guesser, limit).take(now)
            if len(self._wrong_guesses) > MOST_GUESSERS:
                del self._wrong_guesses[next(iter(self._wrong_guesses))]
        return right

    def sign_in(self, response: web.StreamResponse, request: web.Request | None = None) -> None:
        """A browser that is signed in already keeps its id, so that one sign-out ends all of its tabs."""
        known = None if request is None else self._sign_in_of(request)
        sign_in = known or self._sign_ins.add(self._in_use())
        self._used_at[sign_in] = self._clock()
        name, signer = self._cookie()
        value = signer.sign(sign_in).decode()
        response.set_cookie(name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")

    def sign_out(self, response: web.StreamResponse, request: web.Request) -> None:
        if sign_in := self._sign_in_of(request):
            self._sign_ins.remove(sign_in)
        response.del_cookie(self._cookie()[0])

    @property
    def why_no_change(self) -> str | None:
        """Why the password cannot be changed from a page, if it cannot."""
        if self.password.from_environment:
            return (
                f"This box takes its password from {VARIABLE}, which is set where it is started, so it "
                "cannot be changed here. Ask whoever set the box up to change or remove that."
            )
        if not self.locked:
            return (
                "Only this computer can reach the box, so it asks for no password and there is none to "
                "change. It asks for one when other devices can reach it, as at a party."
            )
        return None

    async def change_password(
        self, response: web.StreamResponse, request: web.Request, current: str, new: str
    ) -> None:
        """Sign out every browser but this one."""
        if reason := self.why_no_change:
            raise NotNowError(reason)
        async with self._changing:  # Of two at once, the second finds its current password out of date.
            if not self.is_password(request, current):
                raise InputError("That is not the current password, so nothing was changed.")
            if new == tidied(current):
                raise InputError("The new password is the same as the current one. Choose another.")
            old_cookie = self._cookie()[0]
            try:
                await asyncio.to_thread(self.password.change, new)
            except TiltyardError as error:
                raise TiltyardError(f"The password was not changed. {error}") from None
            await asyncio.to_thread(self.sign_in, response)
            response.del_cookie(old_cookie)

    async def keep_files(self) -> None:
        """Put the password and the sign-ins back if they are deleted, even while nobody calls."""
        while self.locked:
            await asyncio.sleep(WRITE_BACK_SECONDS)
            self.password.current()
            self._sign_ins.current()

    def signed_in_path(self, page: str) -> str:
        """A link that signs in one browser, once, and goes on to the page."""
        if not self.locked:
            return page
        ticket = secrets.token_urlsafe(24)
        self._tickets[ticket] = self._clock() + TICKET_SECONDS
        return "/login?" + urlencode({"ticket": ticket, "next": page})

    def takes_ticket(self, ticket: str) -> bool:
        return self._clock() < self._tickets.pop(ticket, float("-inf"))

    def _sign_in_of(self, request: web.Request) -> str | None:
        name, signer = self._cookie()
        try:
            signed, date = signer.unsign(_bytes(request.cookies.get(name, "")), return_timestamp=True)
        except BadData:
            return None
        if (sign_in := signed.decode()) not in self._sign_ins.current():
            return None
        # Not `max_age`, which refuses a cookie from the future: a Pi often wakes with an old date.
        if time.time() - date.timestamp() > SIGN_IN_SECONDS and sign_in not in self._in_use():
            self._sign_ins.remove(sign_in)
            return None
        self._used_at[sign_in] = self._clock()
        return sign_in

    def _in_use(self) -> set[str]:
        return {each for each, at in self._used_at.copy().items() if self._clock() - at < IN_USE_SECONDS}

    def _cookie(self) -> tuple[str, TimestampSigner]:
        """Its name is this box's own, since browsers share cookies between the ports of one host."""
        password, key = map(_bytes, self.password.current())
        name = hmac.new(key, b"", "sha256").hexdigest()
        return f"tiltyard-{name[:8]}", TimestampSigner(key, salt=password, key_derivation="hmac")


def _header_text(value: str) -> str:
    """curl sends an accent as UTF-8, but Python and browsers send it as Latin-1."""
    sent = value.encode(errors="surrogateescape")
    try:
        return sent.decode()
    except UnicodeDecodeError:
        return sent.decode("latin-1")


def _same(offered: str, secret: str) -> bool:
    return hmac.compare_digest(_bytes(offered), _bytes(secret))


def _bytes(text: str) -> bytes:
    return text.encode(errors="backslashreplace")
