"""`run` and `sim`, which start the same program on real wires or simulated ones."""

import asyncio
import os
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from firmware.cli import options
from firmware.invocation import password_command
from firmware.runtime import app
from firmware.runtime.launch import Launch
from firmware.runtime.restart import is_a_service, ports_before_the_restart, restart
from firmware.settings.last_good import LastGood
from firmware.settings.model import Settings, warnings
from firmware.state_paths import own_settings_path, pending_restore_path
from firmware.web.access.password import VARIABLE
from firmware.web.address import Address
from firmware.web.https_port import HttpsPort
from firmware.web.settings import EVERY_NETWORK, THIS_COMPUTER
from rules import TiltyardError

if TYPE_CHECKING:
    from firmware.web.route_context import Site

_IMPORTED_LATER = (
    "aiohttp",
    "ifaddr",
    "platformdirs",
    "itsdangerous",
    "jinja2",
    "markupsafe",
    "segno",
    "tomlkit",
    "babel",
    "jeepney",
    "regex",
    "cryptography",
)
"""Once the lock is powered, or by the first page that needs them: too late to say that they are missing."""


def _shared_options(command: Callable[..., None]) -> Callable[..., None]:
    command = options.host_option(options.port_option(options.https_port_option(command)))
    return options.config_option(options.seed_option(options.state_dir_option(command)))


@click.command()
@_shared_options
def run(**shared: Any) -> None:
    """Run the box on a Raspberry Pi's pins."""
    _launch(EVERY_NETWORK, None, "/console", simulated=False, open_browser=False, **shared)


@click.command()
@_shared_options
@click.option("--party", is_flag=True, help="Let guests' phones in, and open the host's page.")
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def sim(party: bool, no_browser: bool, **shared: Any) -> None:
    """Play on a simulated box, in the browser."""
    if party:
        _launch(EVERY_NETWORK, "pick", "/party/host", simulated=True, open_browser=not no_browser, **shared)
    else:
        _launch(THIS_COMPUTER, None, "/sim", simulated=True, open_browser=not no_browser, **shared)


def _launch(
    usual_host: str,
    usual_https_port: HttpsPort,
    first_page: str,
    *,
    simulated: bool,
    open_browser: bool,
    config: Path | None,
    seed: int | None,
    state_dir: Path,
    host: str | None,
    port: int | None,
    https_port: HttpsPort,
) -> None:
    if lost := [name for name in _IMPORTED_LATER if not find_spec(name)]:
        raise ModuleNotFoundError(f"No module named {lost[0]!r}")
    path, restore_failure = config or own_settings_path(state_dir, simulated), None
    if os.path.exists(pending_restore_path(state_dir, simulated)):  # noqa: PTH110 (it never raises)
        from firmware.backup.restoring import Restores

        restore_failure = Restores(state_dir, simulated).finish()
    last_good = LastGood(path, state_dir, optional=config is None, unattended=is_a_service())
    last_ports = ports_before_the_restart()
    last_port, last_https_port = last_ports or (0, 0)

    def play(settings: Settings) -> Address | None:
        for warning in warnings(settings):
            click.echo(f"Warning: {warning}", err=True)
        web = settings.web
        secure = next((each for each in (https_port, web.https_port) if each is not None), usual_https_port)
        plan = Launch(
            settings,
            simulated,
            state_dir,
            seed,
            host or web.host or usual_host,
            (web.port if port is None else port) or last_port,
            first_page if open_browser and not last_ports else None,
            last_https_port if secure == 0 else secure,
            last_good,
            usual_host,
            port is not None,
            restore_failure,
        )
        # In one piece, so that a reader who leaves after the first line does not stop the box.
        return asyncio.run(app.run(plan, lambda site: click.echo("\n".join(_greeting(first_page, site)))))

    settings = last_good.settings_to_start_with()
    try:
        address = play(settings)
    except TiltyardError as error:  # Such as a port that is taken, before any part has been opened.
        address = play(last_good.fall_back(error, unless_web_is=settings.web))
    if address:
        restart(address)


def _greeting(first_page: str, site: "Site") -> Iterator[str]:
    address, password = site.address, site.auth.password
    yield f"Tiltyard is ready at {address.local_url}{first_page}"
    yield f"The manual is at {address.local_url}/manual"
    if urls := address.network_urls():
        yield f"From other devices on the network: {' or '.join(urls)}"
    elif not address.loopback:
        yield "This computer is on no network yet, so other devices cannot reach it."
    if address.https_port:
        yield f"Phones can be boxes, over https on port {address.https_port}."
    if password.from_environment:
        yield f"The console needs the password that is in {VARIABLE}."
    elif password.unsaved:
        yield f"The password, until the next start: {password.current().password}"
    elif site.auth.locked:
        yield f"The console needs the password, which `{password_command(password.state_dir)}` shows."
    yield "Press Ctrl+C to stop."
