"""Alliances' solution, told one step at a time."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from rules.alliances.armies import Army, banner_rows
from rules.alliances.castles import Action, BannerColor, Castle, Emblem, Pattern
from rules.alliances.solver import POINTS_MODULUS, AlliancesSolution, PointRule, Verdict, is_enemy
from rules.language import listed, marked, tr
from rules.puzzle import PuzzleName
from rules.steps import Step, section
from rules.words import Word

STATS = ("DEF", "STR", "SIZE")
"""The same in every language."""
_section = partial(section, PuzzleName.ALLIANCES)


class Relation(Word):
    ALLY = "ally"
    ENEMY = "enemy"


class PointCase(NamedTuple):
    when: str
    points: str


POINT_ROWS = {
    PointRule.COLOR: (
        PointCase(
            marked("The banner is yellow, green or red"), marked("1 for yellow,\n2 for green,\n3 for red")
        ),
        PointCase(marked("It is any other color, and the box has 3 or more battery holders"), "4"),
    ),
    PointRule.NEIGHBOR: (
        PointCase(
            marked("The castle's left neighbor has an emblem, and the box has 2 port types or fewer"),
            marked("The number of indicators, plus 1"),
        ),
    ),
    PointRule.EMBLEM: (PointCase(marked("The banner has an emblem, or is orange, magenta or black"), "3"),),
    PointRule.AREA: (
        PointCase(marked("The area number is 6 or under"), marked("The area number")),
        # Translators: "It" is the area number.
        PointCase(marked("It is from 7 to 12"), marked("The area number minus 7")),
    ),
    PointRule.VOWEL: (
        PointCase(
            # Translators: The vowels are A, E, I, O and U. If yours counts Y too, name those five.
            marked("Exactly one character of the serial is a vowel"),
            marked("2 for A,\n3 for O,\n1 for E, I or U"),
        ),
    ),
    PointRule.ODD_DIGIT: (
        PointCase(marked("The serial ends in an odd digit"), marked("That digit minus 1")),
    ),
}
"""The table as players read it, in English: whoever shows it translates it.

At most one case of a row fits. A narrow table keeps the line breaks.
"""

_BANNER_ADDS = {
    BannerColor.YELLOW: marked("A yellow banner adds {points}."),
    BannerColor.GREEN: marked("A green banner adds {points}."),
    BannerColor.RED: marked("A red banner adds {points}."),
}


def alliances_steps(solution: AlliancesSolution, *, army_shown: bool) -> Iterator[Step]:
    if not army_shown:
        yield from _own_army_steps(solution)
    for number, verdict in enumerate(solution.verdicts, start=1):
        yield from _relation_steps(solution, number, verdict)
    for number, verdict in enumerate(solution.verdicts, start=1):
        if verdict.turncoat:
            step = _section("allies", tr("Three allies"))
            # Translators: "Its" is a castle's.
            reason = tr(
                "Its area number, {area}, is the highest; a tie goes to the leftmost.",
                area=verdict.castle.area,
            )
            yield step("turncoat", tr("Which castle is an enemy after all: 1, 2 or 3?"), number, reason)
        if verdict.army:
            yield from _battle_steps(number, verdict, verdict.army, solution.own_army)


def _own_army_steps(solution: AlliancesSolution) -> Iterator[Step]:
    step = _section("army", tr("Your army"))
    edgework, counts, army = solution.edgework, solution.muster, solution.own_army
    defense = tr(
        "Add the lit indicators ({lit}) and the port types ({ports}).",
        lit=_count(edgework.lit),
        ports=_count(edgework.port_types),
    )
    strength = tr(
        "Add the serial's last digit ({digit}) and the unlit indicators ({unlit}).",
        digit=counts.last_digit,
        unlit=_count(edgework.unlit),
    )
    for stat, total, reason in zip(STATS, army, (defense, strength, _sizing(solution)), strict=True):
        # Translators: {stat} is DEF, STR or SIZE.
        yield step(stat, tr("What is your {stat}?", stat=stat), total, reason)
    # Translators: An army's score, which decides a battle.
    yield step("score", tr("What is your score?"), army.score, _scoring(army))


def _sizing(solution: AlliancesSolution) -> str:
    edgework, mean = solution.edgework, solution.muster.mean_digit
    values = {"digits": listed(edgework.digits), "mean": mean, "batteries": _count(edgework.batteries)}
    if mean < solution.muster.batteries:
        return tr(
            "The average of the serial's digits ({digits}), rounded down, is {mean}. "
            "Take away the batteries ({batteries}), and drop the minus sign.",
            **values,
        )
    return tr(
        "The average of the serial's digits ({digits}), rounded down, is {mean}. "
        "Take away the batteries ({batteries}).",
        **values,
    )


def _relation_steps(solution: AlliancesSolution, number: int, verdict: Verdict) -> Iterator[Step]:
    step = _section("castle", tr("Castle {number}", number=number), number)
    for rule, points in verdict.rows:
        question = tr("Row {row} fits. How many points does it add?", row=rule.row)
        yield step(f"row{rule.row}", question, points, _why_these_points(rule, points, solution, number))
    # Translators: "Its" is a castle's.
    yield step("total", tr("What is the total of its points?"), verdict.points, _summing(verdict))
    total, side = verdict.points, Relation.ENEMY if is_enemy(verdict.points) else Relation.ALLY
    reason = tr(
        "{total} ÷ {divisor} leaves {remainder}, and only 2 or 3 makes an enemy.",
        total=total,
        divisor=POINTS_MODULUS,
        remainder=total % POINTS_MODULUS,
    )
    # Translators: "It" is a castle.
    yield step("side", tr("Does that make it an ally or an enemy?"), side, reason)


def _why_these_points(rule: PointRule, points: int, solution: AlliancesSolution, number: int) -> str:
    edgework, castle = solution.edgework, solution.verdicts[number - 1].castle
    match rule:
        case PointRule.COLOR if castle.color in _BANNER_ADDS:
            return tr(_BANNER_ADDS[castle.color], points=points)
        case PointRule.COLOR:
            return tr(
                "With 3 or more battery holders (the box has {holders}), {color} adds {points}.",
                holders=edgework.holders,
                color=castle.color,
                points=points,
            )
        case PointRule.NEIGHBOR:
            return tr(
                "Its left neighbor, castle {number}, has an emblem, and the port types ({ports}) are 2 or "
                "fewer. Add the indicators ({indicators}), plus 1.",
                number=number - 1 or len(solution.verdicts),
                ports=edgework.port_types,
                indicators=len(edgework.indicators),
            )
        case PointRule.EMBLEM if castle.emblem is Emblem.NONE:
            # Translators: "It" is a banner.
            return tr(
                "It has no emblem, but {color} adds {points} all the same.", color=castle.color, points=points
            )
        case PointRule.EMBLEM:
            return tr("Any emblem adds {points}.", points=points)
        case PointRule.AREA if points == castle.area:
            return tr("The area number, {area}, is 6 or under, so add it as it is.", area=castle.area)
        case PointRule.AREA:
            return tr("The area number is from 7 to 12, so add {area} minus 7.", area=castle.area)
        case PointRule.VOWEL:
            return tr(
                "The serial's one vowel is {vowel}, which adds {points}.",
                vowel=edgework.vowels,
                points=points,
            )
        case PointRule.ODD_DIGIT:
            return tr("The serial ends in an odd digit, so add {digit} minus 1.", digit=edgework.digits[-1])


def _battle_steps(number: int, verdict: Verdict, army: Army, own: Army) -> Iterator[Step]:
    step = _section("battle", tr("Battle with castle {number}", number=number), number)
    castle = verdict.castle
    columns = zip(*banner_rows(castle.color, castle.emblem, castle.pattern), strict=True)
    for stat, column, total in zip(STATS, columns, army, strict=True):
        # Translators: "Its" is an enemy castle's. {stat} is DEF, STR or SIZE.
        yield step(stat, tr("What is its {stat}?", stat=stat), total, _adding(castle, column))
    # Translators: "Its" is an enemy castle's.
    yield step("score", tr("What is its score?"), army.score, _scoring(army))
    if verdict.action is Action.ATTACK:
        # Translators: Both are numbers: your score, and an enemy castle's.
        reason = tr("Your {own} is higher than its {theirs}.", own=own.score, theirs=army.score)
    else:
        reason = tr("Your {own} is not higher than its {theirs}.", own=own.score, theirs=army.score)
    yield step("button", tr("Which button?"), verdict.action, reason)


def _adding(castle: Castle, column: tuple[int, ...]) -> str:
    a, b, c = (str(value).replace("-", "−") for value in column)
    emblem = tr("no emblem") if castle.emblem is Emblem.NONE else castle.emblem
    pattern = tr("no pattern") if castle.pattern is Pattern.NONE else castle.pattern
    values = {"a": a, "b": b, "c": c, "color": castle.color, "emblem": emblem, "pattern": pattern}
    if sum(column) < 0:
        return tr(
            "Add {a} for {color}, {b} for {emblem}, {c} for {pattern}, and drop the minus sign.", **values
        )
    # Translators: {a}, {b} and {c} are numbers. {emblem} may be "no emblem", and {pattern} "no pattern".
    return tr("Add {a} for {color}, {b} for {emblem}, {c} for {pattern}.", **values)


def _summing(verdict: Verdict) -> str:
    if len(verdict.rows) < 2:
        return tr("Only that row fits.") if verdict.rows else tr("No row fits.")
    # Translators: {sum} is such as "3 + 1 + 4".
    return tr("Add up {sum}.", sum=" + ".join(str(points) for _, points in verdict.rows))


def _count(count: int) -> int | str:
    # Translators: It stands in brackets in place of a number: "the batteries (none, which counts as 1)".
    return count or tr("none, which counts as 1")


def _scoring(army: Army) -> str:
    formula = f"(2 × {army.strength} + {army.defense}) × {army.size} ÷ 2"
    if army.score:
        return tr("{formula}, rounded up.", formula=formula)
    return tr("{formula}, rounded up. An army can score 0.", formula=formula)
