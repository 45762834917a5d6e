import io
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path

import click

from firmware.checks.findings import Part
from firmware.cli import options
from firmware.doctor.doctor import Doctor
from firmware.doctor.terminal import Terminal


@click.command()
@click.option(
    "--only",
    multiple=True,
    type=click.Choice([part.value for part in Part], case_sensitive=False),
    help="Check just this part. Repeat it for more.",
)
@click.option(
    "--no-input", is_flag=True, help="Only check the set-up: ask nothing, and leave the service be."
)
@options.sim_option
@options.json_option
@options.config_option
@options.state_dir_option
def doctor(
    only: tuple[str, ...],
    no_input: bool,
    simulated: bool,
    as_json: bool,
    config: Path | None,
    state_dir: Path,
) -> None:
    """Check the set-up, then try each part of the box."""
    parts = tuple(part for part in Part if part in only or not only)
    display = sys.stderr if as_json else sys.stdout
    terminal = Terminal(sys.stdin or io.StringIO(), display)
    checker = Doctor(config, state_dir, simulated, parts, terminal, may_ask=not no_input, timed=as_json)
    try:
        with redirect_stdout(display):  # Some drivers print.
            checker.run()
    finally:
        if as_json:
            click.echo(json.dumps(checker.report(), indent=2))
    sys.exit(0 if checker.checklist.ok else 1)
