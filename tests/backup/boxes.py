"""A box's files, with no program running on them."""

import io
from types import SimpleNamespace

from firmware.backup.backups import Backups
from firmware.settings.last_good import LastGood
from firmware.settings.live import LiveSettings
from firmware.state_paths import database_path
from firmware.store import HistoryEntry, Store
from firmware.tilt import Calibration, Mounting
from firmware.web.access.password import Password
from firmware.web.address import Address
from firmware.web.settings import Caller

PHONE = Caller("192.168.1.7", "192.168.1.2")


def entry(team, result="won"):
    return HistoryEntry(
        "2026-03-01T18:00:00+01:00", result, 61.5, 1, 2, False, "family", "pointmore", team, "=Look"
    )


class BoxFiles:
    def __init__(self, folder, settings="", games=(), top="+y", password=None, room=None, simulated=False):
        self.state_dir, self.config, self.simulated = folder / "state", folder / "room.toml", simulated
        (self.state_dir / "room").mkdir(parents=True)
        self.config.write_text(settings, encoding="utf-8")
        with self.store() as store:
            store.commit({"calibration": Calibration(Mounting(top)).to_record(), "campaign": "ours"}, games)
        if password:
            Password(self.state_dir).change(password)
        for name, content in (room or {}).items():
            (self.state_dir / "room" / name).write_bytes(content)

    def store(self):
        return Store(database_path(self.state_dir, self.simulated))

    def backups(self, store):
        last_good = LastGood(self.config, self.state_dir, optional=False, unattended=True)
        running = SimpleNamespace(settings=last_good.settings_to_start_with())
        live = LiveSettings(last_good, running, Address("127.0.0.1", 8080), "0.0.0.0")
        return Backups(live, store, self.state_dir, self.simulated)

    def backup(self):
        with self.store() as store:
            self.backups(store).write(file := io.BytesIO())
        return file.getvalue()

    def begin_restore(self, backup, leave_out=()):
        with self.store() as store:
            backups = self.backups(store)
            backups.begin(plan := backups.plan(io.BytesIO(backup), leave_out, PHONE))
        self.restores = backups.restores
        return plan.preview

    def restore(self, backup, leave_out=()):
        preview = self.begin_restore(backup, leave_out)
        assert self.restores.finish() == ""
        return preview

    def everything(self):
        secrets = Password(self.state_dir).read()
        with self.store() as store:
            return {
                "settings": self.config.read_text(encoding="utf-8"),
                "history": store.history(10_000),
                "tallies": sorted(store.tallies()),
                "top": store.load("calibration", Calibration.from_record).mounting.top,
                "password": secrets and secrets.password,
                "room": {
                    path.name: path.read_bytes() for path in self.state_dir.glob("room/*") if path.is_file()
                },
            }
