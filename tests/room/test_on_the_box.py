"""Stored pictures and sounds on the box, on virtual time."""

import shutil

import pytest
from PIL import Image

from firmware.room.files import RoomFiles
from firmware.room.slots import SLOTS
from firmware.room.wav import samples_in, wav_of
from firmware.runtime.room import Room
from firmware.show.palette import CORAL, GOLD, IVORY, SKY
from firmware.show.room_look import STANDARD_LOOK, RoomLook
from firmware.show.screens import cards
from firmware.show.settings import LONGEST_IDLE_WORDS, LONGEST_TITLE
from hw_sim.speaker import Speaker
from tests.backup.boxes import BoxFiles
from tests.room.samples import RED, near, saved
from tests.support.reference import ROOT

STORED = ROOT / "tests" / "fixtures" / "look-1"
IDLE, STRIKE, START, LOOP = (
    SLOTS[key] for key in [("picture", "idle"), ("sound", "strike"), ("sound", "start"), ("sound", "static")]
)
DAMAGE = {
    "emptied": lambda content: b"",
    "cut": lambda content: content[: len(content) // 2],
    "overwritten": lambda content: content[:300] + b"\xa5" * 8 + content[308:],
}


@pytest.fixture
def files(tmp_path):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    return RoomFiles(tmp_path)


def test_stored_files_open_and_are_in_force_at_the_next_step(files, build_box, tmp_path):
    assert (files.state(IDLE), files.state(STRIKE), files.state(START)) == ("yours", "yours", "ours")
    box = build_box('[look]\ntitle = "The Crypt"')
    Room(tmp_path, box.prop)
    box.wait(0.2)
    assert near(box.screen().getpixel((160, 80)), RED)
    assert box.prop.outputs.painted.body.room.title == "The Crypt"


@pytest.mark.parametrize("slot", [IDLE, STRIKE], ids=lambda slot: slot.kind)
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_reads_as_nothing(files, tmp_path, slot, damage):
    path = tmp_path / "room" / slot.file_name
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert (files.read(slot), files.state(slot)) == (b"", "damaged")


def test_a_missing_file_is_noticed_until_it_is_given_up(files, box, tmp_path):
    room = Room(tmp_path, box.prop)
    (tmp_path / "room" / IDLE.file_name).unlink()
    room.refresh()
    assert (files.state(IDLE), box.prop.room) == ("missing", STANDARD_LOOK)
    files.remove(IDLE)
    assert (files.state(IDLE), files.state(STRIKE)) == ("ours", "yours")
    files.remove(STRIKE)
    assert [*(tmp_path / "room").iterdir()] == []


def test_the_loop_changes_while_it_plays_and_changes_back(files, box, tmp_path):
    room, speaker = Room(tmp_path, box.prop), box.bench.speaker
    box.command("start")
    box.press("select")
    box.wait(1)
    ours = speaker.looping
    files.store(LOOP, wav_of(samples := samples_in(files.read(STRIKE))))
    room.refresh()
    assert speaker.looping == Speaker.clip_id(samples) != ours
    files.remove(LOOP)
    room.refresh()
    assert ours and speaker.looping == ours


def test_the_look_and_the_sounds_survive_a_backup_and_a_restore(tmp_path):
    stored = {path.name: path.read_bytes() for path in STORED.glob("room/*")}
    first = BoxFiles(tmp_path / "first", '[look]\ntitle = "The Crypt"\n', room=stored)
    second = BoxFiles(tmp_path / "second", room={START.file_name: stored[STRIKE.file_name]})
    second.restore(first.backup())
    files = RoomFiles(second.state_dir)
    assert [files.read(slot) for slot in (IDLE, STRIKE)] == [stored[IDLE.file_name], stored[STRIKE.file_name]]
    assert (files.state(START), "The Crypt" in second.config.read_text()) == ("ours", True)


def screens(look):
    return [
        cards.Ready(True, "", look),
        cards.Ready(True, "Lions to play", look),
        cards.Won(754, "", look),
        cards.Won(754, "1234", look),
        cards.Lost(True, look),
    ]


def test_no_lettering_lies_on_the_bare_picture():
    white = saved(Image.new("RGB", (320, 240), "white"), "PNG")
    for card in screens(RoomLook(idle_picture=white, win_picture=white, loss_picture=white)):
        image = card.paint()
        inked = {
            y for y in range(240) for x in range(320) if image.getpixel((x, y)) in (GOLD, CORAL, IVORY, SKY)
        }
        assert inked and all(max(image.getpixel((0, y))) < 75 for y in inked), card


def test_the_longest_words_stay_on_the_screen():
    title = "W" * LONGEST_TITLE
    look = RoomLook(title, "W" * LONGEST_IDLE_WORDS, title, title)
    for own, ours in zip(screens(look), screens(STANDARD_LOOK), strict=True):
        own, ours = own.paint(), ours.paint()
        assert own != ours
        assert all(own.crop((x, 0, x + 2, 240)) == ours.crop((x, 0, x + 2, 240)) for x in (0, 318))
