"""The report for a bug: what it holds, and what it must not."""

import json
import logging
import socket
import sys
import traceback
from io import BytesIO
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

from firmware.cli import main
from firmware.devices import Hardware
from firmware.report import recent_log
from firmware.report.recent_log import LONGEST_LINE, MOST_LINES, OwnLines
from firmware.report.redaction import Redactor
from firmware.settings.model import Settings, load_settings
from firmware.shared_types import Health, MotionSample
from firmware.tilt import Calibration
from firmware.tilt.recent_motion import RecentMotion
from firmware.tilt.trace import read_trace
from firmware.web.access.auth import Auth
from firmware.web.access.password import VARIABLE, Password
from firmware.web.address import Address
from firmware.web.owner import bug_report
from firmware.web.route_context import Site
from firmware.wifi.hotspot import own_hotspot
from rules import InputError
from tests.support.server import eventually
from tests.tilt.hands import mounting_of

SECRETS = {
    "message": "Under the stairs",
    "hint": "Read the tapestry",
    "house": "7319",
    "flashes": "WRWBYP",
    "serial": "841DS8",
    "castle": "black,shield,stripes,7",
    "user": "gatekeeper",
    "password": "it's a portcullis",
    "trigger": "drawbridge-0123456789",
    "host": "private-name.invalid",
    "path": "moat-token",
}
ROOM = """
[game]
win_message = "{message}"
hints.pointmore = ["{hint}"]
house_rules = {house}
[puzzle]
flashes = "{flashes}"
edgework = "4B 2H // *CAR IND // [Parallel] // {serial}"
castles = ["{castle}", "green,shield,chevron,7", "green,none,horizontal,11"]
[mqtt]
username = "{user}"
password = "{password}"
[web]
trigger_secret = "{trigger}"
[[webhooks]]
url = "http://{host}/{path}"
events = ["won"]
""".format(**SECRETS)


def unpacked(packed):
    with ZipFile(BytesIO(packed)) as files:
        return {name: files.read(name).decode() for name in files.namelist()}


def report_of(box):
    auth = Auth(Password(box.state_dir), open_to_network=True)
    return unpacked(bug_report.bug_report(Site(box.prop, box.store, auth, Address("127.0.0.1", 80)), True))


def found_in(files, secrets):
    """A line's heading is only a time and a process, whose digits may be anything."""
    log = [line.partition(" ")[2] for line in files["log.txt"].splitlines()]
    text = "\n".join([files["README.txt"], files["report.json"], *log]).lower()
    return [secret for secret in secrets if secret.lower() in text]


@pytest.fixture
def journal(box, tmp_path, monkeypatch):
    """journal(text): the box is the installed service, and a stand-in for journalctl prints those lines."""
    monkeypatch.delenv(VARIABLE, raising=False)
    monkeypatch.setattr(bug_report, "SERVICE_STATE_DIR", tmp_path)

    def holds(text, status=0):
        printed = "".join(f"2026-01-02T03:04:05+00:00 tiltyard[612]: {line}\n" for line in text.splitlines())
        script = f"import sys; sys.stdout.buffer.write({printed.encode()!r}); sys.exit({status})"
        monkeypatch.setattr(recent_log, "JOURNAL", (sys.executable, "-c", script))

    return holds


def test_a_running_box_reports_its_build_health_and_log_to_the_operator_alone(serve):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hook = f'url = "http://127.0.0.1:{deaf.getsockname()[1]}/moat-token"\nevents = ["won"]\nretries = 0'
        server = serve(f"[sound]\nvolume = 0.25\n[[webhooks]]\n{hook}", password="operator-only")
        server.command("solve")
        eventually(lambda: "did not get to" in server.errors.read_text())

    def download():
        reply = server.get("/api/report.zip")
        assert reply.headers["Cache-Control"] == "no-store"
        files = unpacked(reply.body)
        return "motion.csv" in files and "webhook 1 failed" in files["report.json"].lower() and files

    files = eventually(download)
    facts = json.loads(files["report.json"])
    assert facts["settings"].keys() == {*Hardware.model_fields, "tilt"}
    assert (facts["settings"]["sound"]["volume"], facts["simulated"]) == (0.25, True)
    assert {"tiltyard", "gpiozero"} <= facts["versions"].keys()
    assert "webhook 1 failed" in files["log.txt"].lower()
    assert found_in(files, ["operator-only", "moat-token", "127.0.0.1"]) == []
    assert server.get("/api/report.zip", headers={}).status == 401


def test_no_secret_in_use_gets_out_through_the_log_or_health(box, journal):
    box.restart(ROOM)
    secrets = [*SECRETS.values(), *Password(box.state_dir).current(), own_hotspot(box.state_dir).key]
    said = [f"It tripped over {secret} just now" for secret in secrets]
    journal("\n".join(said))
    box.prop.watch_health({"odd": lambda: Health(said[0], "\n".join(said))})
    files = report_of(box)
    assert found_in(files, [*secrets, "portcullis"]) == []
    assert files["log.txt"].count("It tripped over [removed] just now") == len(secrets)


@pytest.mark.parametrize(
    ("typed", "secret"),
    [
        ('[puzzle]\nflashes = "WRWBYQ"', "'Q'"),
        ('[puzzle]\nedgework = "4B 2H // *CAR // [Parallel] // 841DS"', "841DS"),
        ('[puzzle]\ncastles = ["black,shielt,stripes,7", "a", "b"]', "shielt"),
        ("[puzzle]\nstrength = 4711", "4711"),
        ("[game]\nhouse_rules = 73190", "73190"),
        (f'[game]\nwin_message = "Under the stairs{"!" * 80}"', "stairs"),
        ("[mqtt]\nportcullis = 1", "portcullis"),
    ],
)
def test_nor_does_one_that_was_refused_before_the_restart(box, journal, tmp_path, typed, secret):
    (file := tmp_path / "room.toml").write_text(typed)
    with pytest.raises(InputError) as refusal:
        load_settings(file)
    assert secret.lower() in str(refusal.value).lower()
    journal(f"{refusal.value}\nThe box is using older settings. {refusal.value}")
    files = report_of(box)
    assert found_in(files, [secret]) == []
    assert files["log.txt"].count("room.toml, line 2:") == 2


@pytest.mark.parametrize(
    "line",
    [
        "The password, until the next start: swordfish",
        "Warning: The screen cannot draw swordfish in `game.win_message`. Reword it.",
        "Webhook 1 failed. `won` did not get to swordfish.invalid: it answered 500.",
        "Cannot call https://hooks.invalid/swordfish",
        "GET /trigger/swordfish/reset",
        "Wi-Fi: psk=swordfish",
        "The saved game could not be read (ValidationError: 1 error input_value=swordfish). It is kept.",
        "KeyError: swordfish",
        "Bad line b'Bearer swordfish'",
    ],
)
def test_nor_one_that_an_earlier_run_printed(line):
    cleaned = Redactor([]).text(line)
    assert "swordfish" not in cleaned
    assert cleaned.startswith(line[:3])


def test_a_crash_before_the_restart_keeps_its_frames_and_loses_its_values(box, journal):
    typed = {"game": {"win_message": ["swordfish"]}}
    try:
        Settings.model_validate(typed)
    except ValueError:
        crash = traceback.format_exc()
    assert "swordfish" in crash
    useful = [
        "AttributeError: 'NoneType' object has no attribute 'clock'",
        "PermissionError: [Errno 13] Permission denied: '/dev/i2c-1'",
        "tilt sensor not found. Check the sensor's four wires: 3V3, ground, SDA and SCL.",
    ]
    journal(crash + "\n".join(useful))
    files = report_of(box)
    assert found_in(files, ["swordfish"]) == []
    for kept in (*useful, *crash.splitlines()[:3], "ValidationError"):
        assert kept in files["log.txt"]
    assert "journal" in files["README.txt"]


@pytest.mark.parametrize("status", [0, 1])
def test_a_journal_that_cannot_be_read_gives_way_to_this_runs_lines(box, journal, monkeypatch, status):
    journal("", status)
    monkeypatch.setattr(bug_report, "OWN_LINES", own := OwnLines())
    own.handle(logging.makeLogRecord({"msg": "The lights went out"}))
    files = report_of(box)
    assert files["log.txt"].endswith(" The lights went out\n")
    assert "this run's" in files["README.txt"]


def test_a_report_does_not_wait_for_a_disk_that_has_stalled(box, monkeypatch):
    box.disk_stalled = True
    box.press("select")
    box.skip(15)
    monkeypatch.setattr(box.store, "load", lambda *_: pytest.fail("it asked the disk"))
    facts = json.loads(report_of(box)["report.json"])
    assert facts["health"]["store"]["problem"] == "saving has failed"
    assert "not corrected" in facts["calibration"]


def test_this_runs_lines_are_bounded_and_the_latest_are_kept():
    own = OwnLines()
    for number in range(2 * MOST_LINES):
        own.handle(logging.makeLogRecord({"msg": f"{number} {'secret ' * LONGEST_LINE}"}))
    assert len(own.lines()) == MOST_LINES
    last = own.lines()[-1].text
    assert len(last) <= LONGEST_LINE + 2
    assert set(last.split()) == {str(2 * MOST_LINES - 1), "secret", "…"}


def test_replay_finds_the_tilts_that_were_made_with_the_sensor_mounted_another_way(build_box, tmp_path):
    box = build_box(mounting="+y+x-z")
    box.store.commit({"calibration": Calibration(mounting_of("+y+x-z")).to_record()})
    box.restart()
    box.wait(3)
    box.press("select")
    box.press("select")
    made = box.state["puzzle"]["directions"][:3]
    box.tilt(*made)
    assert box.state["pointmore"]["entered"] == made
    (trace := tmp_path / "motion.csv").write_text(motion := report_of(box)["motion.csv"])
    option = motion.splitlines()[0].split()[-2:]
    assert option[0] == "--select-at"
    replayed = CliRunner(env={"TILTYARD_CONFIG": None}).invoke(
        main, ["replay", str(trace), "--json", *option]
    )
    assert [direction for _, direction in json.loads(replayed.stdout)] == made


@pytest.mark.parametrize("rate", [20, 104])
def test_the_motion_is_the_last_minute_however_long_the_box_has_run(rate):
    recent = RecentMotion()
    assert recent.trace(Calibration()) is None
    for step in range(150 * rate + 1):
        recent.add(MotionSample(3e7 + step / rate, (step / rate / 100, 0, 9.8), (0, 0, 0.1)))
    samples = list(read_trace(recent.trace(Calibration(gyro_bias=(0, 0, 0.1))).encode()))
    assert len(samples) == 60 * rate + 1
    assert (samples[0], samples[-1]) == ((0, (0.9, 0, 9.8), (0, 0, 0)), (60, (1.5, 0, 9.8), (0, 0, 0)))
