"""What the owner's pages do to the whole program: change its settings, back it up, and restart it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from firmware.runtime.launch import Launch
from firmware.runtime.room import Room
from firmware.settings.last_good import LastGood
from firmware.settings.model import Settings
from firmware.store import Store
from firmware.web.address import Address

if TYPE_CHECKING:
    from firmware.backup.backups import Backups
    from firmware.settings.live import LiveSettings

REPLY_SECONDS = 0.2


@dataclass
class Upkeep:
    """Most runs need neither the settings' editor nor backups, so they load when they are first used."""

    launch: Launch
    last_good: LastGood
    room: Room
    store: Store
    address: Address
    stop: Callable[[], None]
    restarting: bool = False
    changing: asyncio.Lock = field(default_factory=asyncio.Lock)
    converting: asyncio.Lock = field(default_factory=asyncio.Lock)
    """One picture or sound at a time, for the memory that each takes."""

    @cached_property
    def settings(self) -> "LiveSettings":
        from firmware.settings.live import LiveSettings

        return LiveSettings(self.last_good, self.room, self.address, self.launch.usual_host)

    @cached_property
    def backups(self) -> "Backups":
        from firmware.backup.backups import Backups

        return Backups(self.settings, self.store, self.launch.state_dir, self.launch.simulated)

    def restart(self, settings: Settings) -> dict[str, int | None]:
        """Once the request has had its reply, which names the port that it moves to, if it does."""
        self.restarting = True
        asyncio.get_running_loop().call_later(REPLY_SECONDS, self.stop)
        stays = self.launch.port_is_given or settings.web.port in (0, self.address.port)
        return {"new_port": None if stays else settings.web.port}
