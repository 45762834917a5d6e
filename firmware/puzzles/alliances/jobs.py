"""How readers share Alliances: a table each, or a castle each."""

from itertools import cycle

from firmware.puzzles.chapter import Job
from rules import Difficulty
from rules.alliances import PointRule
from rules.alliances.castles import CASTLE_COUNT
from rules.language import marked

SERIAL_ROWS = (PointRule.VOWEL, PointRule.ODD_DIGIT)
"""They are alike for all the castles, so one reader does them for everyone."""
_ON_CARDS = {"side": marked("Banner {number}: ally or enemy"), "battle": marked("Banner {number}: battle")}
_IN_FULL = {"battle": marked("Castle {number}: battle"), "side": marked("Castle {number}: ally or enemy")}


def jobs(level: Difficulty) -> tuple[Job, ...]:
    """Tasks and castles both take turns, so two readers are dealt a task each, and three a castle each.

    The task that leads is the lighter, since its reader is also dealt the next job after these.
    """
    titles = _ON_CARDS if level.is_short else _IN_FULL
    numbers = [*range(1, CASTLE_COUNT + 1)] * len(titles)
    dealt = [Job(task, titles[task], n) for task, n in zip(cycle(titles), numbers)]
    if level is Difficulty.FAMILY:
        dealt.append(Job("strength", marked("Your strength")))
    if not level.is_short:
        dealt += [Job("muster", marked("Your army"))] * (not level.shows_own_army)
        dealt.append(Job("serial", marked("The serial")))
    return tuple(dealt)
