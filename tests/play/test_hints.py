import re

import pytest

from firmware.game.commands import Hint
from firmware.game.settings import LONGEST_HINT
from firmware.show.scene_choice import scene_of
from tests.support.puzzles import asked


def climb(box, times, **details):
    shown = []
    for _ in range(times):
        box.command("hint", **details)
        shown.append(box.game.hint_text)
    return shown


@pytest.mark.parametrize("button", ["select", "attack", "pass", "right"])
def test_any_press_clears_a_hint_and_does_nothing_else(box, button):
    box.command("start")
    plain = box.screen()
    box.command("hint", text="Look\nleft")
    assert (box.game.hint_text, box.sounds()[-1]) == ("Look left", "hint")
    assert box.screen() != plain
    before = box.state
    box.press(button)
    assert box.game.hint_text == ""
    assert [box.state[key] for key in ("pointmore", "alliances", "strikes")] == [
        before[key] for key in ("pointmore", "alliances", "strikes")
    ]


def test_clearing_a_hint_with_select_does_not_stop_the_listening(box):
    box.command("start")
    box.press("select")
    box.command("hint")
    box.press("select")
    assert box.state["pointmore"]["listening"]


def test_the_ladder_climbs_from_a_nudge_to_each_answer(box):
    box.command("start")
    puzzle = box.state["puzzle"]
    shown = climb(box, 15)
    assert len(set(shown[:13])) == 13
    assert not any(character.isdigit() for character in shown[0] + shown[1])
    answers = [", ".join(puzzle["actions"]).upper(), ", ".join(puzzle["directions"])]
    assert [[answer in hint for answer in answers].count(True) for hint in shown] == [0] * 11 + [1] * 4


def test_the_ladder_follows_new_castles_and_skips_a_solved_puzzle(box):
    box.command("start")
    box.command("solve", puzzle="pointmore")
    climb(box, 6)
    box.press("select")
    box.answer_wrongly()
    points = ", ".join(str(verdict.points) for verdict in asked(box.game).alliances.verdicts)
    assert points in climb(box, 1)[0]


def test_every_rung_fits_the_screen(box):
    for _ in range(30):
        box.command("reset")
        assert (
            max(len(hint) for puzzle in box.game.puzzles.values() for hint in puzzle.hints().values())
            <= LONGEST_HINT
        )


def test_hints_come_by_themselves_after_a_time_without_progress(build_box):
    box = build_box("game.auto_hint_minutes = 1")
    box.command("start")
    box.skip(50)
    box.answer(box.state["puzzle"]["actions"][0])
    box.skip(55)
    assert box.state["hints"] == 0
    box.skip(200)
    assert box.state["hints"] == 1


def test_a_hint_can_be_withdrawn(box):
    box.command("start")
    plain = scene_of(box.prop.view).body
    box.command("hint", text="Oops")
    box.command("clear_hint")
    box.command("clear_hint")
    assert (scene_of(box.prop.view).body, box.state["hints"]) == (plain, 1)


def test_a_hint_leaves_the_win_code_in_sight(build_box):
    def screen_with(code):
        box = build_box(f'game.win_message = "{code}"')
        box.command("reset")
        box.command("solve")
        box.command("hint", text="Try the chest")
        picture = box.screen()
        box.switch_off()
        return picture

    assert screen_with("4711") != screen_with("1054")


def test_a_hint_does_not_swallow_the_hidden_reset(box):
    box.command("start")
    box.command("hint")
    box.press("reset", hold=2.2)
    assert (box.state["phase"], box.game.hint_text) == ("ready", "")


@pytest.mark.parametrize("before", [[], ["answer"], ["right"], ["left", "answer"]])
def test_the_last_hint_gives_the_presses_from_the_banner_marked_now(build_box, before):
    box = build_box('game.puzzles = "alliances"')
    box.command("start")
    for move in before:
        right = box.state["puzzle"]["actions"][box.state["alliances"]["current"]]
        box.answer(right if move == "answer" else move)
    presses = re.findall("ATTACK|DEFEND|PASS", climb(box, 6)[-1])
    box.command("clear_hint")
    box.answer(*map(str.lower, presses))
    assert (box.state["phase"], box.state["strikes"]) == ("won", 0)


@pytest.mark.parametrize(
    ("typed", "first"), [(12, ["0"]), (500, ["0"]), (503, ["(only the last 500 were kept)", "3"])]
)
def test_the_history_keeps_typed_hints_or_says_that_it_did_not(box, typed, first):
    box.command("start")
    for number in range(typed):
        box.prop.submit(Hint(text=str(number)))
    box.command("solve")
    kept = box.store.history(1)[0][1].typed_hints.split(" | ")
    assert kept == first + [str(number) for number in range(int(first[-1]) + 1, typed)]


def test_the_last_hint_owns_up_to_a_penciled_answer_that_is_wrong(build_box):
    box = build_box('game = { puzzles = "alliances", judge_together = true }')
    box.command("start")
    box.answer_wrongly()
    last = climb(box, 6)[-1]
    assert "this try will fail" in last
    assert ", ".join(box.state["puzzle"]["actions"]).upper() in last


def test_the_presses_are_hinted_afresh_once_a_castle_is_answered(box):
    box.command("start")
    climb(box, 13)
    box.command("clear_hint")
    box.answer(box.state["puzzle"]["actions"][0])
    assert [hint.startswith("Starting at the banner") for hint in climb(box, 2)] == [True, False]
