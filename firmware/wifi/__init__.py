"""Joining networks through NetworkManager, and the box's own hotspot."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Start-up reads the settings from here, and should wait for none of the rest.
    from firmware.wifi.control import Wifi as Wifi
