"""Changing a file's settings, and nothing else in it."""

import json
import re
from pathlib import Path

import pytest

from firmware.settings import form
from firmware.settings.editing import edited, shown
from firmware.settings.file import SettingsFile
from firmware.settings.model import Settings, load_settings, settings_in
from rules import InputError
from tests.support.reference import ROOT

EXAMPLES = [*sorted(ROOT.glob("docs/*.toml")), ROOT / "wiring/system/tiltyard.toml"]
SECRETS = """
[web]
trigger_secret = "hush-hush-hush-hush"
[mqtt]
host = "broker"
username = "box"
password = "hush-mqtt"
[[webhooks]]
url = "http://127.0.0.1/hush-1"  # The door.
events = ["won"]
[[webhooks]]
url = "http://127.0.0.1/hush-2"  # The lamp.
events = ["lost"]
"""


def edit(text, changes):
    content = text.encode() if isinstance(text, str) else text
    file, settings = edited(SettingsFile(Path("room.toml"), content), changes)
    assert settings_in(file) == settings
    return file.as_saved, settings


def comments(text):
    return re.findall(r"#.*", text)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_every_comment_and_every_other_setting_stays(example):
    changes = {"game": {"minutes": 12, "hints": {"pointmore": ["Look up."]}}, "tilt": {"sensitivity": "low"}}
    text, settings = edit(example.read_text(), changes)
    assert comments(text) == comments(example.read_text())
    wanted = shown(load_settings(example))
    assert shown(settings) == {
        name: table | changes.get(name, {}) if table else table for name, table in wanted.items()
    }


@pytest.mark.parametrize("text", ["", SECRETS, EXAMPLES[0].read_text(), '[buttons]\nleft = "none"'])
def test_sending_back_what_was_shown_changes_nothing(text):
    tables = json.loads(json.dumps(shown(edit(text, {})[1])))
    assert edit(text, tables)[0] == text


@pytest.mark.parametrize(
    "text",
    [
        "[game]\nstrikes = 5",
        "game.strikes = 5\n",
        "game = { strikes = 5 }\n",
        "[game.hints]\n[sound]\n[game]\nstrikes = 5\n",
        "  [ game ]  # Ours\n\t'strikes'=5 # No more",
    ],
)
def test_any_layout_can_be_changed(text):
    _, settings = edit(
        text, {"game": {"minutes": 7, "hints": {"alliances": ["Up."]}}, "lock": {"kind": "latch"}}
    )
    assert (settings.game.strikes, settings.game.minutes, settings.lock.kind) == (5, 7, "latch")
    assert settings.game.own_hints("alliances") == {"own-1": "Up."}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_from_windows_keeps_its_words_and_its_line_ends(encoding):
    text, _ = edit("# Für Jörg\r\n[game]\r\nstrikes = 5\r\n".encode(encoding), {"game": {"minutes": 7}})
    assert text == "# Für Jörg\r\n[game]\r\nstrikes = 5\r\nminutes = 7\r\n"


@pytest.mark.parametrize("typed", ['"; [lock] kind = "latch', "back\\slash # no comment", "龙队 🦁", "'''"])
def test_typed_text_stays_text(typed):
    _, settings = edit("", {"game": {"win_message": typed, "hints": {"pointmore": [typed]}}})
    assert (settings.game.win_message, settings.game.hints) == (typed, (("pointmore", (typed,)),))


@pytest.mark.parametrize("changes", [{"game": {"minutes": None}}, {"game": None}])
def test_null_brings_back_the_default_and_keeps_the_comment(changes):
    text, settings = edit("[game]  # Ours.\nminutes = 5  # Short.\n", changes)
    assert (settings.game.minutes, text) == (20, "[game]  # Ours.\n# minutes: Short.\n")


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"game": {"minutes": -1}}, "`game.minutes` cannot be '-1'"),
        ({"game": {"minutes": True}}, "not true or false"),
        ({"game": {"minutes": float("nan")}}, "finite"),
        ({"game": {"minuts": 5}}, "Did you mean `minutes`"),
        ({"game": {"minuts": None}}, "Did you mean `minutes`"),
        ({"gaem": {}}, "Did you mean `game`"),
        ({"game": 5}, "must be a table"),
        ({"game": {"volume": 1}}, r"belongs under \[sound\]"),
        ({"game": {"hints": {"pointless": ["Up."]}}}, "Did you mean `pointmore`"),
        ({"game": {"hints": ["Up."]}}, "a list for each puzzle"),
        ({"game": {"hints": {"pointmore": ["Up."] * 21}}}, "at most 20"),
        ({"game": {"hints": {"pointmore": ["Up.", "x" * 201]}}}, "Hint 2 for pointmore is over 200"),
        ({"game": {"hints": {"pointmore": [None]}}}, "must be text"),
        ({"web": {"names": ["\ud800"]}}, "web.names|cannot be written"),
        ({"web": {"names": ["x" * 70_000]}}, "over 64 KB"),
        ({"buttons": {"attack": 6}}, "both buttons.attack and buttons.defend"),
        ({"webhooks": [{"url": "**********abcdef", "events": ["won"]}]}, "changed meanwhile"),
        ({"webhooks": [5]}, "a table of its own"),
    ],
)
def test_a_bad_change_is_refused_with_its_cause(changes, cause):
    with pytest.raises(InputError, match=cause):
        edit("[game]\nminutes = 1\n", changes)


def test_a_change_may_mend_a_bad_value_but_not_pass_over_one():
    assert edit("[game]\nminutes = -1", {"game": {"minutes": 20}})[1].game.minutes == 20
    with pytest.raises(InputError, match=r"game\.minutes"):
        edit("[game]\nminutes = -1", {"game": {"strikes": 1}})


def test_no_secret_is_shown_and_each_can_be_replaced_or_removed():
    assert "hush" not in json.dumps(shown(edit(SECRETS, {})[1]))
    _, settings = edit(SECRETS, {"mqtt": {"password": "new"}, "web": {"trigger_secret": None}})
    assert (settings.mqtt.password.get_secret_value(), settings.web.trigger_secret) == ("new", None)


def test_a_webhook_keeps_its_hidden_address_and_its_comment_when_another_goes():
    _, lamp = shown(edit(SECRETS, {})[1])["webhooks"]
    text, settings = edit(SECRETS, {"webhooks": [lamp | {"retries": 0}]})
    assert [(hook.url.get_secret_value(), hook.retries) for hook in settings.webhooks] == [
        ("http://127.0.0.1/hush-2", 0)
    ]
    assert comments(text) == ["# The lamp."]
    assert edit(SECRETS, {"webhooks": []})[1].webhooks == ()


@pytest.mark.parametrize("text", ["", SECRETS, '[webhooks]\nurl = "http://127.0.0.1/"\nevents = "won"'])
def test_a_webhook_can_be_added(text):
    hooks = shown(edit(text, {})[1])["webhooks"]
    _, settings = edit(
        text, {"webhooks": [*hooks, {"url": "http://127.0.0.1/new", "events": ["hint"], "retries": None}]}
    )
    assert (len(settings.webhooks), settings.webhooks[-1].events) == (len(hooks) + 1, ("hint",))


def test_writing_keeps_a_link_and_the_mode(tmp_path):
    (real := tmp_path / "real.toml").write_text("")
    real.chmod(0o640)
    mode = real.stat().st_mode
    (link := tmp_path / "link.toml").symlink_to(real)
    edited(SettingsFile(link), {"game": {"minutes": 7}})[0].write()
    assert (link.is_symlink(), real.stat().st_mode, load_settings(real).game.minutes) == (True, mode, 7)
    assert sorted(tmp_path.iterdir()) == [link, real]


def test_the_form_has_every_setting_once():
    names = [field.name for fields in form.sections().values() for field in fields]
    tables = shown(Settings.model_validate({"webhooks": {"url": "http://127.0.0.1/", "events": "won"}}))
    tables["webhooks"] = tables["webhooks"][0]
    keys = {f"{name}.{key}" for name, table in tables.items() for key in table}
    assert sorted(names) == sorted(keys - {"game.hints"} | {"game.hints.pointmore", "game.hints.alliances"})


def test_comments_within_a_list_and_on_a_line_that_goes_stay_where_they_were():
    ladder = '[game.hints]\npointmore = [\n  "a",  # Gentle.\n  "b",\n  "c",  # Blunt.\n]\n'
    changes = {"game": {"minutes": None, "hints": {"pointmore": ["a", "B", "new", "c", "last"]}}}
    text, _ = edit(f"[game]\nminutes = 5  # Short.\n{ladder}", changes)
    assert text.startswith('[game]\n# minutes: Short.\n[game.hints]\npointmore = [\n  "a",  # Gentle.\n')
    assert '"c",  # Blunt.\n' in text


def test_a_key_is_found_in_any_letter_case_and_only_a_secret_can_be_masked():
    _, settings = edit(
        '[game.hints]\nPointmore = ["a"]', {"game": {"hints": {"pointmore": ["b"]}, "win_message": "*" * 10}}
    )
    assert (settings.game.hints, settings.game.win_message) == ((("pointmore", ("b",)),), "*" * 10)


def test_a_puzzle_that_was_dealt_for_a_short_level_is_named_as_the_cause():
    with pytest.raises(InputError, match=r"only starter and family\. Deal again"):
        edit((ROOT / "docs/room.example.toml").read_text(), {"game": {"difficulty": "normal"}})
