"""The half of the program that the box can play without: the web server, and telling people where it is."""

import asyncio
import socket
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from firmware.devices import Wires
from firmware.runtime.pi_power import Computer
from firmware.runtime.prop import Prop
from firmware.runtime.reach import announce, reach_of, wifi_of
from firmware.runtime.upkeep import Upkeep
from firmware.store import Store
from firmware.web.access.auth import Auth
from firmware.web.access.password import Password
from firmware.web.address import Address
from firmware.web.certificate import Certificate
from firmware.web.manual.pages import prepare
from firmware.web.rendering import in_page_thread
from firmware.web.route_context import Site
from firmware.web.server import serving
from hw_sim import Bench

if TYPE_CHECKING:
    from firmware.wifi import Wifi

HOUSEKEEPING_SECONDS = 2.0


@asynccontextmanager
async def open_site(
    prop: Prop,
    store: Store,
    wires: Wires,
    computer: Computer | None,
    ports: tuple[socket.socket, socket.socket | None],
    state_dir: Path,
    upkeep: Upkeep | None = None,
) -> AsyncIterator[Site]:
    """The ports are the one for http and, if there is one, that for https."""
    (plain, secure), address = ports, Address.of(*ports)
    listeners: dict[socket.socket, Certificate | None] = {plain: None}
    if secure:
        listeners[secure] = Certificate(state_dir, address, prop.settings.web.names)
    auth = Auth(Password(state_dir), open_to_network=not address.loopback)
    wifi = wifi_of(prop, address, state_dir) if computer else None
    shut_down = computer.shut_down if computer else None
    site = Site(prop, store, auth, address, shut_down=shut_down, upkeep=upkeep, wifi=wifi)
    with suppress(Exception):  # The box can do without its manual, and each request for it logs the fault.
        await in_page_thread(lambda: prepare(prop.state.settings_in_play))
    async with serving(site, listeners, wires if isinstance(wires, Bench) else None):
        jobs = [
            _keep_house(prop, address, computer, wifi),
            auth.keep_files(),
            *([wifi.run()] if wifi else []),
        ]
        chores = [*map(asyncio.create_task, jobs)]
        try:
            yield site
        finally:
            for chore in chores:
                chore.cancel()


def open_browser(site: Site, page: str) -> None:
    with suppress(webbrowser.Error):
        webbrowser.open(site.address.local_url + site.auth.signed_in_path(page))


async def _keep_house(prop: Prop, address: Address, computer: Computer | None, wifi: "Wifi | None") -> None:
    """Watch the power supply, keep the way to the box up to date, and announce each address once."""
    announced: set[str] = set()
    prop.reach = reach_of(address, wifi)
    while computer or not address.loopback:
        if computer:
            await asyncio.to_thread(computer.check_power, time.monotonic())
        if computer or not announced or prop.view.game.reach_until:
            prop.reach = reach = await asyncio.to_thread(reach_of, address, wifi)
            announce(prop, reach, wifi, announced)
        await asyncio.sleep(HOUSEKEEPING_SECONDS)
