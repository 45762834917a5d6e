import os
import subprocess
import sys
from unittest.mock import patch

import numpy as np
import pytest
import regex
from PIL import Image, ImageDraw, ImageFont

from firmware.show import reading_order, typefaces
from firmware.show.graphemes import is_simple
from firmware.show.lettering import fitted, legible, shortened, undrawable, width_of, write, write_block
from firmware.show.palette import WHITE
from firmware.show.runs import runs_of
from firmware.show.typefaces import MAIN, WIDER, Typeface
from tests.support.fonts import NO_FONT_HAS, changed, forget_fonts, need_noto

ASTRONAUT, FLAG, THUMB = "👩\u200d🚀", "🇩🇪", "👍🏽"
EAGLES, SARAH, KEY = "فريق النسور", "שרה", "المفتاح"


@pytest.fixture
def noto():
    need_noto()


@pytest.fixture
def only_our_fonts():
    with changed(typefaces, "system_typefaces", list):
        yield


def isolated(name):
    return f"\u2068{name}\u2069"


def drawn(text, size=28):
    image = Image.new("RGB", (480, 80))
    write(image, (10, 40), text, size, WHITE, "left")
    return np.asarray(image)


def in_order(line):
    return [run.text.strip() for run in runs_of(line) if run.text.strip()]


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Zoë Ольга", "Zoë Ольга"), ("🦁 Lions", "Lions"), ("🦁", "Team"), ("李明 Li", "Team")],
)
def test_a_legible_name_has_no_empty_boxes(name, shown, only_our_fonts):
    assert legible(name, "Team") == shown


@pytest.mark.parametrize(
    ("text", "typeface"), [("AVOID it", MAIN), ("„Öffnet“ ¿qué?", MAIN), ("1→2 ✓ Ключ", WIDER)]
)
def test_european_text_is_what_its_one_font_draws(text, typeface):
    layout = ImageFont.Layout.BASIC if typeface is MAIN else None
    font, image = ImageFont.truetype(typeface.path, 28, layout_engine=layout), Image.new("RGB", (480, 80))
    ImageDraw.Draw(image).text((10, 49), text, WHITE, font, anchor="ls")
    assert np.array_equal(drawn(text), image)
    assert np.array_equal(drawn(isolated(text)), image)


def test_european_text_looks_for_no_font_and_loads_no_library():
    script = """
import sys
from firmware.show import lettering, typefaces
from firmware.show.painting import Painter
from firmware.show.scene_choice import scene_of
from tests.show import views
for view in views.every_screen().values():
    Painter().paint(scene_of(view))
text = "\\u2068Zo\\xeb\\u2069: \\u201e\\xd6ffnet\\u201c \\xbfqu\\xe9? \\u2026" * 20
assert lettering.fitted(text, 200, 40, 28) and not lettering.undrawable(text)
assert "regex" not in sys.modules and not typefaces.system_typefaces.cache_info().misses
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=typefaces.FONTS.parents[2])


@pytest.mark.parametrize("name", ["龙队", "प्रिया", "さくら", "민준", "สมชาย", "தமிழ்", "አበበ", "🦁 Lions"])
def test_a_name_in_any_script_is_drawn(name, noto):
    assert legible(name, "Team") == name
    picture = drawn(name)
    with changed(typefaces, "system_typefaces", list):
        assert undrawable(name)
        assert not np.array_equal(picture, drawn(name))


def test_letters_are_shaped(noto):
    assert width_of("क्ष", 28) < 0.75 * (width_of("क", 28) + width_of("ष", 28))
    assert len(runs_of("ٹھیکہے")) == 1  # Our font has only some of these, and two fonts would not join.


@pytest.mark.parametrize("emoji", ["🔑", "😀", ASTRONAUT, FLAG, THUMB, "❤\ufe0f", "1\ufe0f\u20e3"])
def test_an_emoji_is_one_picture_in_its_own_colors(emoji, noto):
    assert not undrawable(emoji)
    assert 28 <= width_of(emoji, 28) <= 36
    assert np.ptp(drawn(emoji), axis=2).any()


def test_a_sign_that_asks_to_be_text_takes_the_texts_color(noto):
    picture = drawn("❤\ufe0e")
    assert picture.any() and not np.ptp(picture, axis=2).any()


def test_what_no_font_has_is_named_whole_and_drawn_as_one_square(only_our_fonts):
    assert undrawable(f"a\n{ASTRONAUT} {NO_FONT_HAS} {isolated('é')}\u200b") == {ASTRONAUT, NO_FONT_HAS}
    assert np.array_equal(drawn(ASTRONAUT), drawn("□"))


@pytest.mark.parametrize("sign", [ASTRONAUT, FLAG, THUMB, "प्रि", "ที่", "q\u0308"])
def test_neither_wrapping_nor_cutting_splits_a_grapheme(sign, noto):
    for width in range(50, 70, 3):
        lines = [*fitted(sign * 30, width, 50, 28)[0], shortened(sign * 30, 14, width)]
        assert lines[-1].endswith("…")
        assert {each for line in lines for each in regex.findall(r"\X", line)} == {sign, "…"}


@pytest.mark.parametrize(
    "text", ["鍵は机の下にあります。「赤い箱」を開けて、ボタンを押す。", "กุญแจอยู่ใต้โต๊ะเปิดกล่องสีแดงแล้วกดปุ่ม"]
)
def test_a_script_without_spaces_wraps_and_stays_large(text, noto):
    for width in range(150, 290, 7):
        lines, size = fitted(text, width, 220, 28)
        assert (size, "".join(lines)) == (28, text)
        for line in lines:
            assert width_of(line, size) <= width
            assert line[0] not in "。、」ะา" and line[-1] not in "「เแโใ"


def test_names_from_the_right_leave_their_sentence_in_order(noto):
    line = f"{isolated(EAGLES)}: {isolated(SARAH + ' 2')} holds the box"
    assert in_order(line) == ["النسور", "فريق", ":", "2", SARAH, "holds the box"]
    assert width_of(isolated(SARAH), 28) == width_of(SARAH, 28)


def test_a_name_that_wraps_keeps_its_direction_and_so_does_its_sentence(noto):
    lines, _ = fitted(f"{isolated(EAGLES + '!')}: go", 150, 80, 28)
    assert [in_order(line) for line in lines] == [["فريق"], ["!", "النسور", ": go"]]


def test_every_line_of_an_arabic_hint_reads_from_the_right(noto):
    lines, _ = fitted(f"{KEY} {KEY} SELECT ({KEY})!", 270, 80, 28)
    assert in_order(lines[1]) == ["!(", KEY, ")", "SELECT"]


def test_without_fribidi_what_would_come_out_wrong_counts_as_undrawable(noto):
    with changed(reading_order, "_fribidi", lambda: None):
        assert undrawable(f"龙 🔑 ש प्रि {FLAG}") == {"ש", "प्रि", FLAG}
        assert drawn(f"龙 🔑 ש प्रि {FLAG}").any()


def test_without_fontconfig_there_are_our_own_fonts():
    with changed(typefaces, "_WITHOUT_FONTCONFIG", {}), patch.dict(os.environ, PATH=""):
        assert undrawable("龙 Ж") == {"龙"}


def test_a_system_without_fontconfig_has_its_usual_fonts_tried(noto, tmp_path):
    for name, sign in (("emoji.ttf", "🦁"), ("chinese.ttc", "龙")):
        (tmp_path / name).symlink_to(runs_of(sign)[0].typeface.path)
    usual = {sys.platform: (tmp_path, ("emoji.ttf", "absent.ttf", "chinese.ttc"))}
    expected = drawn("龙🦁")
    with changed(typefaces, "_WITHOUT_FONTCONFIG", usual):
        assert undrawable("龙🦁ก") == {"ก"}
        assert np.array_equal(drawn("龙🦁"), expected)


def test_a_font_that_has_gone_since_it_was_listed_does_not_stop_the_screen(tmp_path):
    gone = [Typeface(tmp_path / "gone.ttf", 0, in_color, (0, 0x110000)) for in_color in (True, False)]
    with changed(typefaces, "system_typefaces", lambda: gone):
        assert drawn("龙 🦁").any()


def test_checking_opens_no_script_font_and_drawing_keeps_few_open(noto):
    text = "龙 प ก த አ ব ក ක မ ગ ਕ ಕ"
    forget_fonts()
    assert not undrawable(text)
    assert typefaces._open_systems.cache_info().misses == 0
    write_block(Image.new("RGB", (320, 240)), (0, 0, 320, 240), text, 28, WHITE)
    opened = typefaces._open_systems.cache_info()
    assert opened.misses >= 12 and opened.currsize <= 6


@pytest.mark.parametrize(
    "text",
    ["", "\u2069\u2068", "\u200d", "\u0301", f"\u202e{SARAH}\u2068" * 60, "a" + "\u0301" * 199, "🏽\ufe0f"],
)
def test_odd_text_is_drawn_without_complaint(text):
    lines, size = fitted(text, 100, 40, 28)
    assert len(lines) <= 2
    for line in lines:
        drawn(line, size)


def test_no_simple_character_joins_another_or_is_an_emoji():
    simple = "".join(filter(is_simple, map(chr, range(0x20, 0x3000))))
    assert regex.findall(r"\X", simple) == [*simple]
    assert not regex.search(r"\p{Emoji_Presentation}", simple)


def test_a_tower_of_accents_is_cut_down():
    assert fitted("Q" + "\u0301" * 22 + "!", 300, 60, 28)[0] == ["Q" + "\u0301" * 4 + "!"]
