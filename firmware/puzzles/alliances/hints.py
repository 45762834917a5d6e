"""Alliances' ready-made hints."""

from collections.abc import Iterable

from rules import AlliancesSolution, Difficulty, ShortAlliancesSolution
from rules.language import listed, marked, tr

Solution = AlliancesSolution | ShortAlliancesSolution
ALLY, ENEMY, FRIGHTENED = marked("ally"), marked("enemy"), marked("frightened enemy")
_STRENGTHS = (
    # Translators: of a banner. This and the next two make the list in "Of the banners, {strengths}."
    marked("the first has {strength}"),
    marked("the second has {strength}"),
    marked("the third has {strength}"),
)


def alliances_hints(solution: Solution, army_shown: bool, to_press: list[int] | None) -> dict[str, str]:
    """`to_press` is the open banners, from the one marked NOW. It is None if a penciled answer is wrong."""
    if isinstance(solution, ShortAlliancesSolution):
        rungs = _short_rungs(solution)
    else:
        rungs = _full_rungs(solution, army_shown)
    partway = "" if to_press == [0, 1, 2] else "-at-" + "".join(map(str, to_press or []))
    return rungs | {_hint_id("answer", solution.actions) + partway: _presses(solution, to_press)}


def _short_rungs(solution: ShortAlliancesSolution) -> dict[str, str]:
    verdicts, own = solution.verdicts, solution.own_strength
    sides = [ALLY if v.strength is None else FRIGHTENED if v.frightened else ENEMY for v in verdicts]
    enemies = [
        tr(words, strength=v.strength)
        for words, v in zip(_STRENGTHS, verdicts, strict=True)
        if v.strength is not None
    ]
    start = tr("Call out the banners' colors. Which of them are your allies' colors?")
    if solution.level is Difficulty.FAMILY:
        # Translators: "each" is each banner of an ally's color.
        start += " " + tr("Then check for a feared emblem just left of each.")
    rungs = {"start": start, _hint_id("sides", (side[:2] for side in sides)): _sides(sides)}
    if enemies:
        if own > solution.strength:
            yours = tr("With your allies, your strength is {strength}.", strength=own)
        else:
            yours = tr("Your strength is {strength}.", strength=own)
        # Translators: {strengths} is a list: "the first has 3, the third has 5". A colon may come before it.
        theirs = tr(
            "Of the banners, {strengths}. ATTACK only if you are stronger.", strengths=listed(enemies)
        )
        rungs[_hint_id("strengths", (own, *(v.strength for v in verdicts)))] = f"{yours} {theirs}"
    return rungs


def _sides(sides: Iterable[str]) -> str:
    # Translators: {sides} is a list: "ally, enemy, ally".
    return tr("From left to right: {sides}. Allies get PASS.", sides=listed(map(tr, sides)))


def _full_rungs(solution: AlliancesSolution, army_shown: bool) -> dict[str, str]:
    own, verdicts = solution.own_army, solution.verdicts
    points = listed(verdict.points for verdict in verdicts)
    sides = _sides(ENEMY if verdict.army else ALLY for verdict in verdicts)
    if any(verdict.turncoat for verdict in verdicts):
        sides += " " + tr("When all three seem allies, the highest area is an enemy.")
    army = tr(
        "You have DEF {defense}, STR {strength} and SIZE {size}, and score {score}.",
        score=own.score,
        **own._asdict(),
    )
    scores = listed(
        # Translators: one of the list in "Against your {score}, {scores}."
        tr("castle {number} scores {score}", number=number, score=verdict.army.score)
        for number, verdict in enumerate(verdicts, 1)
        if verdict.army
    )
    ids = castle_hint_ids(solution)
    return {
        "start": tr(
            "Read out the edgework and one banner. Add up that castle's points to learn if it is an ally."
        ),
        ids["points"]: tr("From left to right, the castles' points are {points}.", points=points),
        ids["sides"]: sides,
        **({} if army_shown else {"army": army}),
        # Translators: {scores} is a list: "castle 1 scores 12, …". A colon may come before it.
        ids["scores"]: tr(
            "Against your {score}, {scores}. ATTACK only if yours is higher.", score=own.score, scores=scores
        ),
    }


def castle_hint_ids(solution: AlliancesSolution) -> dict[str, str]:
    verdicts = solution.verdicts
    facts: dict[str, Iterable[object]] = {
        "points": [v.points for v in verdicts],
        "sides": [*(int(bool(v.army)) for v in verdicts), sum(v.turncoat for v in verdicts)],
        "scores": [v.army.score if v.army else "x" for v in verdicts],
        "answer": solution.actions,
    }
    return {kind: _hint_id(kind, values) for kind, values in facts.items()}


def _hint_id(kind: str, facts: Iterable[object]) -> str:
    """An id holds the hint's facts, so after a redeal it is given again only if it has news."""
    return "-".join(map(str, (kind, *facts)))


def _presses(solution: Solution, places: list[int] | None) -> str:
    if places is None:
        return tr(
            "One answer is wrong, so this try will fail. Next time, from left to right: {buttons}.",
            buttons=listed(action.upper() for action in solution.actions),
        )
    buttons = listed(solution.actions[place].upper() for place in places)
    if places == [0, 1, 2]:
        return tr("From left to right, press {buttons}.", buttons=buttons)
    # Translators: translate NOW as it is on the box's screen.
    return tr("Starting at the banner marked NOW, press {buttons}.", buttons=buttons)
