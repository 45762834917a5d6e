"""What NetworkManager is told of a network. Each value goes with its D-Bus type."""

from firmware.wifi.hotspot import ADDRESS, Hotspot
from firmware.wifi.networks import Network, Security

Settings = dict[str, dict[str, tuple[str, object]]]
WIFI, SECURITY = "802-11-wireless", "802-11-wireless-security"
HOTSPOT_ID = "Tiltyard's hotspot"
_NO_POWER_SAVING, _NO_WPS, _NO_PMF = ("u", 2), ("u", 1), ("i", 1)


def for_joining(network: Network, key: str) -> Settings:
    settings: Settings = {
        "connection": {"id": ("s", network.name), "type": ("s", WIFI)},
        WIFI: {
            "ssid": ("ay", network.ssid),
            "mode": ("s", "infrastructure"),
            "hidden": ("b", network.signal is None),
            "powersave": _NO_POWER_SAVING,  # It makes the console slow.
        },
    }
    if key:
        kind = "sae" if network.security is Security.WPA3 else "wpa-psk"
        settings[SECURITY] = {"key-mgmt": ("s", kind), "psk": ("s", key), "wps-method": _NO_WPS}
    return settings


def for_hotspot(hotspot: Hotspot) -> Settings:
    """Plain WPA2 with AES. A Zero's radio fails with protected management frames, which are on by default."""
    return {
        "connection": {"id": ("s", HOTSPOT_ID), "type": ("s", WIFI), "autoconnect": ("b", False)},
        WIFI: {"ssid": ("ay", hotspot.name.encode()), "mode": ("s", "ap"), "band": ("s", "bg")},
        SECURITY: {
            "key-mgmt": ("s", "wpa-psk"),
            "psk": ("s", hotspot.key),
            "proto": ("as", ["rsn"]),
            "pairwise": ("as", ["ccmp"]),
            "group": ("as", ["ccmp"]),
            "pmf": _NO_PMF,
            "wps-method": _NO_WPS,
        },
        "ipv4": {
            "method": ("s", "shared"),
            "address-data": ("aa{sv}", [{"address": ("s", ADDRESS), "prefix": ("u", 24)}]),
        },
        "ipv6": {"method": ("s", "ignore")},
    }
