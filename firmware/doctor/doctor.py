"""One run of the doctor, from the set-up checks to the report."""

import shutil
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from firmware.checks.findings import Part, failed, passed, skipped
from firmware.devices.pi import PiWires, pi_model
from firmware.doctor import part_checks, pi_checks
from firmware.doctor.box_under_test import BoxUnderTest, open_devices
from firmware.doctor.findings import Checklist
from firmware.doctor.person import Builder, SimulatedBuilder
from firmware.doctor.service import pins_borrowed
from firmware.doctor.terminal import Terminal
from firmware.doctor.timing import time_the_loop
from firmware.doctor.walk import walk
from firmware.report.about import about
from firmware.runtime.hardware import open_wires
from firmware.runtime.worker import spawn
from firmware.settings.model import Settings, load_settings
from firmware.state_paths import database_path
from firmware.store import Store
from firmware.tilt import Calibration
from hw_sim import Bench
from rules import InputError, TiltyardError


@dataclass
class Doctor:
    config: Path | None
    state_dir: Path
    simulated: bool
    parts: tuple[Part, ...]
    terminal: Terminal
    may_ask: bool
    timed: bool

    def __post_init__(self) -> None:
        self.checklist = Checklist(self.terminal)
        self._settings: Settings | None = None
        self._timings: dict[str, object] | None = None

    def run(self) -> None:
        if not (self.simulated or pi_model()):
            cure = "Run `tiltyard doctor --sim` to try it on a simulated box."
            self.checklist.findings["model"] = failed("not a Raspberry Pi", cure)
            raise TiltyardError(f"This computer is not a Raspberry Pi, so it has no box to check. {cure}")
        self.terminal.heading("Set-up of the simulated box" if self.simulated else "Set-up")
        settings = self._settings = self._read_settings()
        try:
            if not self._check_everything(settings):
                self._do_without_pins(settings)
        except KeyboardInterrupt:
            self.checklist.findings["doctor"] = failed("interrupted", "Run `tiltyard doctor` again.")
            raise
        self.checklist.sum_up(repeat_failures=self.may_ask)

    def report(self) -> dict[str, object]:
        """For anyone to read: of the settings it has only those that say how the box is built."""
        return {
            "ok": self.checklist.ok,
            "simulated": self.simulated,
            **about(pi_model(), self._settings),
            "checks": [
                {"name": name, "status": finding.status, "detail": finding.detail, "cure": finding.cure}
                for name, finding in self.checklist.findings.items()
            ],
            "timings": self._timings,
        }

    def _read_settings(self) -> Settings:
        try:
            settings = load_settings(self.config)
        except InputError:
            # The error may quote a password or an answer, so it stays out of the report.
            cure = "Mend it, and `tiltyard check FILE` will confirm it. No part is tried until then."
            self.checklist.note("settings", failed(f"{self.config} cannot be used", cure))
            raise
        found = f"{self.config} is valid" if self.config else "the defaults, with no file"
        self.checklist.note("settings", passed(found))
        return settings

    def _check_everything(self, settings: Settings) -> bool:
        """False if the service kept the pins."""
        checklist, terminal = self.checklist, self.terminal
        checks = pi_checks.checks_for(self.parts)
        with ExitStack() as service, open_wires(settings, self.simulated) as wires:
            if isinstance(wires, PiWires):
                pi = pi_checks.Pi(pi_model() or "", self.parts, settings.lights.pin, wires.pin_factory)
                for name, check in checks.items():
                    checklist.note(name, check(pi))
                if not service.enter_context(pins_borrowed(checklist, terminal, self.may_ask)):
                    return False
                builder = Builder()
            else:
                for name in (*checks, "service"):
                    checklist.note(name, skipped("only on a Pi"))
                assert isinstance(wires, Bench)
                builder = SimulatedBuilder(wires, terminal)
            calibration = _saved_calibration(database_path(self.state_dir, self.simulated))
            with open_devices(wires, settings, spawn) as (devices, lock):
                self._try_parts(BoxUnderTest(settings, devices, lock, terminal, builder, calibration))
        return True

    def _try_parts(self, box: BoxUnderTest) -> None:
        for part in self.parts:
            blocker = self.checklist.blocker(part)
            finding = skipped(f"cure {blocker} first") if blocker else part_checks.check(box, part)
            self.checklist.note(part.label, finding)
        if self.may_ask:
            walk(box, self.parts, self.checklist)
        if self.timed:
            box.terminal.heading("Timing the game's loop: the box plays by itself for a few seconds.")
            kind = "simulated" if self.simulated else "real"
            self._timings = {"parts": kind} | time_the_loop(box.settings, box.devices)

    def _do_without_pins(self, settings: Settings) -> None:
        for part in self.parts:
            self.checklist.note(part.label, skipped("the service holds the pins"))
        if self.timed:
            with (
                open_wires(settings, simulated=True) as bench,
                open_devices(bench, settings, spawn) as (devices, _),
            ):
                self._timings = {"parts": "simulated"} | time_the_loop(settings, devices)


def _saved_calibration(database: Path) -> Calibration:
    """Read from a copy, since opening a store may create, upgrade or set aside its file."""
    with TemporaryDirectory(prefix="tiltyard-") as folder:
        try:
            copy = shutil.copyfile(database, Path(folder, database.name))
        except OSError:
            return Calibration()
        with Store(copy) as store:
            return store.load("calibration", Calibration.from_record) or Calibration()
