"""The room clues: which of the four props holds each rule of a short level."""

from collections.abc import Collection
from typing import NamedTuple

from rules import Difficulty, PuzzleName
from rules.language import marked

TITLES = {
    "rose": marked("The compass rose"),
    # Translators: A scroll that lists them.
    "roll": marked("The roll of allies"),
    "armory": marked("The armory\N{RIGHT SINGLE QUOTATION MARK}s inventory"),
    "letter": marked("The spy\N{RIGHT SINGLE QUOTATION MARK}s letter"),
}
"""By id. Each is drawn by `templates/printout/<id>.html`."""


class Rule(NamedTuple):
    id: str
    summary: str
    """For the game master. Like a title, it is translated where it is shown."""
    on_starter: str | None
    """The clue that holds it, or None if starter has no such rule."""
    on_family: str


# On family the letter has what no table shows, so that each puzzle needs more than one clue.
RULES = {
    PuzzleName.POINTMORE: (
        # Translators: This and the next are what a clue holds, in a list on the game master's sheet.
        Rule("compass", marked("the compass"), "rose", "rose"),
        Rule("flashes", marked("where the flashes begin"), "letter", "rose"),
        Rule("tilting", marked("how to tilt"), "rose", "rose"),
        Rule("turning", marked("turning the compass"), None, "letter"),
        Rule("reversing", marked("when to reverse"), None, "letter"),
    ),
    PuzzleName.ALLIANCES: (
        Rule("allies", marked("the allied colors"), "roll", "roll"),
        Rule("passing", marked("PASS for an ally"), "roll", "roll"),
        Rule("support", marked("what allies add"), None, "roll"),
        Rule("fear", marked("the feared emblems"), None, "letter"),
        Rule("emblems", marked("emblem strengths"), "armory", "armory"),
        Rule("patterns", marked("pattern strengths"), None, "armory"),
        Rule("battle", marked("ATTACK or DEFEND"), "letter", "armory"),
    ),
}


def clues_for(level: Difficulty, puzzles: Collection[str]) -> dict[str, list[Rule]]:
    """The clues that such a game needs, by id, with the rules that each holds."""
    clues: dict[str, list[Rule]] = {id: [] for id in TITLES}
    for rule in (rule for name, rules in RULES.items() if name in puzzles for rule in rules):
        if holder := rule.on_family if level is Difficulty.FAMILY else rule.on_starter:
            clues[holder].append(rule)
    return {id: held for id, held in clues.items() if held}
