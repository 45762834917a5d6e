"""Alliances' solution on the short levels, told one step at a time."""

from collections.abc import Iterator
from functools import partial

from rules.alliances.castles import Action, Castle, Emblem, Pattern
from rules.alliances.short_solver import STRENGTH_PER_ALLY, ShortAlliancesSolution
from rules.alliances.steps import Relation
from rules.language import tr, tr_plural
from rules.levels import Difficulty
from rules.puzzle import PuzzleName
from rules.steps import Step, section

_section = partial(section, PuzzleName.ALLIANCES)


def short_alliances_steps(solution: ShortAlliancesSolution) -> Iterator[Step]:
    own = solution.own_strength
    for number, verdict in enumerate(solution.verdicts, start=1):
        side = Relation.ALLY if verdict.strength is None else Relation.ENEMY
        step = _section("castle", tr("Castle {number}", number=number), number)
        # Translators: "It" is a castle.
        yield step("side", tr("Is it an ally or an enemy?"), side, why_that_side(solution, number))
    if solution.level is Difficulty.FAMILY:
        step = _section("army", tr("Your strength"))
        yield step("strength", tr("How strong are you?"), own, why_so_strong(solution))
    for number, verdict in enumerate(solution.verdicts, start=1):
        if (theirs := verdict.strength) is not None:
            step = _section("battle", tr("Battle with castle {number}", number=number), number)
            # Translators: "It" is an enemy castle.
            yield step("strength", tr("How strong is it?"), theirs, _adding(solution, verdict.castle))
            if verdict.action is Action.ATTACK:
                # Translators: Both are numbers: your strength, and an enemy castle's.
                reason = tr("Your {own} is more than its {theirs}.", own=own, theirs=theirs)
            else:
                reason = tr("Your {own} is not more than its {theirs}.", own=own, theirs=theirs)
            yield step("button", tr("Which button?"), verdict.action, reason)


def why_that_side(solution: ShortAlliancesSolution, number: int) -> str:
    verdict = solution.verdicts[number - 1]
    color = verdict.castle.color
    if verdict.frightened:
        # Translators: "It" is the banner. {emblem} is a bare noun of any gender or number, such as "swords".
        return tr(
            "{Color} is an allied color, but it is frightened by the {emblem} just left of it.",
            color=color,
            emblem=solution.verdicts[number - 2].castle.emblem,
        )
    if verdict.strength is not None:
        return tr("{Color} is not an allied color.", color=color)
    if solution.level is Difficulty.FAMILY:
        return tr("{Color} is an allied color, and no feared emblem is just left of it.", color=color)
    return tr("{Color} is an allied color.", color=color)


def why_so_strong(solution: ShortAlliancesSolution) -> str:
    if not (allies := solution.actions.count(Action.PASS)):
        return tr("The screen shows {strength}, and you have no allies.", strength=solution.strength)
    return tr_plural(
        "The screen shows {strength}, and your one ally adds {each}.",
        "The screen shows {strength}, and your {count} allies add {each} each.",
        allies,
        strength=solution.strength,
        each=STRENGTH_PER_ALLY,
    )


def _adding(solution: ShortAlliancesSolution, castle: Castle) -> str:
    house, emblem, pattern = solution.house, castle.emblem, castle.pattern
    first, second = house.emblem_strength[emblem], house.pattern_strength[pattern]
    values = {"first": first, "emblem": emblem, "second": second, "pattern": pattern}
    if solution.level is Difficulty.STARTER:
        if emblem is Emblem.NONE:
            return tr("Count {first} for no emblem.", **values)
        # Translators: {first} is a number. {emblem} is a bare noun of any gender or number, such as "swords".
        return tr("Count {first} for the {emblem}.", **values)
    if emblem is Emblem.NONE and pattern is Pattern.NONE:
        return tr("Count {first} for no emblem, and add {second} for no pattern.", **values)
    if emblem is Emblem.NONE:
        return tr("Count {first} for no emblem, and add {second} for the {pattern} pattern.", **values)
    if pattern is Pattern.NONE:
        return tr("Count {first} for the {emblem}, and add {second} for no pattern.", **values)
    return tr("Count {first} for the {emblem}, and add {second} for the {pattern} pattern.", **values)
