"""Prints the console's addresses for a settings file, one to a line."""

import socket
import sys
from pathlib import Path

from firmware.settings.model import load_settings
from firmware.web.address import Address
from firmware.web.settings import EVERY_NETWORK


def console_urls(settings_file: Path) -> list[str]:
    web = load_settings(settings_file).web
    if web.host and web.host not in (EVERY_NETWORK, "::"):
        urls = [Address(web.host, web.port).local_url]
    else:
        by_name = f"http://{socket.gethostname()}.local:{web.port}"
        urls = [by_name, *Address(EVERY_NETWORK, web.port).network_urls()]
    return [f"{url}/console" for url in urls]


if __name__ == "__main__":
    print(*console_urls(Path(sys.argv[1])), sep="\n")
