"""Networks as the owner sees them, and what may be typed to join one."""

import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from rules import InputError
from rules.errors import quoted

LONGEST_NAME_BYTES = 32
MOST_LISTED = 40


class Security(StrEnum):
    OPEN = "open"
    WPA = "wpa"
    WPA3 = "wpa3"
    UNSUPPORTED = "unsupported"
    """It wants a user name too, or is WEP."""


class Network(NamedTuple):
    ssid: bytes
    security: Security
    signal: int | None = None
    """Out of 100. None for one that was typed and not seen, which may be hidden."""

    @property
    def name(self) -> str:
        return name_of(self.ssid)


def name_of(ssid: bytes) -> str:
    """A router may send any bytes at all."""
    return re.sub(r"[\x00-\x1f\x7f]", "\ufffd", ssid.decode(errors="replace"))


def strongest_first(heard: Iterable[Network]) -> tuple[Network, ...]:
    """Each name once, without the hidden ones."""
    best: dict[bytes, Network] = {}
    for network in sorted(heard, key=lambda each: -(each.signal or 0)):
        if network.ssid.strip(b"\0"):
            best.setdefault(network.ssid, network)
    return tuple(best.values())[:MOST_LISTED]


def network_to_join(name: str, key: str, in_range: Iterable[Network]) -> Network:
    """No message here may quote the key."""
    network = next((each for each in in_range if each.name == name), None)
    if network is None:
        if not 0 < len(name.encode(errors="replace")) <= LONGEST_NAME_BYTES or name_of(_bytes(name)) != name:
            raise InputError(
                f"A network's name is one line of 1 to {LONGEST_NAME_BYTES} bytes. "
                "Accented letters and emoji count for 2 to 4 each."
            )
        network = Network(_bytes(name), Security.WPA if key else Security.OPEN)
    match network.security:
        case Security.UNSUPPORTED:
            raise InputError(f"{quoted(name)} wants a user name, or is too old. The box needs WPA2 or WPA3.")
        case Security.OPEN if key:
            raise InputError(f"{quoted(name)} is an open network. Leave the key empty.")
        case Security.WPA | Security.WPA3 if not key:
            raise InputError(f"{quoted(name)} needs its key.")
    if key and not (key.isprintable() and re.fullmatch(rb".{8,63}|[0-9a-fA-F]{64}", _bytes(key))):
        raise InputError("A Wi-Fi key has 8 to 63 characters, or 64 hexadecimal digits.")
    return network


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")
