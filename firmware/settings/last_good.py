"""The last settings that the box started with, and falling back on them."""

import logging
import os
from contextlib import suppress
from pathlib import Path

from firmware.private_file import read_private, write_private
from firmware.settings.file import SettingsFile
from firmware.settings.model import Settings, settings_in
from firmware.shared_types import HEALTHY, Health
from firmware.web.settings import WebSettings
from rules import InputError, TiltyardError

NOTES = "last-good-settings.json"
MOST_TRIES = 2
"""One start may be cut short by the power. After two, the settings take the blame."""
FELL_BACK = "using the last good settings"
log = logging.getLogger(__name__)


class LastGood:
    """A copy is kept for the box's own file, a service's, or one that the settings page has written.

    Any other was given at a terminal, by someone who is there to read a refusal.
    """

    def __init__(self, path: Path, state_dir: Path, *, optional: bool, unattended: bool) -> None:
        self.path = path
        self.cause = ""
        """Why the box has fallen back, if it has."""
        self._optional, self._notes = optional, state_dir / NOTES
        self._text, self._tries = "" if optional else None, 0
        match self._read_notes().get(str(path.absolute())):
            case {"text": str(text), "tries": int(tries)}:
                self._text, self._tries = text, tries
        self._wanted = unattended or self._text is not None
        self._starting_with: SettingsFile

    @property
    def health(self) -> Health:
        return Health(FELL_BACK, f"Open Settings to mend this. {self.cause}") if self.cause else HEALTHY

    @property
    def file(self) -> SettingsFile:
        return self._starting_with if self._text is None else SettingsFile(self.path, self._text.encode())

    def read_from_disk(self) -> SettingsFile:
        absent = self._optional and not os.path.exists(self.path)  # noqa: PTH110 (it never raises)
        return SettingsFile(self.path, b"" if absent else None)

    def settings_to_start_with(self) -> Settings:
        try:
            self._starting_with = file = self.read_from_disk()
            settings = settings_in(file)
        except InputError as error:
            return self.fall_back(error)
        if self._text in (None, file.as_saved):
            return settings
        if self._tries >= MOST_TRIES:
            return self.fall_back(TiltyardError(f"The box did not get started with {self.path}, twice."))
        self._note(self._text, self._tries + 1)
        return settings

    def fall_back(self, error: TiltyardError, unless_web_is: WebSettings | None = None) -> Settings:
        """The file is left as it is, for its owner to mend. With nothing to fall back on, it raises."""
        if self._text is None or self.cause:
            raise error
        try:
            settings = settings_in(file := self.file)
        except InputError:
            raise error from None
        if unless_web_is:
            self.forget_tries()  # The cause is known, and may have gone by the next start.
        if settings.web == unless_web_is:
            raise error
        self._starting_with, self.cause = file, str(error)
        log.warning("The box is %s. %s", FELL_BACK, error)
        return settings

    def started(self) -> None:
        if self._wanted and not self.cause:
            self._note(self._starting_with.as_saved, 0)

    def before_a_change(self) -> None:
        self._note(self.file.as_saved, 0)

    def keep(self, file: SettingsFile) -> None:
        """For a file that the box is running by."""
        self._note(file.as_saved, 0)

    def forget_tries(self) -> None:
        self._note(self._text, 0)

    def _note(self, text: str | None, tries: int) -> None:
        if (text, tries) != (self._text, self._tries):
            self._text, self._tries = text, tries
            note = {str(self.path.absolute()): {"text": text, "tries": tries}}
            with suppress(TiltyardError):  # A full disk must not keep the box from starting.
                write_private(self._notes, self._read_notes() | note)

    def _read_notes(self) -> dict[str, object]:
        try:
            return read_private(self._notes)
        except TiltyardError:
            return {}
