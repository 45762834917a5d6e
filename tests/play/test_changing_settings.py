"""Settings that change under a running box, and the owner's own hints."""

import tomllib

import pytest

from firmware.settings.model import Settings
from firmware.settings.review import review
from firmware.settings.taking_effect import differences, without_a_restart

OWN = """
[game]
difficulty = "family"
puzzles = ["alliances"]
hints.alliances = ["Under the rug.", "Count them."]
"""


def change(box, text):
    saved = Settings.model_validate(tomllib.loads(text))
    box.prop.settings = without_a_restart(box.prop.settings, saved)
    box.wait(0.2)
    return differences(box.prop.settings, saved)


def hints(box, count):
    return [box.command("hint") or box.game.hint_text for _ in range(count)]


def test_brightness_changes_at_once_even_while_the_lights_are_still(box):
    box.command("start")
    box.command("pause")
    before = max(map(max, box.bench.pixels.hinges.values()))
    assert change(box, "[lights]\nbrightness = 1") == []
    assert max(map(max, box.bench.pixels.hinges.values())) == pytest.approx(2 * before, abs=1)


def test_volume_changes_at_once_and_outlasts_an_unplugged_speaker(box):
    box.screen()
    change(box, "[sound]\nvolume = 0.25")
    box.command("hint", text="Ding")
    assert box.bench.speaker.since(0)[-1].volume == 0.25
    for unplugged in (True, False):
        box.bench.fault("speaker_unplugged", unplugged)
        box.wait(5)
    heard = box.bench.speaker.count
    box.command("hint", text="Dong")
    assert [event.volume for event in box.bench.speaker.since(heard)] == [0.25]


def test_sensitivity_changes_at_once_while_the_box_listens(box):
    box.press("select")
    box.press("select")
    for text, entered in [("", []), ('[tilt]\nsensitivity = "high"', ["up"])]:
        change(box, text)
        box.lean("up", 11)
        box.lean("up", 0)
        assert box.state["pointmore"]["entered"] == entered


def test_the_game_changes_at_the_next_reset_and_the_wiring_waits_for_a_restart(box):
    box.command("start")
    waiting = change(box, '[game]\nstrikes = 5\n[puzzle]\nflashes = "RWYBPR"\n[buttons]\npass = 17')
    assert (waiting, box.state["strike_limit"], box.state["phase"]) == (["buttons.pass"], 3, "running")
    box.command("reset")
    assert (box.state["strike_limit"], box.state["puzzle"]["flashes"][:2]) == (5, ["red", "white"])


def test_a_file_that_is_changed_back_by_hand_is_obeyed_at_the_next_start(box):
    change(box, "[game]\nstrikes = 5")
    box.command("reset")
    box.restart("")
    assert box.state["strike_limit"] == 3


def test_the_owners_hints_come_first_and_outlast_a_power_cut(build_box):
    box = build_box(OWN)
    box.command("start")
    assert hints(box, 1) == ["Under the rug."]
    box.restart("")
    assert box.game.hint_text == "Under the rug."
    assert hints(box, 2) == ["Count them.", box.game.puzzles["alliances"].hints()["start"]]


def test_with_only_the_owners_hints_no_answer_is_ever_given(build_box):
    box = build_box(OWN + "own_hints_only = true\njudge_together = true\nauto_hint_minutes = 2")
    box.command("start")
    box.answer(*("attack" if right == "pass" else "pass" for right in box.state["puzzle"]["actions"]))
    assert box.game.puzzles["alliances"].mistake_hints()
    assert hints(box, 4) == ["Under the rug.", *["Count them."] * 3]
    assert "all that they have after about 4 minutes" in review(box.settings).remarks[-1]


def test_hints_that_cannot_be_drawn_or_given_are_warned_of():
    game = {"puzzles": ["alliances"], "hints": {"pointmore": ["\U0010fffd"]}}
    assert review(Settings.model_validate({"game": game})).warnings == [
        "The screen cannot draw \U0010fffd in `game.hints.pointmore`. Reword it.",
        "`game.hints.pointmore` has no effect, because game.puzzles leaves out pointmore.",
    ]
