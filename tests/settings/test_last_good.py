"""No change keeps the box from starting, or from being reached."""

import pytest

from firmware.settings.last_good import NOTES, LastGood
from firmware.settings.reachable import check_reachable
from firmware.web.address import Address, listen
from firmware.web.settings import Caller, WebSettings
from rules import InputError

GOOD, NEW = "[game]\nminutes = 5", "[game]\nminutes = 6"
PHONE, HERE = Caller("192.168.1.7", "box.example"), Caller("127.0.0.1", "localhost")


@pytest.fixture
def start(tmp_path):
    def start(text, *, gets_going=True, name="room.toml", optional=False, unattended=True):
        path = tmp_path / name
        path.unlink(missing_ok=True) if text is None else path.write_text(text)
        last_good = LastGood(path, tmp_path / "state", optional=optional, unattended=unattended)
        minutes = last_good.settings_to_start_with().game.minutes
        if gets_going:
            last_good.started()
        return minutes, last_good.health.cure

    return start


@pytest.mark.parametrize(
    ("text", "cause"), [("[game", "line 1"), ("[game]\nminutes = -1", "line 2"), (None, "cannot be read")]
)
def test_a_service_falls_back_says_why_and_leaves_the_file(start, tmp_path, text, cause):
    start(GOOD)
    for _ in range(2):
        minutes, said = start(text)
        assert (minutes, cause in said) == (5, True)
    assert text is None or (tmp_path / "room.toml").read_text() == text
    assert start(NEW) == (6, "")
    assert start(text)[0] == 6


def test_settings_that_twice_keep_it_from_starting_take_the_blame(start):
    start(GOOD)
    assert [start(NEW, gets_going=False)[0] for _ in range(2)] == [6, 6]
    minutes, said = start(NEW)
    assert (minutes, "did not get started" in said) == (5, True)


def test_one_start_that_is_cut_short_costs_nothing(start):
    start(GOOD)
    start(NEW, gets_going=False)
    assert [start(NEW, gets_going=going) for going in (True, False, False, False)] == [(6, "")] * 4


def test_a_file_that_is_given_at_a_terminal_is_refused_there(start):
    start(GOOD, unattended=False)
    with pytest.raises(InputError, match="line 1"):
        start("[game", unattended=False)


def test_one_file_does_not_stand_in_for_another(start):
    start(GOOD)
    with pytest.raises(InputError, match=r"other\.toml"):
        start("[game", name="other.toml")


def test_the_boxs_own_file_may_be_absent_and_falls_back_on_the_defaults(start):
    assert start(None, optional=True) == (20, "")
    assert start("[game", optional=True)[0] == 20


@pytest.mark.parametrize("damage", ["", "[1]", '{"x": 5}'])
def test_damaged_notes_do_not_keep_it_from_starting(start, tmp_path, damage):
    start(GOOD)
    (tmp_path / "state" / NOTES).write_text(damage)
    assert start(NEW) == (6, "")


def check(caller, old=None, usual_host="0.0.0.0", **new):
    before = WebSettings(**old or {})
    check_reachable(before, WebSettings(**new), Address("127.0.0.1", 8080), caller, usual_host)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"host": "127.0.0.1"}, "out of your reach"),
        ({"host": "192.168.1.20"}, "out of your reach"),
        ({"old": {"host": "0.0.0.0"}, "usual_host": "127.0.0.1"}, "out of your reach"),
        ({"old": {"names": ["Box.Example"]}}, "You are using box.example"),
        ({"port": 0}, "move at every start"),
        ({"port": 6000}, "Browsers may refuse"),
        ({"port": 22}, "Browsers may refuse"),
        ({"https_port": 8080}, "both http and https"),
    ],
)
def test_a_change_that_would_lose_the_box_is_refused(change, cause):
    with pytest.raises(InputError, match=cause):
        check(PHONE, **change)


def test_a_port_is_refused_only_while_it_is_taken():
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"Port {port} is in use"):
            check(PHONE, port=port)
    check(PHONE, port=port)
    check(HERE, host="127.0.0.1", https_port=0)
    check(PHONE, {"host": "192.168.1.20"}, host="192.168.1.20")
