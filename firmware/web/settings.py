"""The `[web]` settings."""

import re
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field, SecretStr

from firmware.validation import StrictModel
from rules import InputError

DEFAULT_PORT = 8080
THIS_COMPUTER, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
SHORTEST_SECRET, LONGEST_SECRET = 16, 128


class Caller(NamedTuple):
    """Whoever is changing these settings, and must not lose the box by it."""

    address: str
    calls_the_box: str
    """The host name in its requests."""


def _secret(typed: Any) -> str:
    pattern = rf"[A-Za-z0-9_-]{{{SHORTEST_SECRET},{LONGEST_SECRET}}}"
    if not isinstance(typed, str) or not re.fullmatch(pattern, typed):
        raise InputError(
            f"Make up {SHORTEST_SECRET} to {LONGEST_SECRET} letters (A to Z), digits, - and _, in quotes."
        )
    return typed


class WebSettings(StrictModel):
    host: str | None = Field(
        None,
        min_length=1,
        title="Address",
        description='The address to listen on. Left out, it is "0.0.0.0" (every network) for `run` '
        'and "127.0.0.1" (this computer) for `sim`.',
    )
    port: int = Field(DEFAULT_PORT, ge=0, le=65535, description="The port to listen on. 0: any free one.")
    https_port: int | None = Field(
        None,
        ge=0,
        le=65535,
        title="Port for https",
        description="A second port, for https, which lets phones be boxes. 0: any free one. "
        "Left out, there is none, except that `sim --party` picks one.",
    )
    names: tuple[str, ...] = Field(
        (),
        title="Other names",
        description="Other host names that lead to the box. Its own name and its addresses always work.",
    )
    trigger_secret: Annotated[SecretStr, BeforeValidator(_secret)] | None = Field(
        None, description="Turns on the plain addresses under /trigger/SECRET/ for room software."
    )
