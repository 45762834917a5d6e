"""The few things that the box asks of NetworkManager. Nothing here waits for the radio."""

from contextlib import suppress
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

from firmware.wifi.bus import NM, Bus, RefusedError, WifiError
from firmware.wifi.networks import Network, Security, strongest_first
from firmware.wifi.profiles import HOTSPOT_ID, WIFI, Settings

ROOT, NOTHING = "/org/freedesktop/NetworkManager", "/"
DEVICE, WIRELESS, ACTIVE = f"{NM}.Device", f"{NM}.Device.Wireless", f"{NM}.Connection.Active"
PROFILE = f"{NM}.Settings.Connection"
INTERFACES = Path("/sys/class/net")
NO_RADIO = "This box has no Wi-Fi radio that NetworkManager looks after."
BLOCKED = (
    "The Wi-Fi radio is off, as it is until the Pi has been told its country. "
    "Set that in Raspberry Pi Imager, or with: sudo raspi-config"
)
# NetworkManager's own numbers.
_ETHERNET, _RADIO = 1, 2
_UNMANAGED, _PREPARING, _GETTING_ADDRESS, _CONNECTED = 10, 40, 70, 100
_ACTIVATED = 2
_PRIVACY, _PSK, _SAE = 0x1, 0x100, 0x400
_TO_DISK = 0x1


class Link(StrEnum):
    NONE = "none"
    JOINING = "joining"
    JOINED = "joined"
    HOTSPOT = "hotspot"


class Progress(Enum):
    KNOCKING = auto()
    LET_IN = auto()
    """The key was right, and it waits for an address."""
    DONE = auto()
    FAILED = auto()


class Profile(NamedTuple):
    """A network that NetworkManager remembers."""

    path: str
    ssid: bytes
    automatic: bool


class Radio(NamedTuple):
    path: str
    interface: str
    link: Link
    wired: bool
    """The box has a network that does not need this radio."""
    active: str = NOTHING
    profile: Profile | None = None


class NetworkManager:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus

    async def radio(self) -> Radio:
        with suppress(RefusedError):  # A connection may end between one question and the next.
            return await self._radio()
        return await self._radio()

    def packets_heard(self, radio: Radio) -> int:
        """NetworkManager does not say who is on a hotspot."""
        try:
            return int((INTERFACES / radio.interface / "statistics/rx_packets").read_text())
        except (OSError, ValueError):
            return 0

    async def start_scan(self, radio: Radio) -> None:
        with suppress(RefusedError):  # It is scanning already, or is busy joining.
            await self._bus.call(radio.path, WIRELESS, "RequestScan", "a{sv}", {})

    async def last_scan(self, radio: Radio) -> int:
        return int((await self._read(radio.path, WIRELESS))["LastScan"])

    async def in_range(self, radio: Radio) -> tuple[Network, ...]:
        heard = []
        for path in (await self._read(radio.path, WIRELESS))["AccessPoints"]:
            with suppress(RefusedError):
                point = await self._read(path, f"{NM}.AccessPoint")
                heard.append(Network(point["Ssid"], _security(point), point["Strength"]))
        return strongest_first(heard)

    async def known(self) -> tuple[Profile, ...]:
        known = []
        for path in (await self._bus.call(f"{ROOT}/Settings", f"{NM}.Settings", "ListConnections"))[0]:
            with suppress(WifiError):  # It may be another user's.
                settings = await self._settings(path)
                if WIFI in settings and settings[WIFI].get("mode", "infrastructure") == "infrastructure":
                    known.append(_profile(path, settings))
        return tuple(known)

    async def try_new(self, radio: Radio, settings: Settings) -> tuple[str, str]:
        """Gives the profile and the attempt. Unless it is kept, the profile goes when the connection does."""
        request = (settings, radio.path, NOTHING, {"persist": ("s", "volatile")})
        reply = await self._bus.call(ROOT, NM, "AddAndActivateConnection2", "a{sa{sv}}ooa{sv}", *request)
        return reply[0], reply[1]

    async def try_known(self, radio: Radio, profile: Profile) -> str:
        reply = await self._bus.call(ROOT, NM, "ActivateConnection", "ooo", profile.path, radio.path, NOTHING)
        return str(reply[0])

    async def progress(self, radio: Radio, attempt: str) -> Progress:
        try:
            state = (await self._read(attempt, ACTIVE))["State"]
        except RefusedError:
            return Progress.FAILED
        if state >= _ACTIVATED:
            return Progress.DONE if state == _ACTIVATED else Progress.FAILED
        device = await self._read(radio.path, DEVICE)
        let_in = device["ActiveConnection"] == attempt and _GETTING_ADDRESS <= device["State"] <= _CONNECTED
        return Progress.LET_IN if let_in else Progress.KNOCKING

    async def stop(self, attempt: str) -> None:
        with suppress(RefusedError):  # It has ended by itself.
            await self._bus.call(ROOT, NM, "DeactivateConnection", "o", attempt)

    async def keep(self, profile: str) -> None:
        await self._bus.call(profile, PROFILE, "Update2", "a{sa{sv}}ua{sv}", {}, _TO_DISK, {})

    async def forget(self, profile: Profile) -> None:
        await self._bus.call(profile.path, PROFILE, "Delete")

    async def _radio(self) -> Radio:
        manager = await self._read(ROOT, NM)
        devices = {path: await self._read(path, DEVICE) for path in manager["Devices"]}
        radios = [
            path
            for path, each in devices.items()
            if each["DeviceType"] == _RADIO and each["State"] > _UNMANAGED
        ]
        if not radios:
            raise WifiError(NO_RADIO)
        if not (manager["WirelessEnabled"] and manager["WirelessHardwareEnabled"]):
            raise WifiError(BLOCKED)
        device = devices.pop(radios[0])
        wired = any(
            each["DeviceType"] in (_ETHERNET, _RADIO) and each["State"] == _CONNECTED
            for each in devices.values()
        )
        radio, active = Radio(radios[0], device["Interface"], Link.NONE, wired), device["ActiveConnection"]
        if active == NOTHING or not _PREPARING <= device["State"] <= _CONNECTED:
            return radio
        path = (await self._read(active, ACTIVE))["Connection"]
        settings = await self._settings(path)
        ours = settings["connection"]["id"] == HOTSPOT_ID and settings[WIFI].get("mode") == "ap"
        link = Link.JOINING if device["State"] < _CONNECTED else Link.HOTSPOT if ours else Link.JOINED
        return radio._replace(link=link, active=active, profile=None if ours else _profile(path, settings))

    async def _read(self, path: str, interface: str) -> dict[str, Any]:
        reply = await self._bus.call(path, "org.freedesktop.DBus.Properties", "GetAll", "s", interface)
        return _untyped(reply[0])

    async def _settings(self, profile: str) -> dict[str, dict[str, Any]]:
        """They come without their keys."""
        reply = await self._bus.call(profile, PROFILE, "GetSettings")
        return {name: _untyped(values) for name, values in reply[0].items()}


def _untyped(values: dict[str, tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, (_, value) in values.items()}


def _profile(path: str, settings: dict[str, dict[str, Any]]) -> Profile:
    return Profile(path, settings[WIFI]["ssid"], settings["connection"].get("autoconnect", True))


def _security(point: dict[str, Any]) -> Security:
    offers = point["WpaFlags"] | point["RsnFlags"]
    if offers & (_PSK | _SAE):
        return Security.WPA if offers & _PSK else Security.WPA3
    return Security.UNSUPPORTED if point["Flags"] & _PRIVACY else Security.OPEN
