"""A stand-in for NetworkManager's end of the bus, and the routers around it."""

from dataclasses import dataclass
from itertools import count

from jeepney import DBusAddress, new_method_call

from firmware.wifi.bus import ABSENT, FORBIDDEN, NM, RefusedError, WifiError
from firmware.wifi.network_manager import ROOT, NetworkManager
from firmware.wifi.profiles import SECURITY, WIFI

WIRE, RADIO = f"{ROOT}/Devices/1", f"{ROOT}/Devices/2"
OFFERS = {"open": 0, "wep": 0, "wpa": 0x188, "wpa3": 0x488, "enterprise": 0x288}


@dataclass
class Router:
    ssid: bytes
    key: str = ""
    kind: str = "wpa"
    signal: int = 70
    hidden: bool = False
    gives_addresses: bool = True


@dataclass
class Active:
    path: str
    profile: str
    state: int = 50


class Manager(NetworkManager):
    def packets_heard(self, radio):
        return self._bus.packets


class Air:
    """An attempt takes a step each time that it is asked about. Nothing is ever joined unasked."""

    def __init__(self, *routers):
        self.routers, self.profiles, self.on_disk = list(routers), {}, set()
        self.running = self.has_radio = self.enabled = self.permits = self.can_be_hotspot = True
        self.wired = self.stalled = False
        self.active, self.packets, self.calls = None, 0, 0
        self.tried = []
        self._numbers, self._scans = count(1), 0

    def remember(self, router, joined=False, **connection):
        path = f"{ROOT}/Settings/{next(self._numbers)}"
        self.profiles[path] = {
            "connection": {"id": "preconfigured", **connection},
            WIFI: {"ssid": router.ssid},
        }
        self.profiles[path][SECURITY] = {"key-mgmt": "wpa-psk", "psk": router.key}
        self.on_disk.add(path)
        if joined:
            self.active = Active(f"{ROOT}/ActiveConnection/0", path, 100)

    def switch_off(self, router):
        self.routers.remove(router)
        if self.on == router.ssid:
            self._drop()

    @property
    def settings(self):
        return self.profiles[self.active.profile] if self.active and self.active.state == 100 else None

    @property
    def on(self):
        return self.settings and ("hotspot" if self._is_hotspot() else self.settings[WIFI]["ssid"])

    @property
    def keys(self):
        """What would outlast a restart."""
        kept = (self.profiles[path] for path in sorted(self.on_disk))
        return [(each[WIFI]["ssid"], each.get(SECURITY, {}).get("psk", "")) for each in kept]

    async def call(self, path, interface, method, signature="", *values):
        self.calls += 1
        new_method_call(DBusAddress(path, NM, interface), method, signature or None, values).serialise(1)
        if not self.running:
            raise WifiError(ABSENT)
        if not self.permits and not method.startswith(("Get", "List")):
            raise WifiError(FORBIDDEN)
        match method, values:
            case "GetAll", [kind]:
                return [_typed(self._properties(path, kind.removeprefix(NM)))]
            case "ListConnections", []:
                return [list(self.profiles)]
            case "GetSettings", [] if path in self.profiles:
                return [
                    {name: _typed(part) for name, part in self.profiles[path].items() if name != SECURITY}
                ]
            case "RequestScan", _ if not self._is_hotspot():
                self._scans += 1
            case "AddAndActivateConnection2", [settings, _, _, {"persist": [_, "volatile"]}]:
                profile = f"{ROOT}/Settings/{next(self._numbers)}"
                self.profiles[profile] = {
                    name: {key: value for key, (_, value) in part.items()} for name, part in settings.items()
                }
                return [profile, self._activate(profile), {}]
            case "ActivateConnection", [profile, *_]:
                return [self._activate(profile)]
            case "DeactivateConnection", [active] if self.active and active == self.active.path:
                self._drop()
            case "Update2", [_, 1, _]:
                self.on_disk.add(path)
            case "Delete", []:
                del self.profiles[path]
                self.on_disk.remove(path)
            case _:
                raise RefusedError(method)
        return []

    def _properties(self, path, kind):
        active = self.active
        heard = (
            {} if self._is_hotspot() else {f"{ROOT}/AccessPoint/{id(each)}": each for each in self.routers}
        )
        match kind:
            case "":
                devices = [WIRE, RADIO] if self.has_radio else [WIRE]
                return {"Devices": devices, "WirelessEnabled": self.enabled, "WirelessHardwareEnabled": True}
            case ".Device" if path == WIRE:
                return {"DeviceType": 1, "State": 100 if self.wired else 20}
            case ".Device":
                state, connection = (active.state, active.path) if active else (30, "/")
                return {"DeviceType": 2, "Interface": "wlan0", "State": state, "ActiveConnection": connection}
            case ".Device.Wireless":
                return {"LastScan": self._scans, "AccessPoints": list(heard)}
            case ".AccessPoint" if router := heard.get(path):
                return {
                    "Ssid": b"" if router.hidden else router.ssid,
                    "Strength": router.signal,
                    "Flags": int(router.kind != "open"),
                    "WpaFlags": 0,
                    "RsnFlags": OFFERS[router.kind],
                }
            case ".Connection.Active" if active and path == active.path and self._step(active):
                return {"State": 2 if active.state == 100 else 1, "Connection": active.profile}
        raise RefusedError(path)

    def _is_hotspot(self):
        return bool(self.active) and self.profiles[self.active.profile][WIFI].get("mode") == "ap"

    def _activate(self, profile):
        self._drop()
        self.active = Active(f"{ROOT}/ActiveConnection/{next(self._numbers)}", profile)
        self.tried.append("hotspot" if self._is_hotspot() else self.profiles[profile][WIFI]["ssid"])
        return self.active.path

    def _step(self, active):
        if active.state == 100 or self.stalled:
            return True
        router = self._router_for(self.profiles[active.profile])
        if not (self.can_be_hotspot if self._is_hotspot() else router):
            self._drop()
        elif active.state == 50:
            active.state = 70
        elif not router or router.gives_addresses:
            active.state = 100
        return self.active is active

    def _router_for(self, settings):
        security = settings.get(SECURITY, {})
        for router in self.routers:
            kind = {"open": None, "wpa3": "sae"}.get(router.kind, "wpa-psk")
            asked = (settings[WIFI]["ssid"], security.get("psk", ""), security.get("key-mgmt"))
            if asked == (router.ssid, router.key, kind) and (
                settings[WIFI].get("hidden") or not router.hidden
            ):
                return router
        return None

    def _drop(self):
        if self.active and self.active.profile not in self.on_disk:
            del self.profiles[self.active.profile]
        self.active = None


def _typed(values):
    return {name: ("?", value) for name, value in values.items()}
