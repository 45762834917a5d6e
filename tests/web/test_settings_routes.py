"""The settings' API, on a real server that restarts itself."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from firmware.web.address import listen
from tests.settings.test_editing import SECRETS

ROOM = "# Our room.\n[game]\nminutes = 5  # Short.\n"


def save(server, changes):
    reply = server.post("/api/settings", changes)
    assert reply.status == 200, reply.text
    return reply.json


def restart(server):
    reply = server.post("/api/console/restart", {})
    server.wait_until_ready()
    return reply.json


def free_port():
    with listen("127.0.0.1", 0) as free:
        return free.getsockname()[1]


def test_a_change_keeps_comments_and_an_edit_made_by_hand_meanwhile(serve):
    server = serve(ROOM)
    server.config.write_text(ROOM + "strikes = 7\n")
    assert server.get("/api/settings").json["game"]["strikes"] == 7
    assert save(server, {"game": {"minutes": 12}})["restart_for"] == []
    assert server.config.read_text() == ROOM.replace("5", "12") + "strikes = 7\n"
    assert server.state["seconds_left"] == 300
    assert (server.command("reset")["seconds_left"], server.state["strike_limit"]) == (720, 7)


def test_a_refusal_changes_nothing(serve):
    server = serve(ROOM)
    before = server.get("/api/settings").json
    bad = [
        {"game": {"minutes": 9}, "sound": {"volume": 11}},
        {"web": {"host": "203.0.113.9"}},
        [],
        b"{",
        b"null",
    ]
    replies = [server.post("/api/settings", body) for body in bad]
    assert [reply.status for reply in replies] == [400] * len(bad)
    assert "`sound.volume` cannot be '11'" in replies[0].json["error"]
    assert (server.config.read_text(), server.get("/api/settings").json) == (ROOM, before)


def test_changes_at_the_same_moment_are_all_kept(serve):
    server, keys = (
        serve(),
        ["minutes", "strikes", "lockout_seconds", "auto_hint_minutes", "auto_reset_minutes"],
    )
    with ThreadPoolExecutor() as tabs:
        [*tabs.map(lambda key: save(server, {"game": {key: 9}}), keys)]
    assert [server.get("/api/settings").json["game"][key] for key in keys] == [9] * len(keys)


def test_a_simulator_with_no_file_keeps_one_in_its_state_folder(serve):
    server = serve(None)
    assert not server.config.exists()
    save(server, {"game": {"minutes": 12}})
    server.kill()
    server.start()
    assert (server.config.read_text(), server.state["seconds_left"]) == ("[game]\nminutes = 12\n", 720)


def test_only_the_operator_gets_in_and_never_sees_a_secret(serve):
    server = serve(SECRETS.replace('host = "broker"', ""), password="operator-only")
    reads = ["/api/settings", "/api/console/settings", "/console/settings", "/console/backup"]
    writes = ["/api/settings", "/api/console/settings/try", "/api/console/settings/deal"]
    replies = [*map(server.get, reads), *(server.post(path, {"game": {"strikes": 1}}) for path in writes)]
    assert [(reply.status, "hush" in reply.text) for reply in replies] == [(200, False)] * 7
    assert "hush" not in server.post("/api/settings", {"mqtt": {"username": None}}).text
    assert [server.get(path, {}).status for path in [*reads, "/api/backup"]] == [401, 401, 303, 303, 401]
    assert {
        server.post(path, {}, {}).status for path in [*writes, "/api/console/restart", "/api/restore"]
    } == {401}


@pytest.mark.parametrize("level", ["starter", "family", "hard"])
def test_a_dealt_puzzle_is_fair_and_is_what_check_and_the_box_then_have(serve, level):
    server, game = serve('[puzzle]\nflashes = "RWYBPR"'), {"game": {"difficulty": level}}
    dealt = server.post("/api/console/settings/deal", game).json
    assert (dealt["warnings"], "38%" in dealt["remarks"][0]) == ([], True)
    assert "difficulty" not in server.config.read_text()
    save(server, game | {"puzzle": dealt["puzzle"]})
    said = subprocess.check_output([sys.executable, "-m", "firmware.cli", "check", server.config], text=True)
    assert said.splitlines()[1:] == dealt["answer"] + dealt["remarks"]
    played = server.command("reset")["puzzle"]
    assert f"Tilt:     {', '.join(played['directions'])}" in dealt["answer"]
    assert f"Press:    {', '.join(played['actions']).upper()}" in dealt["answer"]


def test_a_restart_takes_up_the_wiring_and_keeps_the_game_and_the_ports(serve):
    server = serve(https=True)
    ports, playing = (server.port, server.https_port), server.command("start")
    assert save(server, {"lock": {"kind": "maglock"}})["restart_for"] == ["lock.kind"]
    assert not server.get("/api/sim/outputs").json["lock_energized"]
    assert restart(server) == {"new_port": None}
    assert (server.port, server.https_port) == ports
    assert server.get("/api/sim/outputs").json["lock_energized"]
    assert (server.state["phase"], server.state["puzzle"]) == ("running", playing["puzzle"])
    assert server.get("/api/console/settings").json["restart_for"] == []


def test_a_port_that_is_taken_by_the_restart_falls_back_until_it_is_free(serve):
    server = serve("[web]\nport = 0", gives_port=False)
    old, new = server.port, free_port()
    save(server, {"web": {"port": new}})
    with listen("127.0.0.1", new):
        assert (restart(server), server.port) == ({"new_port": new}, old)
    assert server.state["health"]["settings"] == "using the last good settings"
    assert f"Port {new} is in use" in server.get("/api/console/settings").json["fell_back"]
    restart(server)
    assert (server.port, "settings" in server.state["health"]) == (new, False)


def test_a_file_that_is_broken_by_hand_falls_back_on_the_last_save_and_can_be_put_back(serve):
    server = serve(ROOM)
    save(server, {"game": {"minutes": 12}})
    good = server.config.read_text()
    server.config.write_text(broken := good + "strikes = many\n")
    refusal = server.post("/api/settings", {"game": {"minutes": 1}})
    assert (refusal.status, "line 4" in refusal.json["error"]) == (400, True)
    server.kill()
    server.start()
    assert (server.state["seconds_left"], server.state["health"]["settings"]) == (
        720,
        "using the last good settings",
    )
    assert "last good settings" in server.errors.read_text()
    assert server.post("/api/console/settings/last-good", {}).json["fell_back"] == ""
    assert server.post("/api/console/settings/last-good", {}).status == 409
    assert (server.config.read_text(), server.config.with_suffix(".toml.refused").read_text()) == (
        good,
        broken,
    )


def test_a_disk_that_will_not_take_the_file_changes_nothing(serve):
    server = serve(ROOM)
    server.config.with_suffix(".toml.new").mkdir()
    reply = server.post("/api/settings", {"game": {"minutes": 12}})
    assert (reply.status, "cannot be written" in json.dumps(reply.json)) == (503, True)
    assert (server.config.read_text(), server.command("reset")["seconds_left"]) == (ROOM, 300)


def test_no_dealt_puzzle_is_one_that_the_page_warns_of(serve):
    server = serve('[game]\ndifficulty = "family"')
    assert [
        each for _ in range(50) for each in server.post("/api/console/settings/deal", {}).json["warnings"]
    ] == []


def test_the_last_good_settings_follow_the_game_while_a_restart_is_pending(serve):
    server = serve(ROOM)
    save(
        server,
        {"game": {"win_message": "4719"}, "lock": {"kind": "latch"}, "sound": {"volume": 0.1, "device": "x"}},
    )
    server.config.write_text("[game")
    kept = server.post("/api/console/settings/last-good", {}).json["settings"]
    assert (kept["game"]["win_message"], kept["lock"]["kind"]) == ("4719", "none")
    assert kept["sound"] == {"volume": 0.1, "device": "auto"}
