"""The hotspot's name and key, which are made once for each box."""

import logging
import re
import secrets
from pathlib import Path
from typing import NamedTuple

from firmware.private_file import read_private, write_private
from rules import TiltyardError

FILE = "hotspot.json"
ADDRESS = "10.42.0.1"
KEY_LETTERS, KEY_LENGTH = "abcdefghjknpqrstuvxyz23456789", 12
"""None looks like another, or is too wide for the screen."""
log = logging.getLogger(__name__)


class Hotspot(NamedTuple):
    name: str
    key: str


def own_hotspot(state_dir: Path) -> Hotspot:
    """A card that cannot be written must not cost the owner this way in."""
    made = Hotspot(
        f"Tiltyard-{secrets.randbelow(10_000):04}",
        "".join(secrets.choice(KEY_LETTERS) for _ in range(KEY_LENGTH)),
    )
    try:
        kept = read_private(state_dir / FILE)
        name, key = str(kept.get("name", "")), str(kept.get("key", ""))
        if re.fullmatch(r"Tiltyard-[0-9]{4}", name) and re.fullmatch(f"[{KEY_LETTERS}]{{{KEY_LENGTH}}}", key):
            return Hotspot(name, key)
        write_private(state_dir / FILE, made._asdict())
    except TiltyardError as error:
        log.warning("The hotspot's key cannot be kept, so it will change at each restart. %s", error)
    return made
