"""What is kept of the opening checks. Its dates are only ever shown, since they may be wrong."""

from dataclasses import asdict, dataclass

from firmware.checks.findings import Status
from firmware.game.save_format import check_format, read_as

FORMAT = 1
_TITLES = {
    "color order": "Lights",
    "test card": "Screen",
    "fanfare": "Sound",
    "maglock": "Lock",
    "latch": "Lock",
}


def title_of(step: str) -> str:
    return _TITLES.get(step, step[:1].upper() + step[1:])


@dataclass(frozen=True)
class Result:
    step: str
    status: Status
    problem: str = ""
    cure: str = ""

    def for_page(self) -> dict[str, str]:
        return asdict(self) | {"title": title_of(self.step)}


@dataclass(frozen=True)
class CheckRecord:
    results: tuple[Result, ...] = ()
    """Of the last check that reached its end or found a fault."""
    checked: str | None = None
    passed: str | None = None
    """When a check last found every step ok."""
    left_open: bool = False
    """A check has opened the lock, and nobody has said that the compartment is shut again."""

    def after(self, results: tuple[Result, ...], date: str) -> "CheckRecord":
        all_ok = all(result.status is Status.OK for result in results)
        return CheckRecord(results, date, date if all_ok else self.passed, self.left_open)

    def for_page(self) -> dict[str, object]:
        return asdict(self) | {"results": [result.for_page() for result in self.results]}

    def to_record(self) -> dict[str, object]:
        return {"format": FORMAT} | asdict(self)

    @staticmethod
    def from_record(record: object) -> "CheckRecord":
        check_format(record, FORMAT)
        read: CheckRecord = read_as(CheckRecord, record)
        return read
