"""The `tiltyard` command, and what all of its subcommands share."""

import gc
import io
import logging
import signal
import sys
from importlib import import_module

import click

from firmware.cli import COMMANDS
from firmware.report.recent_log import OWN_LINES
from rules.errors import InputError, TiltyardError


class _LazyGroup(click.Group):
    """Imports only the command that is asked for, so that the small ones start at once."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = "run_and_sim" if cmd_name in ("run", "sim") else cmd_name
        command: click.Command = getattr(import_module(f"firmware.cli.{module}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except TiltyardError as error:
            click.echo(error, err=True)
            ctx.exit(2 if isinstance(error, InputError) else 1)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tiltyard")
@click.pass_context
def main(ctx: click.Context) -> None:
    """Tiltyard, the hand-held puzzle box. Start with `tiltyard sim`."""
    logging.basicConfig(format="%(message)s")
    logging.getLogger().addHandler(OWN_LINES)
    # A Windows pipe may have no way to write × or −, which is no reason to crash.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    if ctx.invoked_subcommand in ("sim", "run"):
        return  # They have more to load, and see to the collector and to signals themselves.
    gc.enable()
    # The command is imported, so Ctrl+C may now unwind it.
    if signal.getsignal(signal.SIGINT) is signal.SIG_DFL:
        signal.signal(signal.SIGINT, signal.default_int_handler)
