"""Starting the whole program again, so that every part opens afresh."""

import os
import subprocess
import sys

from firmware.web.address import Address

_LAST_PORTS = "TILTYARD_RESTARTED_FROM"


def is_a_service() -> bool:
    return os.environ.get("WATCHDOG_PID") == str(os.getpid())


def restart(address: Address) -> None:
    """A service has only to exit."""
    if is_a_service():
        return
    os.environ[_LAST_PORTS] = f"{address.port} {address.https_port or 0}"
    command = [sys.executable, *sys.orig_argv[1:]]
    if os.name == "nt":  # Its exec would hand the terminal back.
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)


def ports_before_the_restart() -> tuple[int, int] | None:
    """Open pages look for the box there, so "any free port" means these. None on a first start."""
    match os.environ.pop(_LAST_PORTS, "").split():
        case [port, https_port]:
            return int(port), int(https_port)
    return None
