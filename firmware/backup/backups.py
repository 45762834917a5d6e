"""Backing up a running box, and saying what restoring one would change."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any, NamedTuple

from firmware.backup import zip_format
from firmware.backup.contents import Contents, authority_path, gather
from firmware.backup.restoring import Restores
from firmware.settings.editing import Tables, merged, rewritten, shown
from firmware.settings.file import SettingsFile
from firmware.settings.live import LiveSettings
from firmware.settings.model import Settings, checked
from firmware.settings.review import review
from firmware.settings.taking_effect import differences
from firmware.store import Store
from firmware.web.access.password import VARIABLE, Password
from firmware.web.settings import Caller
from rules import InputError
from rules.errors import advice, quoted

OF_ONE_BOX = ("calibration", "password", "mqtt_id")
_WHERE_IT_LISTENS = ("host", "port", "https_port", "names")


class Plan(NamedTuple):
    old: Contents
    new: Contents
    settings: Settings
    preview: dict[str, Any]


class Backups:
    """Any method may wait for the disk."""

    largest, too_large = zip_format.LARGEST_BACKUP, zip_format.TOO_LARGE

    def __init__(self, settings: LiveSettings, store: Store, state_dir: Path, simulated: bool) -> None:
        self.restores = Restores(state_dir, simulated)
        self._settings, self._store, self._state_dir, self._simulated = settings, store, state_dir, simulated

    def scratch_file(self) -> IO[bytes]:
        """On the card, since a Pi may keep /tmp in its memory."""
        return TemporaryFile(dir=self._state_dir)

    def write(self, file: IO[bytes]) -> None:
        zip_format.write(self._own(), file)
        zip_format.check_own(file)

    def replaced(self) -> Iterator[tuple[int, str]]:
        """The number and the date of each backup that a restore has made."""
        for number, path in self.restores.replaced().items():
            with suppress(InputError, OSError), path.open("rb") as file:
                yield number, zip_format.read(file).made

    def plan(self, file: IO[bytes], leave_out: Collection[str], caller: Caller) -> Plan:
        """It reads all of the backup, and changes nothing."""
        for name in leave_out:
            if name not in OF_ONE_BOX:
                raise InputError(f"{quoted(name)} cannot be left out. {advice(name, OF_ONE_BOX)}")
        new, old, notes = zip_format.read(file), self._own(), []
        if "calibration" in leave_out or new.simulated != old.simulated:
            new = replace(new, calibration=old.calibration)
        if new.simulated != old.simulated:
            notes.append(
                "This box keeps its calibration, since a simulated sensor's does not fit a real one."
            )
        if "password" in leave_out or not new.password:
            new = replace(new, password=old.password)
        elif Password(self._state_dir).from_environment:
            new = replace(new, password=old.password)
            notes.append(f"This box keeps its password, which is set by {VARIABLE}.")
        before = self._settings.current()[1]
        own: Tables = {"mqtt": {"id": before.mqtt.id}} if "mqtt_id" in leave_out else {}
        text, after = self._settings_for_this_box(new, own)
        try:
            self._settings.check_reachable(after, caller)
        except InputError:
            own["web"] = {key: shown(before)["web"][key] for key in _WHERE_IT_LISTENS}
            text, after = self._settings_for_this_box(new, own)
            notes.append(
                "This box keeps its own address and ports, since you could lose it with the backup's."
            )
        new = replace(new, settings=text)
        about = {"made": new.made, "version": new.version, "notes": notes}
        return Plan(
            old, new, after, about | _changes(old, new) | {"settings": _changed_settings(before, after)}
        )

    def begin(self, plan: Plan) -> None:
        """The next start carries it out."""
        self._settings.prepare_to_write()
        if self._settings.current()[2]:
            self._settings.keep_refused()  # The backup has the last good one in its place.
        self.restores.begin(plan.old, plan.new, self._settings.path)

    def _own(self) -> Contents:
        file, settings, _ = self._settings.current()
        return gather(file, settings.mqtt.ca_file, self._store, self._state_dir, self._simulated)

    def _settings_for_this_box(self, backup: Contents, own: Tables) -> tuple[bytes, Settings]:
        file = SettingsFile(Path(f"The backup's {zip_format.SETTINGS}"), backup.settings)
        tables = file.parse()
        with TemporaryDirectory() as scratch:  # The certificate is not in its place yet.
            (trial := Path(scratch, "ca.pem")).write_bytes(backup.authority or b"")
            on_trial = {"mqtt": {"ca_file": str(trial)}} if backup.authority else {}
            theirs = checked(merged(tables, on_trial), trial.parent, file.complaint)
            tables = merged(tables, own, shown(theirs))
            settings = checked(merged(tables, on_trial), trial.parent)
        review(settings)
        if backup.authority:
            path = Path(self._settings.path.parent, str(tables.get("mqtt", {}).get("ca_file"))).absolute()
            if path != self._settings.current()[1].mqtt.ca_file or path.read_bytes() != backup.authority:
                path = authority_path(backup.authority, self._state_dir)
                tables = merged(tables, {"mqtt": {"ca_file": str(path)}})
            settings = settings.model_copy(
                update={"mqtt": settings.mqtt.model_copy(update={"ca_file": path})}
            )
        return rewritten(file, tables).as_saved.encode(), settings


def _changes(old: Contents, new: Contents) -> dict[str, Any]:
    return {
        "games": {"now": sum(1 for _ in old.history()), "then": sum(1 for _ in new.history())},
        "calibration": new.calibration != old.calibration,
        "password": new.password != old.password,
        "room": [name for name in sorted({*old.room, *new.room}) if _differs(name, old, new)],
    }


def _differs(name: str, old: Contents, new: Contents) -> bool:
    before, after = (each.room[name]() if name in each.room else None for each in (old, new))
    return before != after


def _changed_settings(old: Settings, new: Settings) -> list[dict[str, Any]]:
    def value(tables: Tables, name: str) -> object:
        table, _, key = name.partition(".")
        return tables[table][key] if key else len(tables[table])

    before, after = shown(old), shown(new)
    return [
        {"name": name, "now": value(before, name), "then": value(after, name)}
        for name in differences(old, new)
    ]
