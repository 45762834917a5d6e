"""How readers share Pointmore: some flashes each."""

from firmware.puzzles.chapter import Job
from rules import Difficulty
from rules.language import marked
from rules.pointmore import FLASH_COUNT

# The chain passes through some flashes more often than others. This order evens that out.
_CHAINED = (6, 5, 4, 1, 2, 3)


def jobs(level: Difficulty) -> tuple[Job, ...]:
    numbers = range(1, FLASH_COUNT + 1) if level.is_short else _CHAINED
    flashes = tuple(Job("flash", marked("Flash {number}"), number) for number in numbers)
    if level is Difficulty.FAMILY:
        return Job("double", marked("The repeated color")), Job("order", marked("The order")), *flashes
    return flashes
