"""The owner's changes, under the service's real account and its read-only system."""

from tests.machine.guest import eventually

FILE = "/etc/tiltyard/tiltyard.toml"


def restarted_by(guest, action):
    """Gives the state of a fresh game."""
    before = guest.service("MainPID")
    action()
    eventually(lambda: guest.service("MainPID") not in (before, "0"), "a restart")
    guest.wait_for_tiltyard()
    return guest.command("reset")


def test_a_setting_is_saved_survives_a_broken_file_and_comes_back_from_a_backup(either_account):
    guest = either_account
    guest.api("settings", {"game": {"minutes": 12}})
    saved = guest.run(f"cat {FILE}")
    assert "\nminutes = 12" in saved
    assert saved.startswith("# Tiltyard's settings.")
    state = restarted_by(guest, lambda: guest.api("console/restart", {}))
    assert (state["seconds_left"], "settings" in state["health"]) == (12 * 60, False)
    backup = guest.exchange("GET", "/api/backup")[1]

    state = restarted_by(guest, lambda: guest.run(f"echo '[broken' >>{FILE}; systemctl restart tiltyard"))
    assert (state["seconds_left"], "settings" in state["health"]) == (12 * 60, True)

    def restore():
        status, said = guest.exchange("POST", "/api/restore", backup)
        assert status == 200, said

    state = restarted_by(guest, restore)
    assert (state["seconds_left"], "settings" in state["health"]) == (12 * 60, False)
    assert guest.run(f"cat {FILE}") == saved
    assert "Traceback" not in guest.log()
