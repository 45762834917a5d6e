"""The converted files, in the state folder. Whatever is missing or damaged reads as nothing."""

import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Literal

from PIL import Image

from firmware.private_file import read_private, sync_folder, write_private, written_whole
from firmware.room.limits import MB
from firmware.room.slots import SOUNDS, Slot
from firmware.room.wav import samples_in
from firmware.shared_types import SCREEN_SIZE
from rules import TiltyardError

LARGEST_STORED = 2 * MB
State = Literal["ours", "yours", "missing", "damaged"]


class RoomFiles:
    def __init__(self, state_dir: Path) -> None:
        self._folder = state_dir / "room"
        self._chosen_path = self._folder / "chosen.json"
        """Names the files that should be there, so that one which has gone is noticed."""

    def read(self, slot: Slot) -> bytes:
        try:
            with (self._folder / slot.file_name).open("rb") as file:
                content = file.read(LARGEST_STORED)
        except OSError:
            return b""
        whole = _is_a_screen(content) if slot.kind == "picture" else samples_in(content)
        return content if whole else b""

    def state(self, slot: Slot) -> State:
        if self.read(slot):
            return "yours"
        with suppress(OSError):
            (self._folder / slot.file_name).stat()
            return "damaged"
        return "missing" if slot.file_name in self._chosen() else "ours"

    def sounds_edition(self) -> str:
        """It changes whenever a sound does, and is empty while all are ours."""
        stamps = []
        for slot in SOUNDS:
            with suppress(OSError):
                found = (self._folder / slot.file_name).stat()
                stamps.append((slot.name, found.st_size, found.st_mtime_ns))
        return f"{zlib.crc32(repr(stamps).encode()):08x}" if stamps else ""

    def scratch_file(self) -> IO[bytes]:
        """On the card, since a Pi may keep /tmp in its memory."""
        return TemporaryFile(dir=self._folder.parent)

    def store(self, slot: Slot, content: bytes) -> None:
        with written_whole(self._folder / slot.file_name) as file:
            file.write(content)
        write_private(self._chosen_path, self._chosen() | {slot.file_name: True})

    def remove(self, slot: Slot) -> None:
        if others := {name: True for name in self._chosen() if name != slot.file_name}:
            write_private(self._chosen_path, others)
        else:
            self._chosen_path.unlink(missing_ok=True)
        (self._folder / slot.file_name).unlink(missing_ok=True)
        sync_folder(self._folder)

    def _chosen(self) -> dict[str, bool]:
        try:
            return read_private(self._chosen_path)
        except TiltyardError:
            return {}


def _is_a_screen(content: bytes) -> bool:
    try:
        Image.open(BytesIO(content), formats=["PNG"]).verify()
        picture = Image.open(BytesIO(content), formats=["PNG"])
        return picture.size == SCREEN_SIZE and bool(picture.convert("RGB"))
    except Exception:  # Pillow has errors of many kinds.
        return False
