"""Changing the password, through the real routes."""

import json
import unicodedata

import pytest
from aiohttp import ClientSession, CookieJar
from click.testing import CliRunner

from firmware.cli import main
from firmware.web.access.auth import FREE_GUESSES
from firmware.web.access.password import VARIABLE, Password
from rules import TiltyardError
from tests.support.handsets import room_around

OLD, NEW = "the old password", "the new password"


class Browser:
    def __init__(self, room):
        async def open_session():
            return ClientSession(room.client.make_url(""), cookie_jar=CookieJar(unsafe=True))

        self.room, self.session = room, room.run(open_session())

    def ask(self, method, path, **options):
        async def ask():
            async with self.session.request(method, path, allow_redirects=False, **options) as reply:
                return reply.status, await reply.text()

        return self.room.run(ask())

    def signs_in_with(self, password):
        return self.ask("POST", "/login", data={"password": password})[0] == 303

    def change(self, current=OLD, new=NEW, again=None):
        typed = {"current": current, "new": new, "again": new if again is None else again}
        return self.ask("POST", "/api/password", json=typed)

    @property
    def signed_in(self):
        return self.ask("GET", "/api/state")[0] == 200


@pytest.fixture
def kept(box, monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)
    (password := Password(box.state_dir)).change(OLD)
    return password


@pytest.fixture
def browsers(box, kept):
    with room_around(box) as room:
        both = Browser(room), Browser(room)
        assert all(each.signs_in_with(OLD) for each in both)
        yield both
        for each in both:
            room.run(each.session.close())


def test_a_change_signs_out_all_but_this_browser_and_the_command_shows_it(browsers, kept):
    mine, other = browsers
    assert mine.change()[0] == 200
    assert (mine.signed_in, other.signed_in) == (True, False)
    assert len(mine.session.cookie_jar) == 1
    assert json.loads(kept.path.read_text()).keys() == {"password", "cookie_key"}
    shown = CliRunner().invoke(main, ["password", "--state-dir", str(kept.state_dir)])
    assert shown.stdout == f"{NEW}\n"
    assert not other.signs_in_with(OLD)
    assert other.signs_in_with(NEW)


def test_going_back_to_the_old_password_revives_no_sign_in(browsers):
    mine, other = browsers
    assert (mine.change()[0], mine.change(NEW, OLD)[0]) == (200, 200)
    assert (mine.signed_in, other.signed_in) == (True, False)


@pytest.mark.parametrize(
    "new",
    ["  two  words  ", "cre\u0300me brûlée", "🦊👩\u200d🚀 castle", 'a&b=c+%20"<i>', "x" * 8, "🏰" * 100],
)
def test_any_password_that_is_taken_signs_in_however_its_accents_are_spelled(browsers, new):
    mine, other = browsers
    assert mine.change(new=new)[0] == 200
    for spelling in (unicodedata.normalize(form, new) for form in ("NFC", "NFD")):
        assert other.signs_in_with(spelling)
        bearer = {"Authorization": f"Bearer {spelling}"}
        assert mine.room.request("GET", "/api/state", headers=bearer)[0] == 200


def test_an_accent_in_a_header_may_be_utf_8_or_latin_1(serve):
    server = serve(password="crème brûlée")
    for encoding in ("utf-8", "latin-1"):
        for offered, status in [("crème brûlée", 200), ("créme brûlée", 401)]:
            header = {"Authorization": f"Bearer {offered}".encode(encoding)}
            assert server.get("/api/state", header).status == status


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"current": "a guess"}, "not the current password"),
        ({"again": NEW + "!"}, "differ"),
        ({"new": "  seven77  "}, "8 to 100 characters, and has 7"),
        ({"new": "x" * 101}, "8 to 100 characters, and has 101"),
        ({"new": "two\nlines here"}, "line break"),
        ({"new": "half an emoji \ud83e"}, "cannot be"),
        ({"new": f" {OLD}"}, "same as the current"),
        ({"new": 12345678}, "`new`"),
    ],
)
def test_a_refusal_gives_the_cause_and_changes_nothing(browsers, kept, typed, cause):
    before = kept.path.read_bytes()
    status, text = browsers[0].change(**typed)
    assert (status, cause in text) == (400, True), text
    assert kept.path.read_bytes() == before
    assert all(each.signed_in for each in browsers)


def test_guessing_the_current_password_meets_the_limit(browsers, kept):
    statuses = {browsers[0].change(current="a guess")[0] for _ in range(3 * FREE_GUESSES)}
    assert statuses == {400, 429}


def test_a_disk_that_will_not_keep_it_changes_nothing(browsers, kept):
    mine, other = browsers
    kept.path.with_name("password.json.new").mkdir()
    status, text = mine.change()
    assert (status, "was not changed" in text, "cannot be written" in text) == (503, True, True)
    assert (mine.signed_in, other.signed_in) == (True, True)
    assert (other.signs_in_with(NEW), other.signs_in_with(OLD)) == (False, True)


@pytest.mark.parametrize(("password", "cause"), [(OLD, VARIABLE), (None, "asks for no password")])
def test_a_box_with_no_password_of_its_own_says_so(serve, password, cause):
    server = serve(password=password)
    reply = server.post("/api/password", {"current": OLD, "new": NEW, "again": NEW})
    assert (reply.status, cause in reply.text) == (409, True)
    page = server.get("/console/care").text
    assert (cause in page, "<form" in page) == (True, False)


def test_restoring_the_same_password_signs_nobody_out_and_another_signs_out_all(browsers, kept):
    Password(kept.state_dir).change(OLD)
    assert all(each.signed_in for each in browsers)
    Password(kept.state_dir).change(NEW)
    assert not any(each.signed_in for each in browsers)


def test_a_password_that_could_not_be_saved_can_be_changed_once_the_disk_is_mended(tmp_path, monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)
    (blocker := tmp_path / "password.json.new").mkdir()
    password = Password(tmp_path)
    made = password.current()
    with pytest.raises(TiltyardError):
        password.change(NEW)
    assert (password.current(), password.unsaved) == (made, True)
    blocker.rmdir()
    password.change(NEW)
    assert (password.current().password, password.unsaved) == (NEW, False)
