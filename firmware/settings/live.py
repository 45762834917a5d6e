"""The settings of a running box, as its owner sees and changes them."""

import os
import secrets
import threading
from contextlib import suppress
from typing import Any, Protocol

import rules
from firmware.game.commands import NotNowError
from firmware.private_file import written_whole
from firmware.puzzles.fixed import PuzzleSettings
from firmware.settings.editing import Tables, edited, merged, rewritten, shown
from firmware.settings.file import SettingsFile
from firmware.settings.form import labels, sections, table_titles
from firmware.settings.last_good import LastGood
from firmware.settings.model import Settings, settings_in
from firmware.settings.reachable import check_reachable
from firmware.settings.review import review
from firmware.settings.taking_effect import differences, without_a_restart
from firmware.web.address import Address
from firmware.web.settings import Caller
from rules import InputError, TiltyardError
from rules.puzzle_text import summary

MOST_DEALS = 200
"""If a warning holds for so many in a row, the last is offered, with its warning."""


class RunningBox(Protocol):
    settings: Settings


class LiveSettings:
    """The file is read afresh each time, since someone may have edited it. Any method may wait for it."""

    def __init__(self, last_good: LastGood, box: RunningBox, address: Address, usual_host: str) -> None:
        self.path = last_good.path
        self._last_good, self._box, self._address, self._usual_host = last_good, box, address, usual_host
        self._changing = threading.Lock()

    def current(self) -> tuple[SettingsFile, Settings, str]:
        """The file or else the last good one, its settings, and what is wrong with the file."""
        try:
            return (file := self._last_good.read_from_disk()), settings_in(file), ""
        except InputError as error:
            return self._last_good.file, self._box.settings, str(error)

    @staticmethod
    def form() -> dict[str, object]:
        return {"sections": sections(), "tables": table_titles(), "labels": labels()}

    def shown(self) -> Tables:
        return shown(self.current()[1])

    def status(self) -> dict[str, Any]:
        _, settings, problem = self.current()
        return _reviewed(settings) | {
            "settings": shown(settings),
            "restart_for": differences(self._box.settings, settings),
            "fell_back": self._last_good.cause,
            "file_problem": problem,
        }

    def change(self, changes: Tables, caller: Caller) -> None:
        with self._changing:
            file, settings = edited(before := self._last_good.read_from_disk(), changes)
            review(settings)
            self.check_reachable(settings, caller)
            if file is not before:
                self.prepare_to_write()
                file.write()
            self._take_up(file, settings)

    def try_out(self, changes: Tables) -> dict[str, Any]:
        return _reviewed(self._draft(changes))

    def deal(self, changes: Tables) -> dict[str, Any]:
        """A fair `[puzzle]` table for the game as these changes would have it. Nothing is saved."""
        game = self._draft(changes | {"puzzle": None}).game
        terms = game.model_dump(include={"difficulty", "puzzles", "house_rules"})
        seed = secrets.randbits(48)
        for number in range(MOST_DEALS):
            dealt = _as_settings(rules.deal(seed, number, **terms))
            if not any(dealt.warnings(game)):
                break
        table = dealt.model_dump(mode="json")
        return self.try_out(changes | {"puzzle": table}) | {"puzzle": table}

    def put_back_last_good(self) -> None:
        """The file that it replaces is kept beside it."""
        with self._changing:
            if not (self.current()[2] or self._last_good.cause):
                raise NotNowError("The settings file is in order, so it was left as it is.")
            settings = settings_in(good := self._last_good.file)
            self.keep_refused()
            good.write()
            self._take_up(good, settings)

    def keep_refused(self) -> None:
        if self.path.is_file():
            with written_whole(self.path.with_name(f"{self.path.name}.refused")) as copy:
                copy.write(self.path.read_bytes())

    def prepare_to_write(self) -> None:
        """Refuses a file that cannot be replaced, and makes sure of something to fall back on."""
        if (folder := self.path.resolve().parent).exists() and not os.access(folder, os.W_OK):
            raise TiltyardError(
                f"{folder} is read-only to Tiltyard, so nothing was changed. "
                "Make that folder writable or, on a box, run the installer again."
            )
        self._last_good.before_a_change()

    def check_reachable(self, settings: Settings, caller: Caller) -> None:
        check_reachable(self.current()[1].web, settings.web, self._address, caller, self._usual_host)

    def _draft(self, changes: Tables) -> Settings:
        return edited(self._last_good.read_from_disk(), changes)[1]

    def _take_up(self, file: SettingsFile, settings: Settings) -> None:
        self._box.settings = without_a_restart(self._box.settings, settings)
        if not (waiting := differences(self._box.settings, settings)):
            self._last_good.keep(file)
            self._last_good.cause = ""
            return
        with suppress(InputError):
            self._last_good.keep(_as_it_runs(file, self._last_good.file.parse(), waiting))


def _as_it_runs(file: SettingsFile, good: Tables, waiting: list[str]) -> SettingsFile:
    """With the good file's values for whatever waits for a restart, and so has not been tried."""
    tables = file.parse()
    for table, _, key in (name.partition(".") for name in waiting):
        tables = merged(tables, {table: {key: good.get(table, {}).get(key)} if key else good.get(table)})
    return rewritten(file, tables)


def _reviewed(settings: Settings) -> dict[str, Any]:
    fixed, _, remarks, warnings = review(settings)
    return {"answer": [*summary(fixed)], "remarks": remarks, "warnings": warnings}


def _as_settings(dealt: rules.Puzzle) -> PuzzleSettings:
    return PuzzleSettings().model_copy(
        update={key: getattr(dealt, key) for key in PuzzleSettings.model_fields}
    )
