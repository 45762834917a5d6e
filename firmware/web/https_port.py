"""Taking the port for https: the one that was asked for, or one of our own choosing."""

import socket
from contextlib import suppress
from pathlib import Path
from typing import Literal

from firmware.private_file import read_private, write_private
from firmware.web.address import Address, listen
from firmware.web.settings import DEFAULT_PORT
from rules import InputError, TiltyardError

USUAL_HTTPS_PORT = 8443
FILE = "https-port.json"
HttpsPort = int | Literal["pick"] | None


def listen_for_https(plain: Address, port: int | Literal["pick"], state_dir: Path) -> socket.socket:
    if port == "pick":
        return _pick(plain, state_dir / FILE)
    if port == plain.port:
        raise InputError(
            f"Port {port} cannot serve both http and https. "
            f"Pass another --https-port, such as {usual_https_port(plain)}."
        )
    return listen(plain.host, port, "--https-port")


def usual_https_port(plain: Address) -> int:
    """8443 beside 8080, and as far from any other, so that two boxes do not want the same one."""
    apart = USUAL_HTTPS_PORT - DEFAULT_PORT
    return plain.port + apart if plain.port + apart <= 65535 else plain.port - apart


def _pick(plain: Address, note: Path) -> socket.socket:
    """The same as last time if it is free, since phones in mid-race will look for their boxes there.

    Only a move is noted, and by the plain port, so that a copy on another port does not move this one.
    """
    moved = {}
    with suppress(TiltyardError):
        moved = read_private(note)
    usual = usual_https_port(plain)
    last = moved.get(str(plain.port), usual)
    listener = _first_free(plain.host, [last, usual])
    if (port := listener.getsockname()[1]) != last:
        with suppress(TiltyardError):
            write_private(note, moved | {str(plain.port): port})
    return listener


def _first_free(host: str, ports: list[object]) -> socket.socket:
    for port in ports:
        if isinstance(port, int) and 1024 <= port <= 65535:
            with suppress(TiltyardError):
                return listen(host, port)
    return listen(host, 0)
