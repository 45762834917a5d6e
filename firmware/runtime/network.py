"""The half of the program that the box can play without: the web server, and telling people where it is."""

import asyncio
import socket
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from firmware.devices import Wires
from firmware.runtime.pi_power import Computer
from firmware.runtime.prop import Prop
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

ADDRESS_SECONDS = 10.0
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
    site = Site(prop, store, auth, address, shut_down=computer.shut_down if computer else None, upkeep=upkeep)
    with suppress(Exception):  # The box can do without its manual, and each request for it logs the fault.
        await in_page_thread(lambda: prepare(prop.state.settings_in_play))
    async with serving(site, listeners, wires if isinstance(wires, Bench) else None):
        chores = [*map(asyncio.create_task, (_keep_house(prop, address, computer), auth.keep_files()))]
        try:
            yield site
        finally:
            for chore in chores:
                chore.cancel()


def open_browser(site: Site, page: str) -> None:
    with suppress(webbrowser.Error):
        webbrowser.open(site.address.local_url + site.auth.signed_in_path(page))


async def _keep_house(prop: Prop, address: Address, computer: Computer | None) -> None:
    """Watch the power supply, and show the box's address once Wi-Fi has given it one."""
    announced = address.loopback
    while computer or not announced:
        if computer:
            await asyncio.to_thread(computer.check_power, time.monotonic())
        if not announced and (url := address.network_url()):
            prop.announce(url, ADDRESS_SECONDS)
            announced = True
        await asyncio.sleep(HOUSEKEEPING_SECONDS)
