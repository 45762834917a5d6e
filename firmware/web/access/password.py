"""The operator's password. There is no default: one is made when it is first needed."""

import logging
import os
import secrets
import unicodedata
from pathlib import Path
from typing import NamedTuple

from firmware.private_file import read_private, write_private
from rules import InputError, TiltyardError

VARIABLE = "TILTYARD_PASSWORD"
SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 100
WRITE_BACK_SECONDS = 0.5
"""How soon a running box puts back a password file that was deleted or damaged."""
_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
log = logging.getLogger(__name__)


class Secrets(NamedTuple):
    password: str
    cookie_key: str
    """Signs the cookie, so that nobody can test a password by forging one."""


class Password:
    """Kept in a file of its own, so that `tiltyard password` works on a running box."""

    def __init__(self, state_dir: Path) -> None:
        self.state_dir = state_dir.absolute()
        self.path = self.state_dir / "password.json"
        self.from_environment = os.environ.get(VARIABLE, "")
        self.unsaved = False
        """The disk would not keep it, so the password lasts until the next start."""
        self._latest: Secrets | None = None

    def current(self) -> Secrets:
        """Never fails: whatever happens to the file, the last good password holds."""
        try:
            if not self.unsaved:
                self._latest = self.saved()
        except TiltyardError as error:
            if self._latest is None:
                log.warning("The password cannot be kept. %s", error)
                self.unsaved = True
        self._latest = self._latest or _invent()
        return self._latest._replace(password=self.from_environment or self._latest.password)

    def saved(self) -> Secrets:
        """What the file holds, once it holds something."""
        if found := self.read():
            return found
        if not self._latest:
            return self.reset()
        write_private(self.path, self._latest._asdict())
        log.warning("%s was missing or damaged. The password in use has been written back.", self.path)
        return self._latest

    def read(self) -> Secrets | None:
        found = Secrets._make(map(read_private(self.path).get, Secrets._fields))
        return found if all(isinstance(secret, str) and secret for secret in found) else None

    def reset(self) -> Secrets:
        fresh = _invent()
        write_private(self.path, fresh._asdict())
        return fresh

    def change(self, password: str) -> None:
        """A different one signs out every browser. If the disk will not keep it, nothing changes."""
        if (kept := self.read()) and kept.password == password:
            return
        # With a new key, so that going back to an old password revives no cookie.
        fresh = _invent()._replace(password=password)
        write_private(self.path, fresh._asdict())
        self._latest, self.unsaved = fresh, False


def tidied(typed: str) -> str:
    """Keyboards add spaces at the ends, and differ in how they spell an accent."""
    return unicodedata.normalize("NFC", typed.strip())


def chosen_password(typed: str) -> str:
    """As it is to be kept, if it can be both typed at /login and sent in a header."""
    password = tidied(typed)
    if not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise InputError(
            f"The new password needs {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters, and has "
            f"{len(password)}. Spaces at its ends do not count."
        )
    if any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in password):
        raise InputError(
            "The new password has a tab, a line break or another character that cannot be typed when "
            "signing in. Leave it out."
        )
    return password


def _invent() -> Secrets:
    groups = ("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
    return Secrets("-".join(groups), secrets.token_hex(32))
