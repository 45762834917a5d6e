"""Files that are no backup, or no longer one, and those that every release has written."""

import io
import json
import random
import zipfile

import pytest

from firmware.backup.zip_format import ABOUT, HISTORY, MB, SETTINGS
from rules import InputError
from tests.backup.boxes import BoxFiles, entry
from tests.support.reference import ROOT

FORMAT_1 = (ROOT / "tests/fixtures/backup-1/backup.zip").read_bytes()
IN_FORMAT_1 = {
    "settings": '# Für uns.\n[game]\nminutes = 12\nhints.pointmore = ["Look up."]\n',
    "history": [(2, entry("Owls", "lost")), (1, entry("龙队"))],
    "tallies": [("lost", False, 1, 61.5), ("won", False, 1, 61.5)],
    "top": "-x",
    "password": "in the backup",
    "room": {"notes.txt": b"The room's own."},
}
with zipfile.ZipFile(io.BytesIO(FORMAT_1)) as fixture:
    PARTS = {name: fixture.read(name) for name in fixture.namelist()}


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def about(**changes):
    return {ABOUT: json.dumps(json.loads(PARTS[ABOUT]) | changes)}


def without(name):
    return zipped({each: content for each, content in PARTS.items() if each != name})


def understated():
    """Its history claims to be small."""
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in (PARTS | {HISTORY: bytes(20 * MB)}).items():
            archive.writestr(name, content)
        archive.getinfo(HISTORY).file_size = 100
    return file.getvalue()


@pytest.fixture
def box(tmp_path):
    return BoxFiles(tmp_path / "box", "# Ours.", [entry("Ours")], password="our password")


def test_format_1_opens_whole(box):
    box.restore(FORMAT_1)
    assert box.everything() == IN_FORMAT_1


def test_a_backup_that_a_desktop_has_unpacked_and_zipped_again_opens(box):
    litter = {"backup/": "", "backup/.DS_Store": "x", f"__MACOSX/backup/._{ABOUT}": "x"}
    box.restore(zipped(litter | {f"backup/{name}": content for name, content in PARTS.items()}))
    assert box.everything() == IN_FORMAT_1


REFUSED = {
    "empty": (lambda: b"", "not a Tiltyard backup"),
    "a picture": (lambda: b"\x89PNG\r\n" * 99, "not a Tiltyard backup"),
    "another zip": (lambda: zipped({"word/document.xml": "x"}), "not a Tiltyard backup"),
    "cut": (lambda: FORMAT_1[:-30], "cut short"),
    "newer": (lambda: zipped({ABOUT: '{"format": 2}', "new.bin": "x"}), "newer Tiltyard"),
    "no history": (lambda: without(HISTORY), "history.jsonl is missing"),
    "no password": (lambda: without("password.json"), "password.json is missing"),
    "no art": (lambda: without("room/notes.txt"), "notes.txt is missing"),
    "a game lost": (lambda: zipped(PARTS | about(games=3)), "history.jsonl cannot be read"),
    "a game twice": (lambda: zipped(PARTS | about(games=4) | {HISTORY: PARTS[HISTORY] * 2}), "history.jsonl"),
    "a bad game": (
        lambda: zipped(PARTS | {HISTORY: PARTS[HISTORY].replace(b"61.5", b"NaN")}),
        "history.jsonl",
    ),
    "bad settings": (lambda: zipped(PARTS | {SETTINGS: "[game]\nminuts = 1"}), "settings.toml, line 2"),
    "bad calibration": (lambda: zipped(PARTS | {"calibration.json": "[]"}), "calibration.json"),
    "bad authority": (lambda: zipped(PARTS | {"mqtt-ca.pem": "x"}), "ca_file"),
    "outside": (lambda: zipped(PARTS | {"../outside.txt": "x"}), "no part of"),
    "outside the room": (
        lambda: zipped(PARTS | about(room=["../x.db"]) | {"room/../x.db": "x"}),
        "no part of",
    ),
    "all outside": (lambda: zipped({f"../{name}": part for name, part in PARTS.items()}), "not laid out"),
    "large": (lambda: FORMAT_1 + bytes(32 * MB), "over 32 MB"),
    "large part": (lambda: zipped(PARTS | {"room/notes.txt": bytes(8 * MB + 1)}), "over 8 MB"),
    "large unpacked": (lambda: zipped(PARTS | {HISTORY: bytes(128 * MB)}), "over 128 MB"),
    "larger than it says": (understated, "history.jsonl cannot be read"),
    "many parts": (lambda: zipped(PARTS | dict.fromkeys(map(str, range(500)), "")), "over 500 parts"),
    "bzip2": (lambda: zipped(PARTS, zipfile.ZIP_BZIP2), "packed anew"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_file_that_is_no_good_is_refused_with_the_cause_and_changes_nothing(box, tmp_path, case):
    make, cause = REFUSED[case]
    before = box.everything(), sorted(tmp_path.rglob("*"))
    with pytest.raises(InputError, match=cause):
        box.begin_restore(make())
    assert (box.everything(), sorted(tmp_path.rglob("*"))) == before


def test_a_damaged_byte_is_refused_or_harmless(box):
    dice, refused = random.Random(1), 0
    for _ in range(150):
        damaged = bytearray(FORMAT_1)
        damaged[dice.randrange(len(damaged))] ^= dice.randrange(1, 256)
        try:
            box.restore(bytes(damaged))
        except InputError:
            refused += 1
        else:
            assert box.everything() == IN_FORMAT_1
    assert refused > 50
