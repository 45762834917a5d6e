"""The log's latest lines: the service's journal, which outlasts a crash, or else this run's own."""

import logging
import re
import time
from collections import deque
from typing import NamedTuple

MOST_LINES = 400
LONGEST_LINE = 400
JOURNAL_SECONDS = 10.0
JOURNAL = (
    *("journalctl", "--unit=tiltyard.service", f"--lines={MOST_LINES}"),
    *("--output=short-iso", "--no-hostname", "--no-pager", "--quiet"),
)


class Line(NamedTuple):
    heading: str
    """When it was logged and, in the journal, by which process."""
    text: str


class OwnLines(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._lines: deque[Line] = deque(maxlen=MOST_LINES)

    def emit(self, record: logging.LogRecord) -> None:
        heading = time.strftime("%Y-%m-%dT%H:%M:%S%z ", time.localtime(record.created))
        try:
            self._lines.extend(_line(heading, text) for text in self.format(record).split("\n"))
        except Exception:
            self.handleError(record)

    def lines(self) -> list[Line]:
        return list(self._lines.copy())


OWN_LINES = OwnLines()


def journal_lines() -> list[Line]:
    """Empty if there is no journal, or this user may not read it."""
    import subprocess  # The small commands start without it.

    try:
        printed = subprocess.run(JOURNAL, capture_output=True, timeout=JOURNAL_SECONDS, check=True).stdout
    except (OSError, subprocess.SubprocessError):
        return []
    lines = re.findall(r"(?m)^(\d{4}-\S+ \S+: )?(.+)$", printed.decode(errors="replace"))
    return [_line(heading, text) for heading, text in lines[-MOST_LINES:]]


def _line(heading: str, text: str) -> Line:
    # Cut between words, since half of a secret would not be recognized later.
    fits = len(text) <= LONGEST_LINE
    return Line(heading, text if fits else text[:LONGEST_LINE].rpartition(" ")[0] + " …")
