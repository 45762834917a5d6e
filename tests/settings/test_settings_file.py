import codecs
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from firmware.settings.model import Settings, load_settings, warnings
from rules import InputError
from tests.support.reference import ROOT
from tests.support.strategies import jumbles

TEXT = """
[game]
minutes = 5
difficulty = "Hard"
start = "OPERATOR"
win_message = "Café “9”"
[lock]
kind = "Latch"
"""


@pytest.fixture
def load(tmp_path):
    def load(content):
        path = tmp_path / "box.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(path)

    return load


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.encode("utf-16-le"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r").encode(),
    ],
)
def test_settings_are_read_as_people_save_them(load, content):
    settings = load(content)
    game = settings.game
    assert (game.minutes, game.difficulty, game.start, game.win_message) == (
        5,
        "hard",
        "operator",
        "Café “9”",
    )
    assert settings.lock.kind == "latch"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[game]\n\nminuts = 5", r"line 3: .*Did you mean `minutes`"),
        ("# room\n[gaem]\nminutes = 5", r"line 2: .*Did you mean `game`"),
        ("[game]\nMinutes = 5", r"line 2: .*Did you mean `minutes`"),
        ("[buttons]\npas = 5", r"line 2: .*Did you mean `pass`"),
        ("minutes = 5", r"line 1: `minutes` belongs under \[game\]"),
        ("[game]\ndifficulty = “easy”", "line 2: .*Curly quotes"),
        ("[game]\ndifficulty = easy", "line 2: .*Put text in quotes"),
        ("[game]\njudge_together = True", "line 2: .*lower case"),
        ("[game]\nminutes =\u00a05", "line 2: .*special space"),
        ("[game]\nminutes = 1,5", "line 2: .*with a point"),
        ("```toml\n[game]\n```", "line 1: .*Delete the lines that start with ```"),
        ("[game]\nminutes = 1\nminutes = 2", "line 3: this is set twice"),
        ("[game]\nminutes = -1", "line 2: .*greater than or equal to 0"),
        ("[game]\nminutes = nan", "line 2: .*finite"),
        ("[game]\nstrikes = true", "line 2: .*must be a number"),
        ("[game]\npuzzles = []", "line 2: .*at least one puzzle"),
        ("game = 3", r"line 1: .*headed \[game\]"),
        ('[puzzle]\nflashes = "RWYBPR"\nedgework = "3B 1H AB3DE4"', "line 3: .*impossible"),
        ('[puzzle]\ncastles = [\n"red,skull,x,1"]', "line 2: .*3 castles, not 1"),
        ("[puzzle]\nflashes = 3", "line 2: .*text in quotes"),
        ("[buttons]\nselect = 12", "GPIO 12 is set for both lights.pin and buttons.select"),
        ("#" * 70_000, "too large"),
        ("a = " + "[" * 5000, "too deep"),
    ],
)
def test_bad_settings_are_refused_with_the_line_and_the_cure(load, text, complaint):
    with pytest.raises(InputError, match=complaint):
        load(text)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.toml cannot be read"):
        load_settings(tmp_path / "absent.toml")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ('game.puzzles = ["alliances"]\npuzzle.flashes = "RWYBPR"', "`puzzle.flashes` has no effect"),
        ('game.win_message = "Ключ \U0010fffd"', "The screen cannot draw \U0010fffd in"),
        ("game.house_rules = 7", "`game.house_rules` has no effect"),
        ("puzzle.strength = 4", "`puzzle.strength` has no effect"),
        ('game.difficulty = "family"\npuzzle.edgework = "AB3DE4"', "`puzzle.edgework` has no effect"),
        ('game.difficulty = "family"\npuzzle.flashes = "WRWBYP"', "These flashes leave the compass unturned"),
        (
            'game.difficulty = "starter"\npuzzle.castles = ["red,none,x", "green,bomb,x", "red,skull,x"]',
            "All three castles are allies",
        ),
        ("game.release_on_loss = true", "`game.release_on_loss` has no effect"),
        ('lock = { kind = "maglock", pulse_seconds = 1 }', "`lock.pulse_seconds` has no effect"),
    ],
)
def test_a_setting_that_does_nothing_is_not_ignored_silently(load, text, warning):
    (only,) = warnings(load(text))
    assert only.startswith(warning)


@pytest.mark.parametrize("name", ["room.example.toml", "room-expert.example.toml"])
def test_the_example_rooms_are_sound_and_can_be_won(build_box, name):
    example = ROOT / "docs" / name
    settings = load_settings(example)
    assert (settings.game.judge_together, list(warnings(settings))) == (True, [])
    box = build_box(example.read_text(encoding="utf-8"))
    box.press("select")
    box.win()
    assert (box.state["phase"], box.bench.lock_energized) == ("won", False)


PIECES = [
    "[game]\n",
    "[puzzle]\n",
    "minutes",
    "castles",
    "flashes",
    "puzzles",
    " = ",
    "1",
    '"easy"',
    "[",
    "]",
    "{}",
    "\n",
    ".",
]


@given(content=jumbles(*PIECES).map(str.encode) | st.binary())
def test_any_file_is_read_or_refused(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "any.toml"
    path.write_bytes(content)
    with suppress(InputError):
        assert isinstance(load_settings(path), Settings)
