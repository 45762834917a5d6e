"""What a restore changes, what it keeps, and that it is all or nothing."""

import pytest
import trustme

from firmware.backup import contents
from firmware.settings.model import load_settings
from rules import InputError, TiltyardError
from tests.backup.boxes import BoxFiles, entry

THEIRS = '# Für uns.\n[game]\nminutes = 12\n[mqtt]\nid = "first"\nusername = "u"\npassword = "hush"\n'


@pytest.fixture
def first(tmp_path):
    games = [entry(f"龙队 {number}", ("won", "lost", "abandoned")[number % 3]) for number in range(1201)]
    return BoxFiles(
        tmp_path / "first", THEIRS, games, "-x", "first password", {"win.png": b"1", "win.wav": b"2"}
    )


@pytest.fixture
def second(tmp_path):
    room = {"win.png": b"3", "idle.png": b"4", "win.wav": b"2"}
    return BoxFiles(
        tmp_path / "second", '[mqtt]\nid = "second"', [entry("Owls")], "-y", "second password", room
    )


def test_a_clone_is_whole_and_says_first_what_will_change(first, second):
    preview = second.restore(first.backup())
    assert second.everything() == first.everything()
    assert preview | {"made": "", "version": ""} == {
        "made": "",
        "version": "",
        "notes": [],
        "calibration": True,
        "password": True,
        "games": {"now": 1, "then": 1201},
        "room": ["idle.png", "win.png"],
        "settings": [
            {"name": "game.minutes", "now": 20, "then": 12},
            {"name": "mqtt.id", "now": "second", "then": "first"},
            {"name": "mqtt.username", "now": None, "then": "u"},
            {"name": "mqtt.password", "now": None, "then": "**********"},
        ],
    }
    with second.store() as store:
        assert store.load("campaign", str) == "ours"


def test_what_belongs_to_one_box_can_be_left_out(first, second):
    preview = second.restore(first.backup(), ["calibration", "password", "mqtt_id"])
    own = {"settings": THEIRS.replace("first", "second"), "top": "-y", "password": "second password"}
    assert second.everything() == first.everything() | own
    assert (preview["calibration"], preview["password"]) == (False, False)
    with pytest.raises(InputError, match="Did you mean `password`"):
        second.restore(first.backup(), ["pasword"])


def test_what_it_replaced_is_kept_and_undoes_it(first, second):
    before = second.everything()
    second.restore(first.backup())
    second.restore(second.restores.replaced()[1].read_bytes())
    assert second.everything() == before


def test_the_last_five_that_were_replaced_are_kept(second):
    for _ in range(7):
        second.restore(second.backup())
    assert [*second.restores.replaced()] == [7, 6, 5, 4, 3]


class PowerCut(BaseException): ...


@pytest.mark.parametrize("files_written", [0, 1])
def test_a_power_cut_part_way_is_finished_by_the_next_start(first, second, monkeypatch, files_written):
    second.begin_restore(first.backup())
    write, left = contents._write, iter(range(files_written))

    def write_until_the_cut(path, content):
        if next(left, None) is None:
            raise PowerCut
        write(path, content)

    with monkeypatch.context() as patch, pytest.raises(PowerCut):
        patch.setattr(contents, "_write", write_until_the_cut)
        second.restores.finish()
    assert second.restores.finish() == ""
    assert (second.everything(), second.restores.pending.exists()) == (first.everything(), False)


def test_a_restore_that_fails_part_way_is_undone(first, second):
    before = second.everything()
    second.begin_restore(first.backup())
    second.config.with_suffix(".toml.new").mkdir()
    assert "room.toml cannot be written" in second.restores.finish()
    assert (second.everything(), second.restores.pending.exists()) == (before, False)


def test_a_disk_that_cannot_store_it_changes_nothing(first, second):
    before = second.everything()
    (second.state_dir / "restores" / "pending.zip.new").mkdir(parents=True)
    with pytest.raises(TiltyardError, match="cannot be written"):
        second.begin_restore(first.backup())
    assert (second.everything(), [*second.state_dir.glob("restores/*.zip")]) == (before, [])


def test_a_simulators_calibration_and_an_address_out_of_reach_are_passed_over(tmp_path, second):
    laptop = BoxFiles(tmp_path / "laptop", '[web]\nhost = "127.0.0.1"\n[game]\nstrikes = 9', simulated=True)
    notes = second.restore(laptop.backup())["notes"]
    settings, after = load_settings(second.config), second.everything()
    assert (settings.web.host, settings.game.strikes) == (None, 9)
    assert (after["top"], after["password"]) == ("-y", "second password")
    assert ["calibration" in notes[0], "address" in notes[1]] == [True, True]


def test_the_brokers_authority_travels_with_the_backup(tmp_path, second):
    text = '[mqtt]\nhost = "broker"\ntls = true\nca_file = "ca.pem"\n'
    box, pem = BoxFiles(tmp_path / "tls", text), trustme.CA().cert_pem.bytes()
    (box.config.parent / "ca.pem").write_bytes(pem)
    second.restore(box.backup())
    authority = load_settings(second.config).mqtt.ca_file
    assert (authority.parent, authority.read_bytes()) == (second.state_dir, pem)
    assert (box.restore(box.backup())["settings"], box.config.read_text()) == ([], text)


def test_a_box_that_cannot_be_backed_up_is_not_restored_over(first, second):
    (second.state_dir / "room" / "huge.wav").write_bytes(bytes(9 << 20))
    with pytest.raises(TiltyardError, match=r"cannot be backed up.*huge\.wav"):
        second.begin_restore(first.backup())
    assert [*second.state_dir.glob("restores/*.zip")] == []


def test_a_settings_file_with_a_typo_is_kept_too(first, second):
    second.restore(second.backup())
    second.config.write_text("[game")
    second.restore(first.backup())
    assert second.config.with_suffix(".toml.refused").read_text() == "[game"
