"""Files that are written whole or not at all, even in a power cut. Most are for their owner alone."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from rules import TiltyardError

PRIVATE = 0o600


def read_private(path: Path) -> dict[str, Any]:
    """Empty if the file is missing or damaged."""
    try:
        content = json.loads(path.read_text(encoding="utf-8"))
    except (FileNotFoundError, ValueError, RecursionError):
        return {}
    except OSError as error:
        raise _failure(path, "read", error) from None
    return content if isinstance(content, dict) else {}


def write_private(path: Path, content: dict[str, Any]) -> None:
    write_private_text(path, json.dumps(content))


def write_private_text(path: Path, text: str) -> None:
    with written_whole(path) as file:
        file.write(text.encode())


@contextmanager
def written_whole(path: Path, mode: int = PRIVATE) -> Iterator[BinaryIO]:
    draft = path.with_name(f"{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        draft.touch(mode=PRIVATE)
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # Some disks keep no modes.
            draft.chmod(mode)
        _give_to_folders_owner(draft)
        draft.replace(path)
    except OSError as error:
        raise _failure(path, "written", error) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    sync_folder(path.parent)


def sync_folder(folder: Path) -> None:
    """Without it, a power cut can undo a rename or a deletion."""
    with suppress(OSError):  # Windows cannot open a folder.
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def _failure(path: Path, action: str, error: OSError) -> TiltyardError:
    return TiltyardError(
        f"{path} cannot be {action}: {error.strerror}. "
        "Check that the disk is writable and that this user may use the folder."
    )


def _give_to_folders_owner(path: Path) -> None:
    """After `sudo tiltyard password --reset`, a service that is not root must still read the file."""
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        folder = path.parent.stat()
        if folder.st_uid != 0:
            os.chown(path, folder.st_uid, folder.st_gid)
