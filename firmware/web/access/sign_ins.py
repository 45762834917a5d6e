"""The list of browsers that are signed in. It holds no dates, so no date can undo a sign-out."""

import logging
import secrets
import threading
from contextlib import suppress
from pathlib import Path

from firmware.private_file import read_private, write_private
from rules import TiltyardError

FILE = "sign-ins.json"
MOST_SIGN_INS = 200
log = logging.getLogger(__name__)


def started_with_variable(state_dir: Path) -> bool:
    """Whether the last box to ask for a password here took it from its environment."""
    return read_private(state_dir / FILE).get("password_from_environment") is True


class SignIns:
    """The file is the truth, since two boxes may share a folder. Memory stands in while it is not whole."""

    def __init__(self, state_dir: Path, password_from_environment: bool) -> None:
        self._path = state_dir / FILE
        self._from_environment = password_from_environment
        self._ids: list[str] = []
        self._unsaved = False
        self._changing = threading.RLock()

    def current(self) -> list[str]:
        """Oldest first. Never fails, and never waits for another thread's write."""
        if not self._changing.acquire(blocking=False):
            return self._ids
        try:
            saved = None if self._unsaved else read_private(self._path).get("sign_ins")
            if isinstance(saved, list) and all(isinstance(each, str) for each in saved):
                self._ids = saved
            else:
                self.save(self._ids)
        except TiltyardError:
            pass
        finally:
            self._changing.release()
        return self._ids

    def add(self, in_use: set[str]) -> str:
        """A new id. If the list is full, the oldest that is not in use makes way."""
        new = secrets.token_hex(16)
        with self._changing:
            self.save([*sorted(self.current(), key=in_use.__contains__), new][-MOST_SIGN_INS:])
        return new

    def remove(self, ended: str) -> None:
        with self._changing:
            self.save([each for each in self.current() if each != ended])

    def save(self, ids: list[str]) -> None:
        self._ids = ids
        try:
            write_private(self._path, {"sign_ins": ids, "password_from_environment": self._from_environment})
        except TiltyardError as error:
            if not self._unsaved:
                log.warning("Signing in or out may not outlast a restart. %s", error)
            self._unsaved = True
            # A full disk still allows this, and no list is safer than one that lacks a sign-out.
            with suppress(OSError):
                self._path.unlink()
        else:
            self._unsaved = False
