import re

import pytest
from PIL import ImageChops

from firmware.doctor import part_checks
from firmware.doctor.findings import Part
from firmware.show.screens.checking import screen_card
from firmware.tilt import Calibration, Mounting
from hw_sim import CHIPS, FAULTS, Wiring

PINS = Wiring().buttons
MAGLOCK, LATCH = '[lock]\nkind = "maglock"', '[lock]\nkind = "latch"'


def test_enter_all_the_way_passes_a_good_box_and_leaves_the_lock_alone(build):
    builder = build(MAGLOCK)
    assert builder.walk(None, *[""] * 30) == {}
    assert (builder.count("ok"), builder.checklist.findings["lock walk"].status) == (20, "skipped")
    assert "fake lock is on" not in builder.display.getvalue()


@pytest.mark.parametrize("answers", [[], ["y", "r"], ["q", "y", "y"], ["what?"] * 100])
def test_no_input_quitting_or_nonsense_passes_nothing(build, answers):
    builder = build(MAGLOCK)
    assert (builder.walk(None, *answers), builder.count("ok"), builder.count("skipped")) == ({}, 0, 6)


def test_a_skipped_step_leaves_the_others(build):
    builder = build()
    builder.walk("lights", "y", "s", "y", "skip")
    assert [finding.status for finding in builder.checklist.findings.values()] == ["skipped", "ok", "skipped"]


def test_swapped_buttons_are_named_with_the_setting_that_cures_them(build):
    failures = build(wired={"buttons": PINS | {"attack": 6, "defend": 5}}).walk("buttons", "y")
    assert list(failures) == ["ATTACK button", "DEFEND button"]
    assert "ATTACK and DEFEND wires may be swapped" in failures["ATTACK button"]
    assert "`attack = 6`" in failures["ATTACK button"]


def test_a_dead_button_fails_in_time_and_an_optional_one_may_be_left_out(build):
    failures = build(wired={"buttons": PINS | {"pass": 17, "left": 4}}).walk("buttons", "y")
    assert list(failures) == ["PASS button", "LEFT button"]
    assert "GPIO 13" in failures["PASS button"]
    assert ['"none"' in failure for failure in failures.values()] == [False, True]


def test_two_buttons_that_close_together_are_a_short(build, monkeypatch):
    builder = build()
    press = builder.box.builder.press
    monkeypatch.setattr(builder.box.builder, "press", lambda button: (press(button), press("pass")))
    assert "SELECT (GPIO 16) and PASS (GPIO 13)" in builder.walk("buttons", "y")["SELECT button"]


def test_a_stuck_button_does_not_spoil_the_others(build, monkeypatch):
    builder = build()
    builder.bench.press("reset")
    release = builder.bench.release
    monkeypatch.setattr(builder.bench, "release", lambda name: name == "reset" or release(name))
    assert "RESET (GPIO 27)" in part_checks.check(builder.box, Part.BUTTONS).detail
    assert list(builder.walk("buttons", "y")) == ["RESET button"]


@pytest.mark.parametrize("chip", CHIPS)
@pytest.mark.parametrize("grip", [0, 60])
def test_every_tilt_is_recognized_on_every_chip(build, chip, grip):
    builder = build(chip=chip, grip=grip)
    assert chip in part_checks.check(builder.box, Part.IMU).detail
    assert (builder.walk("imu", "y"), builder.count("ok")) == ({}, 8)


def test_a_sensor_that_sits_another_way_needs_its_calibration(build):
    assert "tiltyard calibrate" in build(mounting="-x-y+z").walk("imu", "y")["tilt up"]
    calibrated = build(mounting="-x-y+z", calibration=Calibration(Mounting("-y", "+z")))
    assert (calibrated.walk("imu", "y"), calibrated.count("ok")) == ({}, 8)


def test_a_sensor_that_comes_loose_or_never_moves_is_told_apart(build, monkeypatch):
    loose, still = build(), build()
    monkeypatch.setattr(still.box.builder, "tilt", lambda _: None)
    assert "no tilt in 20 s" in still.walk("imu", "y")["tilt up"]
    loose.bench.fault("imu_unplugged", True)
    assert "four wires" in loose.walk("imu", "y")["tilt up"]


@pytest.mark.parametrize("fault", [fault for fault in FAULTS if fault.startswith("imu_")])
def test_each_fault_of_the_sensor_fails_its_check(build, fault):
    builder = build()
    builder.bench.fault(fault, True)
    assert part_checks.check(builder.box, Part.IMU).status == "failed"


def test_a_sensor_that_feels_half_of_gravity_fails(build):
    finding = part_checks.check(build('[imu]\nchip = "LSM6DSOX"', chip="LSM6DSO32").box, Part.IMU)
    assert "0.50 g, not 1 g" in finding.detail


@pytest.mark.parametrize(
    ("trouble", "cure"),
    [
        ("up", "rotation = 270"),
        ("m", "ili9341"),
        ("colors", "ili9341"),
        ("g", "spi_mhz = 16"),
        ("", "DC to 25"),
    ],
)
def test_the_test_card_is_on_the_panel_and_each_trouble_has_its_cure(build, trouble, cure):
    builder = build()
    assert cure in builder.walk("screen", "y", "n", trouble, "y")["test card"]
    assert builder.bench.panel.image().getpixel((20, 80)) == screen_card().getpixel((20, 80)) == (255, 0, 0)


def is_black(bench):
    return "y" if bench.panel.image().getpixel((8, 100)) == (0, 0, 0) else "n"


@pytest.mark.parametrize("driver", ["st7789", "ili9341"])
@pytest.mark.parametrize("negative", [True, False])
@pytest.mark.parametrize("complaint", [["negative"], ["colors", is_black]], ids=["negative", "colors"])
def test_a_negative_is_found_and_the_line_given_cures_it(build, driver, negative, complaint):
    screen, wired = f'[screen]\ndriver = "{driver}"\n', {"negative_panel": negative}
    builder = build(f"{screen}invert = {str(not negative).lower()}", wired)
    [line] = re.findall("`(invert.*)`", builder.walk("screen", "y", is_black, *complaint)["test card"])
    cured = build(screen + line, wired)
    assert (cured.walk("screen", "y", is_black), cured.count("ok")) == ({}, 1)


def test_the_fanfare_can_be_played_again(build):
    builder = build()
    assert "aplay -L" in builder.walk("sound", "y", "again", "no")["fanfare"]
    assert builder.bench.speaker.count == 2


def test_a_missing_sound_card_fails_its_check(build):
    builder = build()
    builder.bench.fault("speaker_unplugged", True)
    assert "USB" in part_checks.check(builder.box, Part.SOUND).cure


def test_a_sound_card_that_was_plugged_in_afresh_plays_the_fanfare_again(build):
    def replug(bench):
        for out in (True, False):
            bench.fault("speaker_unplugged", out)
        return "again"

    builder = build()
    assert (builder.walk("sound", "y", replug, "yes"), builder.bench.speaker.count) == ({}, 2)


@pytest.mark.parametrize("driver", ["st7789", "ili9341"])
def test_the_whole_card_is_on_a_panel_that_takes_its_time(build, driver):
    builder = build(f'[screen]\ndriver = "{driver}"', real_spi_speed=True, real_pauses=True)
    part_checks.check(builder.box, Part.SCREEN)
    builder.walk("screen", "y", "y")
    gaps = ImageChops.difference(builder.bench.panel.image(), screen_card()).getextrema()
    assert max(most for _, most in gaps) < 8  # The panel has five bits of red and of blue.


def powered(bench):
    return "y" if bench.lock_energized else "n"


def released(bench):
    return "n" if bench.lock_energized else "y"


def test_a_maglock_is_powered_and_released(build):
    builder = build(MAGLOCK)
    assert (builder.walk("lock", "y", powered, released), builder.count("ok")) == ({}, 1)
    assert "GPIO 26" in build(MAGLOCK, wired={"lock_pin": 20}).walk("lock", "y", powered, released)["maglock"]
    assert "active high" in build(MAGLOCK).walk("lock", "y", "y", "n")["maglock"]


def test_a_maglock_is_released_when_the_input_ends(build):
    builder = build(MAGLOCK)
    builder.walk("lock", "y")
    assert (builder.bench.lock_energized, builder.checklist.findings["maglock"].status) == (False, "skipped")


def test_a_latch_gets_one_pulse_that_ends_before_the_question(build):
    builder = build(f"{LATCH}\npulse_seconds = 3")
    assert (builder.walk("lock", "y", released), builder.count("ok")) == ({}, 1)
    assert "fake lock is on" in builder.display.getvalue()
    assert "own supply" in build(LATCH).walk("lock", "y", "n")["latch"]
