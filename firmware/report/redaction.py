"""Taking secrets out of the log and of health's cures.

Looking for the secrets in use is not enough: the log may quote an earlier one, or one that was refused.
So a line is also cut off wherever it begins to quote anything.
"""

import re
from collections.abc import Iterable, Iterator

REMOVED = "[removed]"
_SHORT = 6
"""A shorter secret is looked for only as a whole word."""
_SETTING = r"`(?:game|puzzle|web|wifi|mqtt|webhooks)\b[\w.]*`"
_BEFORE_A_QUOTATION = re.compile(
    "|".join(
        (
            _SETTING,  # a complaint about the settings
            rf"(?:\.toml|, line \d+):(?! {_SETTING})",
            r"^Warning:",  # those at start-up describe the fixed puzzle
            r"(?<!\w)(?=b?['\"“‘](?!/dev/))",
            r"\w(?:Error|Exception):(?! \[Errno)",
            r"(?=https?://|/trigger/)",
            r"did not get to(?= \S+: )",  # a webhook's host
            r"until the next start:",  # a password that could not be saved
            r"(?i:(?:password|psk|key|secret|house\w*)\s*[=:])",
            r"^(?=\s+\S)",  # the rest of an error's message
        )
    )
)
_FRAME = re.compile(r'  File "[^"]+", line \d+,? in \S+')
_MARKERS = re.compile(r"\s*[~^]*")
_ABOUT_CODE = re.compile(r"(Attribute|Import|Index|ModuleNotFound|Name|Type|ZeroDivision)Error: ")
"""Python's own words for these quote names, and no values."""


class Redactor:
    def __init__(self, secrets: Iterable[str]) -> None:
        longest_first = sorted({secret.strip() for secret in secrets} - {""}, key=len, reverse=True)
        patterns = (
            rf"(?<!\w){re.escape(secret)}(?!\w)" if len(secret) < _SHORT else re.escape(secret)
            for secret in longest_first
        )
        self._known = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)

    def text(self, text: str) -> str:
        return "\n".join(self.lines(text.split("\n")))

    def lines(self, lines: Iterable[str]) -> Iterator[str]:
        """One for each. A traceback's frames are the program's own source, and are left whole."""
        after_frame = False
        for line in lines:
            is_source = after_frame and line.startswith("    ")
            after_frame = bool(_FRAME.fullmatch(line))
            yield line if after_frame or is_source or _MARKERS.fullmatch(line) else self._line(line)

    def _line(self, line: str) -> str:
        found = None if _ABOUT_CODE.match(line) else _BEFORE_A_QUOTATION.search(line)
        if not found:
            return self._known.sub(REMOVED, line)
        # A secret may itself look like the start of a quotation.
        spans = (each.span() for each in self._known.finditer(line))
        end = next((start for start, stop in spans if start < found.end() < stop), found.end())
        return f"{self._known.sub(REMOVED, line[:end]).rstrip()} {REMOVED}"
