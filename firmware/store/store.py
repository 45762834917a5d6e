"""The database file: opening it, surviving its damage, reading and committing."""

import json
import logging
import shutil
import sqlite3
import textwrap
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from firmware.shared_types import HEALTHY, Closeable, Health
from firmware.store import files, schema
from firmware.store.files import ExclusiveLock
from firmware.store.schema import HistoryEntry, Tally
from rules import InputError, TiltyardError

T = TypeVar("T")
log = logging.getLogger(__name__)
_COLUMNS = ", ".join(HistoryEntry._fields)
_BLANKS = ", ".join("?" * len(HistoryEntry._fields))
_TRIES_TO_READ = 2
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_BAD_RECORD = (json.JSONDecodeError, UnicodeDecodeError, ValidationError, InputError)
_PUT_RECORD = "INSERT INTO records VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET body = excluded.body"
_PUT_RECORD += " WHERE body != excluded.body"
_CLOSING_SECONDS = 2.0
SAVING_FAILED = "saving has failed"


class StoreError(TiltyardError):
    """The database could not be read or written."""


class DamageError(sqlite3.DatabaseError):
    sqlite_errorcode = sqlite3.SQLITE_CORRUPT


class Store(Closeable):
    """Safe to use from any thread. The file is opened on first use, and again after any failure.

    Of two `exclusive` stores on one file, the second always fails, even once the first has closed.
    """

    def __init__(self, path: Path, *, exclusive: bool = False) -> None:
        self.path = path
        self._database: sqlite3.Connection | None = None
        self._identity: tuple[int, int] | None = None
        self._exclusive_lock = ExclusiveLock(path) if exclusive else None
        self._lock = threading.Lock()
        self._failure = self._damage = HEALTHY
        self._bodies: dict[str, str] = {}
        """Each record as last seen, so that a commit can put back whatever the file has lost."""
        self._unread: set[str] = set()
        self._not_understood = ""

    @property
    def health(self) -> Health:
        return self._damage if self._failure.ok else self._failure

    def load(self, name: str, read: Callable[[Any], T]) -> T | None:
        """A saved record, as `read` understands it. None if it is absent or cannot be read.

        `read` raises `ValidationError` or `InputError` for damage. Any other error may be our own mistake
        or a newer format, so the file is then left as it is.
        """
        try:
            body = self._body(name)
            return None if body is None else read(json.loads(body))
        except _BAD_RECORD as error:
            self._bodies.pop(name, None)
            with suppress(StoreError), self._opened() as database, database:
                self._set_aside(f"The saved {name} could not be read ({_briefly(error)})", keep=shutil.copy)
                database.execute("DELETE FROM records WHERE name = ?", [name])
        except Exception as error:
            log.exception("The saved %s was not understood", name)
            self._not_understood = f"this version does not understand its saved {name} ({_briefly(error)})"
        return None

    def commit(self, records: Mapping[str, object], entries: Sequence[HistoryEntry] = ()) -> None:
        """Write all of it or none of it, and return once it is on the disk."""
        bodies = self._bodies | {name: json.dumps(record) for name, record in records.items()}
        with self._opened() as database, database:
            if self._not_understood:
                raise sqlite3.NotSupportedError(self._not_understood)
            self._keep_what_was_never_read(database)
            database.executemany(_PUT_RECORD, bodies.items())
            database.executemany(f"INSERT INTO history ({_COLUMNS}) VALUES ({_BLANKS})", entries)
        self._bodies = bodies
        self._failure = HEALTHY
        if entries:
            # A whole game has been kept since, so news of the old damage has had its day.
            self._damage = HEALTHY

    def history(self, most: int, before: int | None = None) -> list[tuple[int, HistoryEntry]]:
        """Games with their numbers, the latest first."""
        query = f"SELECT id, {_COLUMNS} FROM history WHERE id < ? ORDER BY id DESC LIMIT ?"
        rows = self._query(query, 1 << 62 if before is None else before, most)
        entries = ((row[0], HistoryEntry(*row[1:])) for row in rows)
        return [(number, entry._replace(assisted=bool(entry.assisted))) for number, entry in entries]

    def wins_before(self, number: int, most: int) -> list[bool]:
        """For the last games played to the end before this one, the oldest first: whether each was won."""
        query = "SELECT result FROM history WHERE id < ? AND result != 'abandoned' ORDER BY id DESC LIMIT ?"
        return [result == "won" for (result,) in reversed(self._query(query, number, most))]

    def tallies(self) -> list[Tally]:
        rows = self._query("SELECT result, assisted, games, seconds FROM tallies")
        return [Tally(result, bool(assisted), games, seconds) for result, assisted, games, seconds in rows]

    def delete_game(self, number: int, ended: str) -> bool:
        """False if it is not there. The time tells it from a later game that has taken its number."""
        with self._opened() as database, database:
            found = database.execute("DELETE FROM history WHERE id = ? AND ended = ?", [number, ended])
            _recount(database)
            return found.rowcount > 0

    def replace_history(
        self, games: Iterable[tuple[int, HistoryEntry]], records: Mapping[str, object]
    ) -> None:
        """All or nothing, with these records."""
        bodies = {name: json.dumps(record) for name, record in records.items()}
        rows = ((number, *entry) for number, entry in games)
        with self._opened() as database, database:
            database.execute("DELETE FROM history")
            database.execute("DELETE FROM tallies")
            database.executemany(f"INSERT INTO history (id, {_COLUMNS}) VALUES (?, {_BLANKS})", rows)
            database.executemany(_PUT_RECORD, bodies.items())
        self._bodies |= bodies

    def close(self) -> None:
        # A disk that never answers must not keep the program from exiting.
        if self._lock.acquire(timeout=_CLOSING_SECONDS):
            self._disconnect()
            if self._exclusive_lock:
                self._exclusive_lock.close()
            self._lock.release()

    def _body(self, name: str) -> str | None:
        for _ in range(_TRIES_TO_READ):
            with suppress(StoreError):
                self._bodies.update(self._query("SELECT name, body FROM records WHERE name = ?", name))
                return self._bodies.get(name)
        self._unread.add(name)
        return None

    def _keep_what_was_never_read(self, database: sqlite3.Connection) -> None:
        """The prop carried on without these records, and is about to write over them."""
        if self._unread and self._unread & {name for (name,) in database.execute("SELECT name FROM records")}:
            self._set_aside("The database held records that this run had not read", keep=shutil.copy)
        self._unread.clear()

    def _query(self, query: str, *values: object) -> list[Any]:
        with self._opened() as database:
            return database.execute(query, values).fetchall()

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        with self._lock:
            try:
                self._check_file()
                yield self._database or self._connect()
            except (sqlite3.Error, OSError) as error:
                self._disconnect()
                cure = f"{self.path} cannot be used: {error}. {_cure(error)}"
                if self._failure.ok:
                    log.warning("Saving has failed. %s", cure)
                self._failure = Health(SAVING_FAILED, cure)
                raise StoreError(cure) from error

    def _check_file(self) -> None:
        """Someone may have deleted, emptied or replaced it since it was last used."""
        self.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if self._exclusive_lock:
            self._exclusive_lock.hold()
        identity = files.identity(self.path)
        if identity is None:
            # A deleted file can still be read for as long as it is open.
            files.create(self.path, copy_of=self._database)
            if self._identity:
                kept = "with all that it held" if self._database else "without the history"
                self._report("saved data was deleted", f"{self.path} had gone. It is back, {kept}.")
            self._disconnect()
        elif self._identity and identity != self._identity:
            self._unread |= self._bodies.keys()
            self._disconnect()
        elif self._database and not schema.version_of(self._database):
            self._disconnect()

    def _connect(self) -> sqlite3.Connection:
        try:
            return self._open_checked()
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                raise
            self._disconnect()
            self._set_aside(f"The database was damaged ({error})", keep=shutil.move)
        self._identity = None
        files.create(self.path)
        return self._open_checked()

    def _open_checked(self) -> sqlite3.Connection:
        database = self._database = sqlite3.connect(self.path, timeout=2, check_same_thread=False)
        self._identity = files.identity(self.path)
        # EXTRA also syncs the folder, without which a power cut can undo the latest commit.
        database.execute("PRAGMA synchronous = EXTRA")
        if (verdict := database.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise DamageError(" ".join(verdict.split()))
        if not (version := schema.version_of(database)):
            raise DamageError("it is empty")
        if version > schema.VERSION:
            raise sqlite3.NotSupportedError("a newer Tiltyard wrote it")
        try:
            schema.migrate(database)
            database.execute("SELECT 1 FROM records, history, tallies LIMIT 0")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
                raise DamageError(error) from error
            raise
        return database

    def _set_aside(self, what_happened: str, keep: Callable[[Path, Path], object]) -> None:
        aside = files.set_aside(self.path, keep)
        self._report("damaged data set aside", f"{what_happened}. It is kept as {aside}.")

    def _report(self, problem: str, details: str) -> None:
        self._damage = Health(problem, details)
        log.warning("%s", details)

    def _disconnect(self) -> None:
        if self._database:
            with suppress(sqlite3.Error):
                self._database.close()
        self._database = None


def _recount(database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM tallies")
    totals = "SELECT result, assisted, COUNT(*), SUM(seconds) FROM history GROUP BY result, assisted"
    database.execute(f"INSERT INTO tallies {totals}")


def _cure(error: Exception) -> str:
    if isinstance(error, BlockingIOError):
        return "Stop that one and start this one again, or give each its own --state-dir."
    if isinstance(error, sqlite3.NotSupportedError):
        return "It is left as it is. Upgrade Tiltyard, or move the file away and start again."
    return "Check that the disk is writable and has room."


def _briefly(error: Exception) -> str:
    return textwrap.shorten(f"{type(error).__name__}: {error}", 160)
