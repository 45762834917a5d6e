"""The opening check's page, and what the console shows of it."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.server import eventually

API = "/api/console/check"
FOUR_BUTTONS = '[buttons]\nleft = "none"\nright = "none"\nreset = "none"\n'


def choose(page, *labels):
    """By keyboard. Each choice is made once the page has shown the result of the last."""
    for label in labels:
        button = page.get_by_role("button", name=label, exact=True).element_handle()
        button.wait_for_element_state("enabled")
        expect(page.locator("#check")).not_to_have_attribute("aria-busy", "true")
        button.press("Enter")
        button.wait_for_element_state("hidden")


def at(page, title):
    expect(page.locator("#step-title")).to_have_text(title)


def assert_accessible(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    assert [f"{rule['id']} at {node['target']}" for rule in found for node in rule["nodes"]] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def skip_to(server, step):
    walk = server.post(API, {"action": "begin"}).json["walk"]
    while walk["step"]["step"] != step:
        walk = server.post(API, {"action": "skip", "turn": walk["turn"]}).json["walk"]


def test_staff_walk_through_on_a_phone_and_the_console_tells_how_it_went(serve, visit):
    server = serve(FOUR_BUTTONS)
    console, page = (visit(server.url + path, PHONE) for path in ("/console", "/console/check"))
    expect(console.locator("#last-check")).to_have_text("It has never been run.")
    expect(page.get_by_text("This box is simulated")).to_be_visible()
    choose(page, "Begin the check")
    expect(console.locator("#check-news")).to_contain_text("An opening check has the box")
    expect(page.locator("#step-title")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="All red")).to_be_focused()
    choose(page, "All red", "All green", "All blue")
    eventually(lambda: page.locator("#card").evaluate("image => image.naturalWidth") == 320)
    assert_accessible(page)
    choose(page, "No", "It is upside down")
    at(page, "Screen: something is wrong")
    expect(page.get_by_role("link", name="Settings page")).to_have_attribute("href", "/console/settings")
    assert_accessible(page)
    choose(page, "Carry on", "Yes")
    at(page, "SELECT button")
    server.post("/api/sim/button", {"name": "select", "down": True})
    expect(page.get_by_text("Now let go.")).to_be_visible()
    server.post("/api/sim/button", {"name": "select", "down": False})
    at(page, "ATTACK button")
    choose(page, *["Skip"] * 7)
    at(page, "Not ready yet")
    expect(page.locator("#results .ok span")).to_have_text(["Lights: ok", "Sound: ok", "SELECT button: ok"])
    assert_accessible(page)
    choose(page, "Finish")
    assert_accessible(page)
    expect(console.locator("#last-check li")).to_have_text(
        [
            re.compile("Screen: it is upside down.*rotation to 270"),
            re.compile("ATTACK.*Tilt left: not checked"),
        ]
    )
    expect(console.locator("#check-news")).to_be_hidden()
    assert_accessible(console)
    assert server.state["phase"] == "ready"


def test_two_tabs_a_reload_a_restart_and_a_game(serve, visit):
    server = serve()
    page, other = (visit(server.url + "/console/check") for _ in range(2))
    choose(page, "Begin the check", "Skip")
    at(other, "Screen")
    other.reload()
    choose(other, "Yes")
    at(page, "Sound")
    server.kill()
    server.start()
    expect(page.locator("#news")).to_contain_text("the box restarted")
    choose(page, "Begin the check")
    server.command("start")
    expect(page.locator("#news")).to_contain_text(re.compile("wanted for a game.*A game is in play"))
    expect(page.locator("#begin")).to_be_disabled()


def test_the_console_warns_of_a_latch_that_was_left_open(serve, visit):
    server = serve('lock.kind = "latch"\n' + FOUR_BUTTONS)
    console, page = (visit(server.url + path) for path in ("/console", "/console/check"))
    skip_to(server, "latch")
    choose(page, "Work the lock", "Yes", "Stop")
    expect(console.locator("#check-news")).to_contain_text("Shut the compartment")


@pytest.mark.parametrize(
    ("tap", "status", "words"),
    [
        ({}, 400, "`action` is missing"),
        ({"action": "begin", "date": "today"}, 400, "`date`"),
        ({"action": "skip", "turn": 1}, 409, "No check is under way"),
    ],
)
def test_a_bad_tap_is_refused_with_its_cause(serve, tap, status, words):
    reply = serve().post(API, tap)
    assert (reply.status, words in reply.json["error"]) == (status, True)
