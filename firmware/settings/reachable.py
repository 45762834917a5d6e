"""Refusing `[web]` settings under which whoever sends them would lose the box."""

from ipaddress import ip_address

from firmware.web.address import Address, listen
from firmware.web.settings import EVERY_NETWORK, THIS_COMPUTER, Caller, WebSettings
from rules import InputError, TiltyardError

_FIRST_FREE_PORT = 1024
_BLOCKED_BY_BROWSERS = {1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6679, 6697, 10080}
_BLOCKED_BY_BROWSERS |= {*range(6665, 6670), *range(1, _FIRST_FREE_PORT)} - {80, 443}


def check_reachable(
    old: WebSettings, new: WebSettings, now: Address, caller: Caller, usual_host: str
) -> None:
    hosts = [EVERY_NETWORK, *[THIS_COMPUTER, "localhost"] * ip_address(caller.address).is_loopback]
    if new.host != old.host and (new.host or usual_host) not in hosts:
        raise InputError(
            "`web.host`: The box could be out of your reach there, now or on another network. "
            f'Use "{EVERY_NETWORK}", which is every network.'
        )
    if caller.calls_the_box in {*map(str.lower, old.names)} - {*map(str.lower, new.names)}:
        raise InputError(
            f"`web.names`: You are using {caller.calls_the_box}. Open the box by its address first."
        )
    if new.port != old.port and not new.port:
        raise InputError(
            "`web.port`: With 0 the box would move at every start. Give it a port, such as 8080."
        )
    for key, was, port in (("port", old.port, new.port), ("https_port", old.https_port, new.https_port)):
        if port and port != was and (why := _unfit(port, new, now)):
            raise InputError(f"`web.{key}`: {why} Choose another port, from {_FIRST_FREE_PORT} up.")


def _unfit(port: int, new: WebSettings, now: Address) -> str | None:
    if new.port == new.https_port:
        return f"Port {port} cannot serve both http and https."
    if port in _BLOCKED_BY_BROWSERS:
        return f"Browsers may refuse to open port {port}."
    try:
        if port not in (now.port, now.https_port):
            listen(now.host, port).close()
    except TiltyardError:
        return f"Port {port} is in use, or is not open to Tiltyard."
    return None
