"""Starter and family on the box."""

import pytest

from firmware.game.settings import LONGEST_HINT
from firmware.show.scene_choice import scene_of
from rules import SHORT_LEVELS, deal
from tests.support.puzzles import dealer_for
from tests.support.reference import ROOT

ROOM = (ROOT / "docs" / "room.example.toml").read_text(encoding="utf-8")
ROOM_TILTS = ["down", "right", "up-right", "up-left", "up", "down"]


def next_automatic_hint(box):
    given = box.state["hints"]
    for _ in range(100):
        box.skip(1)
        if box.state["hints"] > given:
            hint = box.game.hint_text
            box.press("left")
            return hint
    raise AssertionError("no hint came")


@pytest.mark.parametrize("level", SHORT_LEVELS)
def test_a_game_is_dealt_won_and_remembered(build_box, level):
    box = build_box(f'[game]\ndifficulty = "{level}"\nhouse_rules = 77')
    assert box.state["puzzle"] == deal(1, difficulty=level, house_rules=77).to_json()
    box.press("select")
    assert box.watch_flashes() == box.state["puzzle"]["flashes"]
    assert scene_of(box.prop.view).body.strength == box.state["puzzle"]["strength"]
    box.win()
    ((_, played),) = box.store.history(9)
    assert (played.result, played.difficulty) == ("won", level)


@pytest.mark.parametrize("level", SHORT_LEVELS)
def test_a_strike_brings_new_castles_which_outlast_a_power_cut(build_box, level):
    box = build_box(f'[game]\ndifficulty = "{level}"\nhouse_rules = 77')
    box.command("start")
    before = box.state["puzzle"]
    box.answer_wrongly()
    after = box.state["puzzle"]
    assert (after["castles"] == before["castles"], after["strength"]) == (False, before["strength"])
    box.restart(settings="")
    assert box.state["puzzle"] == after
    box.skip(4)
    box.win()
    assert box.state["phase"] == "won"


def test_fixed_castles_stay_after_a_strike(build_box):
    box = build_box(ROOM)
    box.command("start")
    before = box.state["puzzle"]
    box.answer("attack", "attack", "attack")
    assert (box.state["strikes"], box.state["puzzle"]) == (1, before)


@pytest.mark.parametrize("level", ["starter", "easy", "hard"])
def test_the_family_room_can_be_reset_to_any_level(build_box, level):
    box = build_box(ROOM)
    box.command("reset", difficulty=level)
    box.command("start")
    box.win()
    assert (box.state["difficulty"], box.state["phase"]) == (level, "won")


@pytest.mark.parametrize("level", SHORT_LEVELS)
def test_a_ladder_has_at_most_four_rungs_and_ends_with_the_answer(level):
    dealer = dealer_for(difficulty=level, house_rules=9)
    game = dealer.first()
    for _ in range(100):
        game = dealer.after(game.deal)
        pointmore, alliances = game.puzzles.values()
        for puzzle, answer in (
            (pointmore, pointmore.solution.directions),
            (alliances, alliances.solution.actions),
        ):
            rungs = [*puzzle.hints().values()]
            assert len(rungs) <= 4
            assert max(map(len, rungs)) <= LONGEST_HINT
            assert ", ".join(answer) in rungs[-1].lower()


def test_a_stuck_group_has_both_answers_within_twelve_minutes(build_box):
    box = build_box(ROOM)
    box.press("select")
    hints = " ".join(next_automatic_hint(box) for _ in range(8))
    assert (", ".join(ROOM_TILTS) in hints, "DEFEND, ATTACK, PASS" in hints) == (True, True)
    assert box.state["seconds_played"] < 12.5 * 60


@pytest.mark.parametrize(
    ("tilts", "words"),
    [
        ([*ROOM_TILTS[:3], "left", *ROOM_TILTS[4:]], "Only the fourth tilt is wrong"),
        (ROOM_TILTS[::-1], "tilt them backward"),
        (["right", "left", "down-left", "up-left", "up", "right"], "not turned the compass"),
    ],
)
def test_an_automatic_hint_names_a_mistake_in_the_tilts_once(build_box, tilts, words):
    box = build_box(ROOM)
    box.press("select")
    box.press("select")
    box.tilt(*tilts)
    assert words in next_automatic_hint(box)
    assert words not in next_automatic_hint(box)


@pytest.mark.parametrize(
    ("presses", "words"),
    [
        ("defend pass pass", "Only the second answer was wrong. You took an enemy for an ally. Red is"),
        ("attack attack pass", "Only the first answer was wrong. That enemy was stronger"),
        ("attack defend pass", "The first answer was wrong."),
    ],
)
def test_an_automatic_hint_names_a_mistake_in_the_castles(build_box, presses, words):
    box = build_box(ROOM)
    box.press("select")
    box.answer(*presses.split())
    assert next_automatic_hint(box).startswith(words)


def test_on_a_full_level_only_an_automatic_hint_leaves_the_ladder(build_box):
    box = build_box("game.auto_hint_minutes = 1")
    box.press("select")
    box.press("select")
    *right, last = box.state["puzzle"]["directions"]
    box.tilt(*right, "up" if last != "up" else "down")
    box.command("hint")
    assert box.game.hint_text in box.game.puzzles["pointmore"].hints().values()
    box.press("left")
    assert next_automatic_hint(box).startswith("Only the sixth tilt is wrong")
