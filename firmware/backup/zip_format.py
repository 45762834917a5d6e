"""A backup as a zip file. Every later version must still read what this one writes.

Nothing is unpacked by the name that the file gives it: each part is asked for by ours.
"""

import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import PurePosixPath
from typing import IO, Annotated, Literal, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import BaseModel, Field, ValidationError

from firmware.backup.contents import ROOM, ROOM_FILE, Contents, Games
from firmware.store import HistoryEntry
from firmware.tilt import Calibration
from rules import InputError, TiltyardError
from rules.errors import quoted

FORMAT = 1
MB = 1024 * 1024
LARGEST_BACKUP, LARGEST_UNPACKED, LARGEST_PART = 32 * MB, 128 * MB, 8 * MB
"""Only the history may be larger than a part, since it is read a line at a time."""
MOST_PARTS = 500
LONGEST_LINE = 2 * MB
ABOUT, SETTINGS, HISTORY = "tiltyard-backup.json", "settings.toml", "history.jsonl"
CALIBRATION, PASSWORD, AUTHORITY = "calibration.json", "password.json", "mqtt-ca.pem"
TOO_LARGE = f"That file is over {LARGEST_BACKUP // MB} MB, which is larger than any backup."
_SIGNATURE, _PART_SIGNATURE, _ENCRYPTED = b"PK\x03\x04", b"PK\x01\x02", 1
_LEFT_BY_A_DESKTOP = ("__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini")
_UNREADABLE = (BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError, OverflowError, OSError)
Count = Annotated[int, Field(ge=0, lt=1 << 53)]
Label = Annotated[str, Field(max_length=64)]
Model = TypeVar("Model", bound=BaseModel)


class _Format(BaseModel):
    format: int = Field(ge=1)


class _About(_Format):
    version: Label
    made: Label
    simulated: bool
    games: Count
    room: list[str]
    has_password: bool


class _Password(BaseModel):
    password: str = Field(min_length=1, max_length=1000)


class _Game(BaseModel):
    game: Count
    ended: Label
    result: Literal["won", "lost", "abandoned"]
    seconds: float = Field(ge=0, le=1e9)
    strikes: Count
    hints: Count
    assisted: bool
    difficulty: Label
    puzzles: str
    team: str
    typed_hints: str


def write(contents: Contents, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr(SETTINGS, contents.settings)
        archive.writestr(CALIBRATION, json.dumps(contents.calibration.to_record()))
        if contents.password:
            archive.writestr(PASSWORD, json.dumps({"password": contents.password}))
        if contents.authority:
            archive.writestr(AUTHORITY, contents.authority)
        for name, read_file in contents.room.items():
            archive.writestr(f"{ROOM}/{name}", read_file())
        games = 0
        with archive.open(HISTORY, "w") as lines:
            for number, entry in contents.history():
                lines.write(json.dumps({"game": number, **entry._asdict()}).encode() + b"\n")
                games += 1
        about = _About(
            format=FORMAT,
            version=contents.version,
            made=contents.made,
            simulated=contents.simulated,
            games=games,
            room=[*contents.room],
            has_password=bool(contents.password),
        )
        archive.writestr(ABOUT, about.model_dump_json(indent=2))


def read(file: IO[bytes]) -> Contents:
    """For as long as the file is open. The history and the room's files are checked as they are read."""
    parts = _Parts(file)
    if (found := parts.as_model(ABOUT, _Format).format) > FORMAT:
        raise InputError(
            f"That backup is from a newer Tiltyard: its format is {found}, and this version reads {FORMAT}. "
            "Upgrade this box first."
        )
    about = parts.as_model(ABOUT, _About)
    room = {name: partial(parts.whole, f"{ROOM}/{name}") for name in about.room if ROOM_FILE.fullmatch(name)}
    known = {ABOUT, SETTINGS, HISTORY, CALIBRATION, PASSWORD, AUTHORITY, *(f"{ROOM}/{name}" for name in room)}
    if strays := parts.names - known:
        raise InputError(f"That zip file holds {quoted(min(strays))}, which is no part of a Tiltyard backup.")
    try:
        calibration = Calibration.from_record(json.loads(parts.whole(CALIBRATION)))
    except (ValueError, RecursionError):
        raise _damaged(CALIBRATION) from None
    return Contents(
        made=about.made,
        version=about.version,
        simulated=about.simulated,
        settings=parts.whole(SETTINGS),
        authority=parts.whole(AUTHORITY) if AUTHORITY in parts.names else None,
        calibration=calibration,
        password=parts.as_model(PASSWORD, _Password).password if about.has_password else None,
        history=partial(_games, parts, about.games),
        room=room,
    )


def check_own(file: IO[bytes]) -> None:
    """One that has just been written."""
    try:
        read(file)
    except InputError as error:
        raise TiltyardError(f"This box cannot be backed up, so nothing was done. {error}") from None


class _Parts:
    """A backup that a desktop has unpacked and zipped again has its parts within a folder."""

    def __init__(self, file: IO[bytes]) -> None:
        _check_outside(file)
        try:
            self._archive = ZipFile(file)
        except (*_UNREADABLE, ValueError):
            raise InputError("That backup is cut short or damaged. Download or copy it again.") from None
        infos = [info for info in self._archive.infolist() if _is_a_part(info)]
        about = next((each.filename for each in infos if PurePosixPath(each.filename).name == ABOUT), None)
        if about is None:
            raise InputError(f"That zip file is not a Tiltyard backup: it has no {ABOUT}.")
        self._infos = {info.filename.removeprefix(about.removesuffix(ABOUT)): info for info in infos}
        self.names = set(self._infos)
        if about.startswith("/") or ".." in PurePosixPath(about).parts or len(self._infos) < len(infos):
            raise InputError("That zip file is not laid out as a Tiltyard backup is.")
        if sum(info.file_size for info in infos) > LARGEST_UNPACKED:
            raise InputError(
                f"That backup would unpack to over {LARGEST_UNPACKED // MB} MB, which is too large."
            )
        for name, info in self._infos.items():
            if name != HISTORY and info.file_size > LARGEST_PART:
                raise InputError(
                    f"That backup's {quoted(name)} is over {LARGEST_PART // MB} MB, which is too large."
                )
            # The other methods unpack without regard to the size that is stated.
            if info.compress_type not in (ZIP_STORED, ZIP_DEFLATED) or info.flag_bits & _ENCRYPTED:
                raise InputError(
                    "That backup has been encrypted or packed anew. Use it as it was downloaded."
                )

    @contextmanager
    def opened(self, name: str) -> Iterator[IO[bytes]]:
        if name not in self._infos:
            raise InputError(f"That backup is not whole: its {name} is missing.")
        try:
            with self._archive.open(self._infos[name]) as part:
                yield part
        except (*_UNREADABLE, ValueError):
            raise _damaged(name) from None

    def whole(self, name: str) -> bytes:
        with self.opened(name) as part:
            return part.read(LARGEST_PART + 1)

    def as_model(self, name: str, shape: type[Model]) -> Model:
        try:
            return shape.model_validate_json(self.whole(name))
        except ValidationError:
            raise _damaged(name) from None


def _check_outside(file: IO[bytes]) -> None:
    """Before zipfile reads the list of parts, each of which costs it ten times its size in memory."""
    file.seek(0)
    if file.read(len(_SIGNATURE)) != _SIGNATURE:
        raise InputError(
            "That is not a Tiltyard backup, which is a zip file. Choose the file as it was downloaded."
        )
    if sum(chunk.count(_PART_SIGNATURE) for chunk in iter(partial(file.read, MB), b"")) > MOST_PARTS:
        raise InputError(f"That zip file has over {MOST_PARTS} parts, which is more than any backup.")
    if file.tell() > LARGEST_BACKUP:
        raise InputError(TOO_LARGE)


def _is_a_part(info: ZipInfo) -> bool:
    return not info.filename.endswith("/") and set(info.filename.split("/")).isdisjoint(_LEFT_BY_A_DESKTOP)


def _games(parts: _Parts, expected: int) -> Games:
    count, last = 0, None
    with parts.opened(HISTORY) as lines:
        for line in iter(partial(lines.readline, LONGEST_LINE), b""):
            game = _Game.model_validate_json(line)
            if last is not None and game.game >= last:
                raise _damaged(HISTORY)
            count, last = count + 1, game.game
            yield game.game, HistoryEntry(**game.model_dump(exclude={"game"}))
    if count != expected:
        raise _damaged(HISTORY)


def _damaged(name: str) -> InputError:
    return InputError(f"That backup is damaged: its {name} cannot be read.")
