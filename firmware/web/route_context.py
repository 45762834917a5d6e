"""What the pages and routes are given to work with."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Protocol

from aiohttp import web
from PIL import Image

from firmware.campaign.progress import Progress
from firmware.game.commands import Command
from firmware.game.state import Game
from firmware.party.state import PropState
from firmware.shared_types import Rgb
from firmware.show.view import View
from firmware.store import Store
from firmware.web.access.auth import Auth
from firmware.web.address import Address
from firmware.web.live.stale_commands import need_as_seen
from rules.language import tr

if TYPE_CHECKING:
    from firmware.runtime.inputs import Inputs
    from firmware.runtime.opening_check import OpeningCheck
    from firmware.runtime.phones import Phones
    from firmware.runtime.upkeep import Upkeep
    from firmware.settings.model import Settings
    from firmware.wifi import Wifi

COMMAND_SECONDS = 20.0
Check = Callable[[Game], None]


class Mirror(Protocol):
    """What was last sent to the lights and the screen."""

    lights: tuple[tuple[Rgb, ...], tuple[Rgb, ...]]
    picture: Image.Image


class Controls(Protocol):
    settings: "Settings"
    state: PropState
    campaign: Progress
    phones: "Phones"
    inputs: "Inputs"
    opening_check: "OpeningCheck"

    @property
    def view(self) -> View: ...

    @property
    def outputs(self) -> Mirror: ...

    def would_act(self, command: Command) -> bool: ...

    def submit(self, command: Command, check: Check | None = None) -> Future[None]: ...


@dataclass(frozen=True)
class Site:
    prop: Controls
    store: Store
    auth: Auth
    address: Address
    shut_down: Callable[[], None] | None = None
    upkeep: "Upkeep | None" = None
    wifi: "Wifi | None" = None

    @property
    def phones(self) -> "Phones":
        return self.prop.phones

    @property
    def boxes_seats(self) -> int:
        """How many live feeds are of phones that hold a box."""
        return self.phones.seats_taken(self.prop.state.party)

    async def obey(self, command: Command, check: Check | None = None) -> None:
        """Returns once the command has taken effect and been saved."""
        await confirmed(self.prop.submit(command, check))


SITE = web.AppKey("site", Site)


async def confirmed(submitted: Future[None]) -> None:
    """Wait for the game's thread."""
    try:
        await asyncio.wait_for(asyncio.wrap_future(submitted), COMMAND_SECONDS)
    except TimeoutError:
        raise web.HTTPServiceUnavailable(
            text=tr("The box has not confirmed the command. Check its state before you send it again.")
        ) from None


async def obey(request: web.Request, command: Command) -> None:
    """As `Site.obey`, unless it comes from a page that has since given up, or that shows another game."""
    await request.app[SITE].obey(command, partial(need_as_seen, request))
