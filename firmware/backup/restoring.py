"""A restore that is all or nothing: it is stored whole first, and carried out by the next start."""

import logging
import re
from contextlib import suppress
from pathlib import Path

from firmware.backup import zip_format
from firmware.backup.contents import Contents, put_in_place
from firmware.private_file import read_private, sync_folder, write_private, written_whole
from firmware.state_paths import database_path, pending_restore_path
from firmware.store import Store
from rules import TiltyardError

REPLACED_KEPT = 5
log = logging.getLogger(__name__)


class Restores:
    """The one that is pending, and backups of what the last few replaced."""

    def __init__(self, state_dir: Path, simulated: bool) -> None:
        self.pending = pending_restore_path(state_dir, simulated)
        self._target = self.pending.with_suffix(".json")
        """Names the settings file, since the next start may be given another."""
        self._state_dir, self._simulated = state_dir, simulated

    def replaced(self) -> dict[int, Path]:
        """By number, the latest first."""
        names = (re.fullmatch(r"replaced-(\d+)\.zip", path.name) for path in self.pending.parent.glob("*"))
        numbers = sorted((int(name[1]) for name in names if name), reverse=True)
        return {number: self._replaced_path(number) for number in numbers}

    def begin(self, old: Contents, new: Contents, settings_path: Path) -> None:
        kept = self._replaced_path(max(self.replaced(), default=0) + 1)
        with written_whole(kept) as file:
            zip_format.write(old, file)
        try:
            with kept.open("rb") as file:
                zip_format.check_own(file)
            write_private(self._target, {"settings": str(settings_path.absolute())})
            with written_whole(self.pending) as file:
                zip_format.write(new, file)
        except BaseException:
            kept.unlink()
            raise
        for path in [*self.replaced().values()][REPLACED_KEPT:]:
            path.unlink()

    def finish(self) -> str:
        """Returns why it failed, if it did. What it was to replace is then put back."""
        failure = ""
        with Store(database_path(self._state_dir, self._simulated), exclusive=True) as store:
            for backup in (self.pending, *[*self.replaced().values()][:1]):
                try:
                    settings_path = Path(read_private(self._target)["settings"])
                    with backup.open("rb") as file:
                        put_in_place(zip_format.read(file), settings_path, store, self._state_dir)
                except (TiltyardError, OSError, KeyError) as error:
                    log.warning("%s could not be restored. %s", backup, error)
                    failure = failure or str(error)
                else:
                    break
        with suppress(OSError):
            self.pending.unlink()
        sync_folder(self.pending.parent)
        return failure

    def _replaced_path(self, number: int) -> Path:
        return self.pending.with_name(f"replaced-{number}.zip")
