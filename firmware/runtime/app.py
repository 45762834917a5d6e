"""Starting and stopping the whole prop.

Loading takes seconds on a Pi, so it goes in the order that players need: the parts, the game, and then,
while they can already play, the network. Hence the imports within `run`.
"""

import asyncio
import gc
import socket
import time
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from importlib import import_module
from typing import TYPE_CHECKING

from firmware.devices import Devices
from firmware.runtime.hardware import open_wires
from firmware.runtime.launch import Launch
from firmware.runtime.memory import share_one_heap
from firmware.runtime.stop_signal import StopSignal
from firmware.runtime.worker import spawn
from firmware.state_paths import database_path
from firmware.store import Store
from firmware.web.address import Address, listen
from firmware.web.https_port import listen_for_https

if TYPE_CHECKING:
    from firmware.web.route_context import Site

PICTURE_PATIENCE_SECONDS = 3.0
"""A screen that hangs must not keep the console away."""


async def run(launch: Launch, greet: Callable[["Site"], None]) -> Address | None:
    """Play until told to stop. Parts close in reverse, and whatever goes wrong the lock is released first.

    If the owner has asked for a restart, it returns where it was listening.
    """
    share_one_heap()
    settings, last_good, stop, upkeep = launch.settings, launch.last_good, StopSignal(), None
    async with AsyncExitStack() as parts:
        wires = parts.enter_context(open_wires(settings, launch.simulated))
        # Ports are taken first, so that a second copy stops before it touches the pins or the saved game.
        ports = _take_ports(launch, parts)
        store = parts.enter_context(Store(database_path(launch.state_dir, launch.simulated), exclusive=True))
        devices = parts.enter_context(Devices(wires, settings, spawn=spawn))
        _wake_the_panel(devices)

        from firmware.links.links import Links
        from firmware.runtime.inputs import WiredInputs
        from firmware.runtime.loop import running, tell_systemd_ready
        from firmware.runtime.pi_power import Computer
        from firmware.runtime.prop import Prop
        from firmware.runtime.room import Room
        from firmware.show.painting import warm_up

        prop = Prop(settings, WiredInputs(devices), devices, store, launch.seed, time.monotonic())
        room = Room(launch.state_dir, prop)
        computer = None if launch.simulated else Computer()
        links = Links(prop, settings.mqtt, settings.webhooks)
        prop.listeners.append(links.notice)
        prop.watch_health(({"power": lambda: computer.power} if computer else {}) | links.health)
        prop.watch_health(launch.troubles())
        after_the_game = await parts.enter_async_context(AsyncExitStack())
        parts.enter_context(running(prop, on_crash=stop.end))
        stop.at_once = prop.cut_lock_power

        # On a thread, so that a signal is heard meanwhile.
        await asyncio.to_thread(prop.outputs.first_picture.wait, PICTURE_PATIENCE_SECONDS)
        await asyncio.to_thread(import_module, "firmware.runtime.network")
        from firmware.runtime.network import open_browser, open_site
        from firmware.runtime.upkeep import Upkeep

        await after_the_game.enter_async_context(links.opened())  # They must hear the game's last step.
        if not stop.ended:
            gc.freeze()
            gc.enable()
            if last_good:
                upkeep = Upkeep(launch, last_good, room, store, Address.of(*ports), stop.end)
            opening = open_site(prop, store, wires, computer, ports, launch.state_dir, upkeep)
            site = await parts.enter_async_context(opening)
            parts.callback(prop.cut_lock_power)
            spawn(lambda: warm_up(prop.view.looks))
            if last_good:
                await asyncio.to_thread(last_good.started)
            tell_systemd_ready()
            greet(site)
            if page := launch.page_to_open:
                spawn(lambda: open_browser(site, page))
        await stop.wait()
    return upkeep.address if upkeep and upkeep.restarting and not stop.by_a_signal else None


def _wake_the_panel(devices: Devices) -> None:
    """The game loads during its pauses. Its drivers load here, or the game would keep them from starting."""
    with suppress(Exception):  # The screen will report it.
        for driver in ("st7789", "ili9341"):
            import_module(f"adafruit_rgb_display.{driver}")
    spawn(lambda: devices.screen.open(time.monotonic()))


def _take_ports(launch: Launch, parts: AsyncExitStack) -> tuple[socket.socket, socket.socket | None]:
    plain = parts.enter_context(listen(launch.host, launch.port))
    if launch.https_port is None:
        return plain, None
    secure = listen_for_https(Address.of(plain), launch.https_port, launch.state_dir)
    return plain, parts.enter_context(secure)
