"""Cloning one running box onto another."""

import socket

from firmware.web.access.password import Password
from tests.backup.boxes import BoxFiles
from tests.backup.test_zip_format import FORMAT_1


def win(server, games):
    for command in ("reset", "start", "solve", "reset") * games:
        server.command(command)


def test_a_restore_is_in_force_after_the_restart_that_it_brings(serve):
    first, second = serve("# Ours.\n[game]\nminutes = 12\n"), serve(None)
    win(first, 2)
    win(second, 1)
    backup = first.get("/api/backup")
    assert backup.headers["Content-Type"] == "application/zip"
    assert second.post("/api/restore/preview", backup.body).json["games"] == {"now": 1, "then": 2}
    assert (second.config.exists(), second.post("/api/restore", backup.body).status) == (False, 200)
    second.wait_until_ready()
    assert (second.config.read_text(), second.state["seconds_left"]) == (first.config.read_text(), 720)
    assert second.get("/api/history").json == first.get("/api/history").json
    win(second, 1)
    assert [game["game"] for game in second.get("/api/history").json["games"]] == [3, 2, 1]
    undo = second.get("/api/backup/replaced/1").body
    assert second.post("/api/restore/preview", undo).json["games"] == {"now": 3, "then": 1}
    assert second.get("/api/backup/replaced/2").status == 404


def test_a_power_cut_straight_after_the_reply_loses_nothing(serve):
    server = serve()
    own = Password(server.state_dir).reset()
    assert server.post("/api/restore?leave_out=password", FORMAT_1).status == 200
    server.kill()
    server.start()
    assert (server.state["seconds_left"], server.get("/api/history").json["totals"]["lost"]) == (720, 1)
    assert Password(server.state_dir).read() == own


def test_a_bad_or_oversized_file_is_refused_and_the_box_plays_on(serve):
    server = serve("# Ours.")
    run = server.get("/api/console/restart").json["run"]
    replies = [server.post("/api/restore", body) for body in (b"", FORMAT_1[:500])]
    replies += [server.post("/api/restore?leave_out=history", FORMAT_1)]
    replies += [server.post("/api/restore", b"", {"Content-Length": str(1 << 30)})]
    assert [reply.status for reply in replies] == [400] * 4
    assert "over 32 MB" in replies[-1].json["error"]
    with socket.create_connection(("127.0.0.1", server.port)) as lost_wifi:
        lost_wifi.sendall(b"POST /api/restore HTTP/1.1\r\nHost: localhost\r\nContent-Length: 5000\r\n\r\nPK")
    assert server.post("/api/settings", {}).status == 200
    assert (server.config.read_text(), server.get("/api/console/restart").json["run"]) == ("# Ours.", run)


def test_a_restore_goes_to_the_file_that_it_was_meant_for(serve, tmp_path):
    (box := BoxFiles(tmp_path, "# Meant.", simulated=True)).begin_restore(FORMAT_1)
    server = serve("# Another.", arguments=["--state-dir", box.state_dir])
    assert (server.config.read_text(), "minutes = 12" in box.config.read_text()) == ("# Another.", True)
