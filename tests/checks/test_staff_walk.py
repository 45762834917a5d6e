"""The opening check on a whole prop."""

from dataclasses import replace

import pytest

from firmware.game.commands import NotNowError
from firmware.runtime.hardware import bench_options
from firmware.runtime.opening_check import IDLE_SECONDS, UNSEEN_SECONDS
from firmware.settings.model import Settings
from firmware.tilt import Calibration, Mounting
from hw_sim import Wiring
from rules import InputError
from tests.party.table import beginning
from tests.support.staff import DATE, Staff

MAGLOCK, LATCH = 'lock.kind = "maglock"\n', 'lock.kind = "latch"\n'
PINS = Wiring().buttons
TILTS = ["tilt up", "tilt right", "tilt down", "tilt left"]


@pytest.fixture
def build(build_box):
    def build(settings="", wired=None, **bench):
        if wired:
            bench["wiring"] = replace(bench_options(Settings())["wiring"], **wired)
        return Staff(build_box(settings, **bench))

    return build


@pytest.mark.parametrize(
    ("settings", "steps"),
    [("", 14), (MAGLOCK, 16), (LATCH, 16), ('game.starts_disabled = true\nbuttons.left = "none"', 13)],
    ids=["plain", "maglock", "latch", "dark"],
)
def test_a_good_box_passes_within_a_minute_and_the_game_knows_nothing_of_it(build, settings, steps):
    staff = build(settings)
    box, told = staff.box, []
    box.prop.listeners.append(lambda *news: told.append(news))
    game, began, picture = box.game, box.now, box.screen().tobytes()
    staff.tap("begin")
    assert (staff.carry_on(), len(staff.having("ok"))) == (None, steps)
    staff.tap("stop")
    assert box.now - began < 60
    assert box.game is game
    assert (told, box.store.history(9), box.screen().tobytes() == picture) == ([], [], True)
    assert box.bench.lock_energized == (settings == MAGLOCK)
    box.restart()
    assert (staff.last["passed"], staff.last["left_open"]) == (DATE, False)


def test_skipping_passes_nothing_and_never_works_the_lock(build):
    staff = build(LATCH)
    staff.skip_to(None)
    assert (len(staff.having("skipped")), staff.last["passed"], staff.box.ever_energized) == (16, None, False)


def test_a_skipped_step_can_be_taken_at_the_end(build):
    staff = build()
    staff.tap("begin", "skip")
    staff.carry_on()
    assert (staff.having("skipped"), staff.last["passed"]) == (["color order"], None)
    staff.tap("retry color order")
    assert (staff.carry_on(), staff.last["passed"]) == (None, DATE)


def test_the_latest_check_is_the_last_one_run_whatever_its_date(build):
    staff = build()
    staff.tap("begin")
    staff.carry_on()
    staff.tap("stop", "begin", "answer dark", "stop", date="1970-01-01T00:00:00+00:00")
    staff.tap("begin", "stop")
    staff.box.restart()
    assert (staff.last["passed"], staff.last["checked"][:4]) == (DATE, "1970")
    assert staff.having("failed") == ["color order"]


def unplug(part):
    return lambda bench: bench.fault(f"{part}_unplugged", True)


@pytest.mark.parametrize(
    ("wired", "fault", "step", "cure"),
    [
        ({"color_order": "RGB"}, None, "color order", "color order to RGB"),
        ({"pixel_pin": 18}, None, "color order", "loose wire"),
        ({"buttons": PINS | {"attack": 6, "defend": 5}}, None, "ATTACK button", "ATTACK and DEFEND wires"),
        ({"buttons": PINS | {"left": 4}}, None, "LEFT button", "no such button"),
        ({"lock_pin": 20}, None, "maglock", "power supply"),
        (None, unplug("speaker"), "fanfare", "USB sound adapter"),
        (None, unplug("imu"), "tilt up", "four wires"),
    ],
)
def test_a_fault_stops_the_walk_with_a_cure_for_staff(build, wired, fault, step, cure):
    staff = build(MAGLOCK, wired)
    if fault:
        staff.box.screen()
        fault(staff.box.bench)
        staff.box.wait(2)
    staff.skip_to(step)
    failure = staff.carry_on()
    assert (failure["step"], cure in failure["cure"], "`" in failure["cure"]) == (step, True, False)


@pytest.mark.parametrize(
    ("answers", "cure"),
    [
        (["upside-down"], "rotation to 270"),
        (["colors", "no"], "invert to on"),
        (["blank"], "wires"),
        (["garbled"], "SPI speed to 16"),
    ],
)
def test_each_trouble_with_the_card_has_its_cure(build, answers, cure):
    staff = build()
    staff.skip_to("test card")
    staff.tap(*(f"answer {answer}" for answer in ["no", *answers]))
    assert cure in staff.walk["step"]["cure"]


def test_a_button_that_stays_down_fails_and_a_late_press_does_not(build):
    staff = build()
    staff.skip_to("SELECT button")
    staff.wait(19)
    staff.box.press("select", hold=2)
    staff.box.bench.press("attack")
    staff.wait(21)
    assert (staff.having("ok"), staff.walk["step"]["problem"]) == (["SELECT button"], "ATTACK stays down")


def test_skipping_a_second_try_keeps_the_fault(build):
    staff = build()
    staff.tap("begin", "answer dark", "retry color order", "skip")
    assert (staff.step, staff.having("failed")) == ("test card", ["color order"])


def test_the_other_tilts_wait_until_a_loose_sensor_is_mended(build):
    staff = build()
    staff.box.bench.fault("imu_unplugged", True)
    staff.skip_to("tilt up")
    staff.carry_on()
    staff.tap("next")
    assert (staff.step, staff.having("failed")) == (None, ["tilt up"])
    staff.box.bench.fault("imu_unplugged", False)
    staff.wait(2)
    staff.tap("retry tilt up")
    assert (staff.carry_on(), staff.having("ok")) == (None, TILTS)


def test_calibrating_cures_a_sensor_that_sits_another_way_at_once_and_for_good(build):
    staff = build(mounting="-x-y+z")
    staff.skip_to("tilt up")
    assert staff.carry_on()["problem"] == "it reads as down"
    staff.tap("calibrate")
    assert (staff.carry_on(), staff.having("ok")) == (None, TILTS)
    staff.tap("stop")
    box = staff.box
    assert box.store.load("calibration", Calibration.from_record).mounting == Mounting("-y", "+z")
    box.command("start")
    box.win()
    assert box.state["phase"] == "won"


def test_a_calibration_that_fails_changes_nothing(build):
    staff = build(mounting="-x-y+z", grip=0)
    staff.skip_to("tilt up")
    staff.tap("calibrate", "answer done")
    staff.wait(3)
    staff.tap("answer done")
    staff.wait(21)
    assert "never stood upright" in staff.walk["step"]["cure"]
    staff.tap("next")
    assert staff.carry_on()["problem"] == "it reads as down"


@pytest.mark.parametrize("commands", [["start"], ["start", "pause"]], ids="+".join)
def test_it_is_refused_during_a_game(build, commands):
    staff = build()
    for command in commands:
        staff.box.command(command)
    with pytest.raises(NotNowError, match="game is in play"):
        staff.tap("begin")


def test_it_gives_way_to_a_party_and_is_then_refused(build):
    staff = build()
    staff.tap("begin")
    staff.box.prop.submit(beginning())
    staff.box.step()
    assert staff.walk is None
    with pytest.raises(NotNowError, match="party has the box"):
        staff.tap("begin")


def open_the_maglock(staff):
    staff.skip_to("maglock")
    staff.tap("answer yes", "answer yes")
    assert not staff.box.bench.lock_energized


@pytest.mark.parametrize("command", ["start", "reset"])
def test_it_gives_way_to_a_command_in_the_same_step(build, command):
    staff = build(MAGLOCK)
    open_the_maglock(staff)
    staff.box.command(command)
    assert (staff.walk, staff.box.bench.lock_energized, staff.last["left_open"]) == (None, True, True)
    assert "wanted for a game" in staff.status["ended"]


def test_a_command_that_changes_nothing_leaves_it_be(build):
    staff = build()
    staff.tap("begin")
    staff.box.command("enable")
    assert staff.step == "color order"


def test_a_closed_page_ends_it_and_the_maglock_holds_again(build):
    staff = build(MAGLOCK)
    open_the_maglock(staff)
    staff.box.skip(UNSEEN_SECONDS - 1)
    assert staff.step == "maglock"
    staff.box.skip(2)
    assert ("closed" in staff.status["ended"], staff.box.bench.lock_energized) == (True, True)


def test_an_open_page_that_nobody_answers_ends_it(build):
    staff = build()
    staff.tap("begin")
    began = staff.box.now
    while staff.walk and staff.box.now < began + 2 * IDLE_SECONDS:
        staff.box.prop.opening_check.seen = True
        staff.box.step(1)
    assert staff.box.now - began == pytest.approx(IDLE_SECONDS, abs=1.5)
    assert "nobody answered" in staff.status["ended"]


def test_after_a_win_the_maglock_is_left_released_and_the_automatic_reset_waits(build):
    staff = build(MAGLOCK + "game.auto_reset_minutes = 1")
    staff.box.command("solve")
    staff.box.skip(55)
    staff.tap("begin")
    assert (staff.carry_on(), staff.having("ok")[-1], staff.box.bench.lock_energized) == (
        None,
        "maglock",
        False,
    )
    staff.tap("stop")
    assert staff.box.state["phase"] == "ready"


def test_a_sprung_latch_is_remembered_through_a_restart_until_the_next_reset(build):
    staff = build(LATCH)
    staff.skip_to("latch")
    staff.tap("answer yes")
    assert staff.box.bench.lock_energized
    staff.box.restart()
    assert (staff.walk, staff.last["left_open"], staff.box.ever_energized) == (None, True, False)
    staff.box.command("reset")
    assert not staff.last["left_open"]


def test_the_sound_is_not_called_a_fanfare_since_a_room_may_have_its_own(build):
    staff = build("")
    staff.skip_to("fanfare")
    assert staff.walk["question"]["text"] == "Do you hear the winning sound?"


def test_an_automatic_reset_does_not_hide_that_the_latch_was_sprung(build):
    staff = build(LATCH + "game.minutes = 1\ngame.auto_reset_minutes = 1")
    staff.box.command("start")
    staff.box.skip(61)
    staff.skip_to("latch")
    staff.tap("answer yes", "stop")
    staff.box.skip(61)
    assert (staff.box.state["phase"], staff.last["left_open"]) == ("ready", True)
    staff.box.command("solve")
    assert not staff.last["left_open"]


def test_a_latch_rests_between_tries_and_a_stopped_check_fires_it_no_more(build):
    staff = build(LATCH + "lock.pulse_seconds = 3")
    staff.skip_to("latch")
    staff.tap("answer yes")
    staff.wait(3.1)
    staff.box.ever_energized = False
    staff.tap("retry latch", "answer yes")
    staff.wait(5)
    assert staff.walk["question"] is None
    staff.tap("stop")
    staff.wait(10)
    assert not staff.box.ever_energized


def test_nor_does_a_stopped_check_fire_a_latch_that_is_resting_after_a_win(build):
    staff = build(LATCH + "lock.pulse_seconds = 3")
    staff.box.command("solve")
    staff.wait(3.1)
    staff.box.ever_energized = False
    staff.skip_to("latch")
    staff.tap("answer yes", "stop")
    staff.wait(10)
    assert not staff.box.ever_energized


def test_a_hold_that_was_under_way_comes_to_nothing(build):
    staff = build()
    box, deal = staff.box, staff.box.game.deal
    box.bench.press("reset")
    staff.tap("begin")
    box.bench.release("reset")
    staff.wait(3)
    staff.tap("stop")
    staff.wait(3)
    assert (box.game.deal, box.game.fingers.held) == (deal, frozenset())


def test_a_second_tap_or_page_does_not_answer_the_next_question(build):
    staff = build()
    staff.tap("begin")
    turn = staff.walk["turn"]
    staff.tap("answer red", "begin")
    with pytest.raises(NotNowError, match="moved on"):
        staff.tap("answer red", turn=turn)
    with pytest.raises(InputError, match="answer pink"):
        staff.tap("answer pink")
    staff.tap("answer green", "answer blue")
    assert staff.having("ok") == ["color order"]


def test_taps_cannot_strobe_the_lights(build):
    box, frames = build().box, []
    for action in ["begin", "stop"] * 20:
        box.prop.opening_check.submit(action, None, DATE)
    for _ in range(104):
        box.step()
        frames.append(box.bench.pixels.monitor[0] > 0)
    assert 1 < sum(now and not before for before, now in zip([False, *frames], frames, strict=False)) <= 3


def test_a_fault_in_a_step_ends_the_check_and_not_the_game(build, monkeypatch, caplog):
    staff = build()
    staff.skip_to("SELECT button")
    monkeypatch.setattr(staff.box.prop.opening_check.walk, "presses", lambda _: 1 / 0)
    staff.box.step()
    assert ("fault in Tiltyard" in staff.status["ended"], "ZeroDivisionError" in caplog.text) == (True, True)
    staff.box.press("select")
    assert staff.box.state["phase"] == "running"
