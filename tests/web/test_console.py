import re
from dataclasses import replace
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from firmware.settings.model import Settings
from firmware.shared_types import Health
from firmware.web.console.state import console_state
from tests.support.browser import PHONE
from tests.support.fingers import answer, click, unhurried
from tests.support.server import eventually


@pytest.fixture
def server(serve):
    return serve('lock.kind = "maglock"', password="secret")


@pytest.fixture
def console(server, visit):
    page = visit(server.url + "/console", PHONE)
    page.get_by_label("password").fill("secret")
    page.keyboard.press("Enter")
    expect(page.locator("#phase")).to_have_text("Ready")
    return page


def tap(server, button):
    for down in (True, False):
        server.post("/api/sim/button", {"name": button, "down": down})


def test_a_game_master_runs_a_game_from_a_phone(server, console):
    expect(console.locator("#ready-checks li:not(.bad)")).to_have_text(
        [
            "No fault reported",
            "No button stuck",
            "Screen and lights: check by eye",
            "Sound: check by ear",
            "Lock: check by hand",
        ]
    )
    click(console, "+5 min")
    expect(console.locator("#clock")).to_have_text("25:00")
    click(console, "Start")
    eventually(lambda: console.locator("#screen").evaluate("image => image.naturalWidth") == 320)

    tap(server, "pass")
    expect(console.locator("#strike-slip")).to_contain_text("the relation is wrong")
    click(console, "Remove a strike")
    expect(console.locator("#strikes")).to_have_text("Strikes: 0 of 3")

    console.get_by_label("Your own hint").fill("<b>Look</b> left")
    click(console, "Send")
    expect(console.locator("#hint-showing")).to_contain_text("<b>Look</b> left")
    click(console, "Send this hint")
    expect(console.locator("#hint-showing")).to_contain_text("six flashes")

    actions = [action.upper() for action in server.state["puzzle"]["actions"]]
    assert not any(action in console.locator("#right-answers").text_content() for action in actions)
    click(console, "Show the answer")
    expect(console.locator("#right-answers td")).to_have_text(actions)
    assert console.evaluate("document.documentElement.scrollWidth <= innerWidth")

    click(console, "Pause")
    click(console, "Reset", confirm="no")
    click(console, "Resume")
    click(console, "Solve all", confirm="yes")
    expect(console.locator("#phase")).to_have_text("Won")
    assert not server.get("/api/sim/outputs").json["lock_energized"]

    click(console, "Reset", confirm="yes")
    expect(console.locator("#right-answers")).to_be_hidden()
    console.get_by_role("link", name="History").click()
    expect(console.locator("tbody tr")).to_contain_text(["Won"])


def test_the_ready_check_names_what_is_wrong_and_survives_a_restart(server, console):
    server.post("/api/sim/fault", {"name": "imu_unplugged", "on": True})
    server.post("/api/sim/button", {"name": "attack", "down": True})
    click(console, "Release the lock", confirm="yes")
    expect(console.locator("#ready-checks .bad")).to_contain_text(
        ["sensor", "ATTACK", "lock has been released"]
    )
    server.kill()
    expect(console.locator("#offline")).to_be_visible()
    server.start()
    expect(console.locator("#ready-checks .bad")).to_have_text(["The lock has been released: reset the box"])
    click(console, "Disable", confirm="yes")
    click(console, "Enable")
    expect(console.locator("#phase")).to_have_text("Ready")


def test_parts_that_cannot_answer_get_no_tick(server, console):
    server.post("/api/sim/fault", {"name": "display_unplugged", "on": True})
    expect(console.locator("#parts .unchecked")).to_contain_text(
        ["Lights: check by eye", "Screen: check by eye", "Sound: check by ear", "Lock: check by hand"]
    )
    expect(console.get_by_role("region", name="Sent to the screen and lights")).to_be_visible()
    assert server.state["health"]["screen"] == "ok"


@pytest.mark.parametrize("kind", ["maglock", "latch"])
def test_the_lock_is_shown_in_every_phase(serve, visit, kind):
    server = serve(f'lock.kind = "{kind}"')
    lock = visit(server.url + "/console").locator("#lock-word")
    for command, word in [
        ("start", "Locked"),
        ("release_lock", "Released"),
        ("reset", "Locked"),
        ("solve", "Released"),
    ]:
        server.command(command)
        expect(lock).to_have_text(word)


def test_a_failed_lock_is_neither_locked_nor_released_and_a_missing_one_is_not_shown(box):
    view = box.prop.view
    locked = Settings.model_validate({"lock": {"kind": "latch"}})
    failed = replace(view, health={**view.health, "lock": Health("lock failed", "Check its pin.")})
    assert console_state(SimpleNamespace(view=failed, settings=locked))["lock"] == "unknown"
    assert console_state(SimpleNamespace(view=view, settings=Settings()))["lock"] is None


@pytest.mark.parametrize("commands", [["reset"], ["reset", "start"]], ids="+".join)
def test_a_reset_hides_the_answer_to_a_fixed_puzzle(serve, visit, commands):
    server = serve('game.puzzles = ["pointmore"]\npuzzle.flashes = "RWYBPR"')
    console = visit(server.url + "/console")
    expect(console.locator("#phase")).to_have_text("Ready")
    click(console, "Show the answer")
    expect(console.locator("#right-tilts")).to_be_visible()
    for command in commands:
        server.command(command)
    expect(console.locator("#right-tilts")).to_be_hidden()


@pytest.mark.parametrize("name", ["Solve all", "Reset", "−1 min"])
def test_a_dialog_closes_with_its_game(server, console, name):
    click(console, name)
    expect(console.get_by_role("dialog")).to_be_visible()
    server.command("reset")
    expect(console.get_by_role("dialog")).to_be_hidden()
    expect(console.locator("#toast")).to_contain_text("another game, so nothing was done")


@pytest.mark.parametrize("name", ["Solve all", "Reset", "−1 min"])
@pytest.mark.intercepts
def test_the_box_refuses_a_command_that_was_overtaken_by_a_reset(server, console, name):
    after_reset = []

    def overtake(route):
        after_reset.append(server.command("reset"))
        route.continue_()

    console.route(re.compile("/api/(command|console/minute-off)"), overtake)
    click(console, name, confirm="yes")
    expect(console.locator("#toast")).to_contain_text("meant for an earlier game")
    assert [server.state[key] for key in ("phase", "puzzle", "seconds_left")] == [
        after_reset[0][key] for key in ("phase", "puzzle", "seconds_left")
    ]


def test_a_minute_off_says_when_it_has_come_to_lose_the_game(server, console):
    for command in ("start", "pause"):
        server.command(command)
    click(console, "−1 min", confirm="yes")
    expect(console.locator("#clock")).to_have_text(re.compile("^(19:00|18:)"))
    click(console, "−1 min")
    expect(console.get_by_role("dialog")).to_contain_text("That leaves 1")
    server.command("add_time", seconds=-18 * 60)
    expect(console.get_by_role("dialog")).to_contain_text("The players lose the game")

    unwarned = server.post("/api/console/minute-off", {"warned": False})
    assert (unwarned.status, server.state["phase"]) == (409, "paused")
    answer(console, "−1 min")
    expect(console.locator("#phase")).to_have_text("Lost")


def test_a_hint_can_be_withdrawn(server, console):
    expect(console.get_by_role("button", name="Withdraw the hint")).to_be_disabled()
    server.command("hint", text="Look left")
    expect(console.locator("#hint-showing")).to_be_visible()
    click(console, "Withdraw the hint")
    expect(console.locator("#hint-showing")).to_be_hidden()


def test_a_solve_asked_for_before_the_start_does_not_win_the_game(server, console):
    click(console, "Solve all")
    expect(console.get_by_role("dialog")).to_be_visible()
    server.command("start")
    expect(console.get_by_role("dialog")).to_be_hidden()
    assert server.state["phase"] == "running"


def test_reset_can_choose_another_game_and_a_plain_one_goes_back_to_the_settings(server, console):
    click(console, "Reset")
    unhurried(console.get_by_text("Choose another game")).click()
    unhurried(console.get_by_role("radio", name="Family")).check()
    console.locator(".picker select").select_option("10 min")
    expect(console.get_by_text("Estimated playing time: 4 to 10 minutes.")).to_be_visible()
    unhurried(console.get_by_text("Next game: Family · Both puzzles · 10 min")).click()
    expect(console.locator(".picker")).to_be_hidden()
    answer(console, "Reset")
    expect(console.locator("#game-kind")).to_have_text("Family · Both puzzles")
    expect(console.locator("#clock")).to_have_text("10:00")
    click(console, "Reset", confirm="yes")
    expect(console.locator("#game-kind")).to_have_text("Normal · Both puzzles")
    console.get_by_role("link", name="Print the cards").click()
    expect(console.locator("h1")).to_have_text("Cards and clues")


def test_the_console_leads_to_each_of_the_owners_pages(console):
    for name, page in [
        ("Settings", "settings"),
        ("Run the opening check", "check"),
        ("Backup", "backup"),
        ("Wi-Fi", "wifi"),
        ("Care", "care"),
    ]:
        expect(console.get_by_role("link", name=name, exact=True)).to_have_attribute(
            "href", f"/console/{page}"
        )


def test_settings_that_were_fallen_back_from_are_among_the_parts(server, console):
    assert server.post("/api/settings", {"sound": {"volume": 0.5}}).status == 200
    server.stop()
    (server.folder / "settings.toml").write_text("sound.volume = 11")
    server.start()
    console.reload()
    trouble = console.locator("#parts .bad")
    expect(trouble).to_contain_text(re.compile("last good settings.*volume", re.DOTALL))
    expect(trouble.get_by_role("link")).to_have_attribute("href", "/console/settings")
