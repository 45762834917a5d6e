"""The live puzzles' working, for the page to show one step at a time. The box hears nothing of it."""

from firmware.game.puzzle import PuzzleState
from firmware.game.state import Game
from firmware.web.manual.contents import chapters
from rules import Difficulty
from rules.language import cache_by_language, tr, word


def walkthroughs(game: Game) -> dict[str, list[dict[str, str]]]:
    """By unsolved puzzle, if it has a chapter in the manual. A party's teams get none."""
    names = game.unsolved if game.in_play and not game.deal.team else ()
    level = game.settings.difficulty
    return {name: walkthrough(game.puzzles[name], level) for name in names if name in chapters()}


@cache_by_language(maxsize=8)  # The feed asks at every frame.
def walkthrough(puzzle: PuzzleState, difficulty: Difficulty) -> list[dict[str, str]]:
    """Each step names the part of the manual that teaches it. The last part tells what to do on the box."""
    chapter = chapters()[puzzle.name]
    steps, *ending = chapter.walk(puzzle, difficulty)
    told = [
        (s.section, s.question, word(s.value), s.reason, chapter.part_for(s, difficulty).id) for s in steps
    ]
    keys = "section", "question", "value", "reason", "part"
    # Translators: the heading of the last hint, which says what to press or tilt.
    last = tr("On the box"), *ending, chapter.parts_on(difficulty)[-1].id
    return [dict(zip(keys, step, strict=True)) for step in (*told, last)]
