"""A TOML file as people save it, and pointing at the line where it is wrong."""

import re
import stat
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from firmware.private_file import PRIVATE, written_whole
from firmware.text_encoding import text_of
from rules import InputError

LARGEST_FILE = 64 * 1024
_CURES = (
    (
        "[\u00a0\u2000-\u200b\u202f\u3000]",
        "It has a special space, as pasted text often does. Type it afresh.",
    ),
    ("[“”‘’„«»]", 'Curly quotes are not quotes here. Type straight ones: "like this".'),
    (
        r"(?i)=\s*(true|false|yes|no|on|off)\s*(#.*)?$",
        "Write true or false, in lower case and with no quotes.",
    ),
    (r"=\s*\d+,\d+\s*(#.*)?$", "Write decimals with a point, as in 1.5."),
    (r'=\s*"[^"]*\\', "Put text that has backslashes in single quotes: 'like\\this'."),
    (r"=\s*(#.*)?$", "Give it a value, or delete the line."),
    (r"""=\s*[^\s"'\[{]""", 'Put text in quotes, as in difficulty = "easy". A number stands alone.'),
    ("^```", "Delete the lines that start with ```, which came with the pasted text."),
    (r"^\s*(;|//)", "Start a comment with #."),
    ("", "Write each setting as name = value, under a heading such as [game]. Close each quote and bracket."),
)


class SettingsFile:
    def __init__(self, path: Path, content: bytes | None = None) -> None:
        """`content` stands in for whatever is on the disk."""
        self.path = path
        if len(content := self._read() if content is None else content) > LARGEST_FILE:
            raise InputError(f"{path} is over {LARGEST_FILE // 1024} KB, too large for a settings file.")
        self.as_saved = text_of(content, path)
        self.text = re.sub(r"\r\n?", "\n", self.as_saved)
        self._lines = self.text.split("\n")

    def parse(self) -> dict[str, Any]:
        try:
            return tomllib.loads(self.text)
        except tomllib.TOMLDecodeError as error:
            raise self._syntax_error(str(error)) from None
        except (RecursionError, ValueError):
            raise InputError(f"{self.path} has a value far too deep or long to be a setting.") from None

    def write(self) -> None:
        """Through any link, and with the mode that the file had."""
        path, mode = self.path.resolve(), PRIVATE
        with suppress(OSError):
            mode = stat.S_IMODE(path.stat().st_mode)
        with written_whole(path, mode) as file:
            file.write(self.as_saved.encode())

    def complaint(self, keys: Sequence[str], message: str) -> str:
        """The message, headed by the file and the line that sets these keys."""
        line = self._line_of([key.lower() for key in keys])
        return f"{self.path}, line {line}: {message}" if line else f"{self.path}: {message}"

    def _read(self) -> bytes:
        try:
            with self.path.open("rb") as file:
                return file.read(LARGEST_FILE + 1)
        except OSError as error:
            raise InputError(f"The settings file {self.path} cannot be read: {error.strerror}.") from None

    def _syntax_error(self, error: str) -> InputError:
        place = re.search(r" \(at (?:line (\d+).*|end of document)\)$", error)
        number = int(place[1]) if place and place[1] else len(self.text.rstrip().split("\n"))
        line, cause = self._lines[number - 1], error[: place.start()] if place else error
        if re.match("Cannot (overwrite|declare|redefine|mutate)|Duplicate", cause):
            return InputError(f"{self.path}, line {number}: this is set twice. Keep one of the two.")
        cure = next(cure for pattern, cure in _CURES if re.search(pattern, line))
        return InputError(f"{self.path}, line {number}: {cause[:120]}. {cure}")

    def _line_of(self, keys: list[str]) -> int | None:
        """The line that spells out the most of these keys. Repeated [[tables]] are numbered from 0."""
        table: list[str] = []
        numbers: defaultdict[str, Iterator[int]] = defaultdict(count)
        best, matched = None, 0
        for number, line in enumerate(self._lines, start=1):
            if heading := re.match(r"\s*(\[+)([\w\s.\"'-]+)\]+\s*(#.*)?$", line):
                path = table = _keys(heading[2])
                if heading[1] == "[[":
                    table.append(str(next(numbers[table[0]])))
            elif setting := re.match(r"([^#=]+)=", line):
                path = table + _keys(setting[1])
            else:
                continue
            wanted = keys if any(map(str.isdigit, path)) else [key for key in keys if not key.isdigit()]
            shared = min(len(path), len(wanted))
            if shared > matched and path[:shared] == wanted[:shared]:
                best, matched = number, shared
        return best


def _keys(dotted: str) -> list[str]:
    return [key.strip().strip("\"'").lower() for key in dotted.split(".")]
