"""The list of all that has been found."""

from collections import Counter

from firmware.checks.findings import Finding, Part, Status
from firmware.doctor.terminal import Terminal


class Checklist:
    def __init__(self, terminal: Terminal) -> None:
        self.findings: dict[str, Finding] = {}
        self._terminal = terminal

    @property
    def ok(self) -> bool:
        return all(finding.status is not Status.FAILED for finding in self.findings.values())

    def note(self, name: str, finding: Finding) -> None:
        self.findings[name] = finding
        self._terminal.result(name, finding.status, finding.detail, finding.cure)

    def blocker(self, part: Part) -> str | None:
        """The check that has to pass before this part is worth trying."""
        return next((name for name, finding in self.findings.items() if part in finding.blocks), None)

    def sum_up(self, repeat_failures: bool) -> None:
        counts = Counter(finding.status for finding in self.findings.values())
        tally = ", ".join(f"{counts[status]} {status}" for status in Status if counts[status])
        good_news = "Nothing failed" if counts[Status.SKIPPED] else "All is well"
        self._terminal.heading(f"{good_news if self.ok else 'Not ready yet'}: {tally}.")
        for name, finding in self.findings.items():
            if repeat_failures and finding.status is Status.FAILED:
                self._terminal.result(name, finding.status, finding.detail, finding.cure)
