"""What a backup holds: gathering it from a box, and putting it into one."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

from firmware.private_file import sync_folder, written_whole
from firmware.settings.file import SettingsFile
from firmware.store import HistoryEntry, Store
from firmware.tilt import Calibration
from firmware.web.access.password import Password

ROOM = "room"
"""The folder, within the state folder, of the room's own art and sounds."""
ROOM_FILE = re.compile(r"[A-Za-z0-9_-]{1,64}\.[A-Za-z0-9]{1,8}")
_GAMES_AT_A_TIME = 500
Games = Iterator[tuple[int, HistoryEntry]]


@dataclass(frozen=True)
class Contents:
    """What may be large is read only when it is called for."""

    made: str
    version: str
    simulated: bool
    settings: bytes
    authority: bytes | None
    """The certificate that `mqtt.ca_file` names."""
    calibration: Calibration
    password: str | None
    history: Callable[[], Games]
    """The latest game first."""
    room: Mapping[str, Callable[[], bytes]]


def gather(
    settings: SettingsFile, ca_file: Path | None, store: Store, state_dir: Path, simulated: bool
) -> Contents:
    secrets = Password(state_dir).read()
    return Contents(
        made=datetime.now().astimezone().isoformat(timespec="seconds"),
        version=version("tiltyard"),
        simulated=simulated,
        settings=settings.as_saved.encode(),
        authority=ca_file.read_bytes() if ca_file else None,
        calibration=store.load("calibration", Calibration.from_record) or Calibration(),
        password=secrets and secrets.password,
        history=lambda: _games(store),
        room={path.name: path.read_bytes for path in _room_files(state_dir)},
    )


def put_in_place(contents: Contents, settings_path: Path, store: Store, state_dir: Path) -> None:
    """Before the box starts. Doing it again finishes what a power cut stopped."""
    store.replace_history(contents.history(), {"calibration": contents.calibration.to_record()})
    if contents.authority:
        _write(authority_path(contents.authority, state_dir), contents.authority)
    for name, read in contents.room.items():
        _write(state_dir / ROOM / name, read())
    for path in _room_files(state_dir):
        if path.name not in contents.room:
            path.unlink()
    sync_folder(state_dir / ROOM)
    if not settings_path.is_file() or settings_path.read_bytes() != contents.settings:
        SettingsFile(settings_path, contents.settings).write()
    if contents.password:
        Password(state_dir).change(contents.password)


def authority_path(certificate: bytes, folder: Path) -> Path:
    """Named after what it holds, so that it never replaces one that other settings need."""
    return folder.absolute() / f"mqtt-ca-{sha256(certificate).hexdigest()[:12]}.pem"


def _games(store: Store) -> Games:
    before = None
    while games := store.history(_GAMES_AT_A_TIME, before):
        yield from games
        before = games[-1][0]


def _room_files(state_dir: Path) -> list[Path]:
    found = (state_dir / ROOM).glob("*")
    return sorted(path for path in found if ROOM_FILE.fullmatch(path.name) and path.is_file())


def _write(path: Path, content: bytes) -> None:
    with written_whole(path) as file:
        file.write(content)
