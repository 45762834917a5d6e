"""axe-core, with all its usual rules, on every page at each of its stages."""

import json
import re
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from firmware.web.manual.copies import answers_copy, labels_copy, manual_copy
from firmware.web.practice.exercise import Exercise
from firmware.web.server import build_app
from rules import PuzzleName
from tests.party.hosts import begin, board, change, join, new_phone, sit_down, start_race, tell
from tests.support.browser import LAPTOP, PHONE
from tests.support.manual import EXAMPLE, part_for
from tests.support.reference import ROOT

NOT_PAGES = {
    "/static",
    "/translations/{code}.js",
    "/manual/{name}.png",
    "/party/banner/{castle}",
    "/trigger/{secret}/{action}",
}
BOTH = ["pointmore", "alliances"]
TOURS = {}


def tour(*routes):
    """A tour takes `serve` and `visit`, and yields a name and a page for each thing to be checked."""
    return lambda walk: TOURS.setdefault(routes, walk)


def faults_of(page):
    # A frame's page has a stop of its own on the manual's or practice's tour.
    found = Axe().run(page, options={"resultTypes": ["violations"], "iframes": False}).response["violations"]
    return [f"{rule['id']} at {node['target']}: {rule['help']}" for rule in found for node in rule["nodes"]]


def press(page, name, then):
    page.get_by_role("button", name=name).first.press("Enter")
    expect(page.locator(then)).to_be_visible()


@tour("/", "/login", "/no/such/page")
def front_door(serve, visit):
    server = serve(password="operator-only")
    yield "home", (page := visit(server.url, PHONE))
    page.goto(f"{server.url}/no/such/page")
    yield "refusal", page
    page.goto(f"{server.url}/login")
    yield "login", page
    page.locator("[type=password]").fill("a guess")
    page.keyboard.press("Enter")
    expect(page.get_by_text("not the password")).to_be_visible()
    yield "wrong password", page


OWNERS_PAGES = [f"/console/{name}" for name in ("settings", "look", "check", "backup", "wifi", "care")]
OWNERS_PAGES += [f"/console/print/{name}" for name in ("manual", "labels", "answers")]


@tour(*OWNERS_PAGES)
def owners_pages(serve, visit):
    """As they open. Their own tests take axe through the later stages."""
    server = serve((ROOT / "docs/room-expert.example.toml").read_text(encoding="utf-8"), seed=None)
    page = visit(server.url, PHONE)
    for path in OWNERS_PAGES:
        assert page.goto(server.url + path).ok
        yield path, page


@tour("/console", "/console/history")
def console(serve, visit):
    server = serve('[lock]\nkind = "maglock"')
    yield "no games", (history := visit(f"{server.url}/console/history"))
    page = visit(f"{server.url}/console")
    for command, phase in [("reset", "Ready"), ("start", "Running"), ("solve", "Won")]:
        server.command(command)
        expect(page.get_by_text(phase, exact=True).first).to_be_visible()
        yield phase, page
    for command in ("reset", "start"):
        server.command(command)
    server.command("hint", text="Look at the banners")
    server.command("add_time", seconds=-3600)
    for viewport in (LAPTOP, PHONE):
        history.set_viewport_size(viewport)
        history.reload()
        yield f"games at {viewport['width']}", history


@tour("/sim")
def simulator(serve, visit):
    server = serve('[lock]\nkind = "maglock"')
    page = visit(f"{server.url}/sim")
    expect(page.locator("#offers")).to_be_visible()
    yield "ready", page
    press(page, "Play your first game", then="#manual")
    server.command("start")
    press(page, "Next-step hint", then="dialog[open]")
    press(page, "Show the hint", then="#hints")
    yield "a hint", page
    press(page, "New game", then="dialog[open] .picker")
    yield "a question", page
    page.keyboard.press("Escape")
    page.set_viewport_size(PHONE)
    press(page, "Workshop", then="#workshop")
    yield "the workshop", page
    server.kill()
    expect(page.locator("#offline")).to_be_visible()
    yield "out of touch", page


@tour("/sim", "/box/start")
def lending_the_box(serve, visit):
    server = serve(https=True)
    page = visit(f"{server.url}/sim")
    page.locator("#controller").evaluate("legend => legend.hidden = false")
    yield "a controller", page
    with page.expect_response("**/phone/lend") as reply:
        press(page, "Play on your phone", then="#loopback")
    yield "how to let a phone in", page
    phone = visit(f"{server.url}/box/start#{reply.value.json()['token']}", PHONE)
    phone.locator("summary").first.press("Enter")
    yield "before the warning", phone
    phone.get_by_role("link", name="Tilt by touch instead").press("Enter")
    expect(page.locator("#on-phone")).to_be_visible()
    yield "the box away", page


@tour("/box")
def phone_box(serve, visit):
    server = serve()
    page = visit(f"{server.url}/box", PHONE)
    expect(page.get_by_role("heading", name="has no box")).to_be_visible()
    yield "no box", page
    begin(server, [{"name": "Reds"}], race=True, puzzles=BOTH)
    token = join(server, new_phone(server), "Ann").json["you"]["box"].partition("#")[2]
    page.goto(f"{server.url}/box#{token}")
    expect(page.locator("#take")).to_be_visible()
    yield "welcome", page
    press(page, "Take the box", then=".note:visible:has-text('Try again')")
    yield "no motion", page
    press(page, "Tilt by touch", then="#waiting")
    yield "waiting", page
    press(page, "Options", then="dialog[open]")
    yield "options", page
    page.keyboard.press("Escape")
    start_race(server)
    change(server, "help", action="solve", call=board(server)["call"])
    expect(page.get_by_role("link", name="Back to the party")).to_be_visible()
    yield "over", page


@tour("/manual", "/manual/holder")
def manual(serve, visit):
    server = serve()
    yield "whole", (page := visit(f"{server.url}/manual"))
    page.set_viewport_size(PHONE)
    for variant in (
        "?puzzles=pointmore&embed=1",
        "?parts=tilting,army&embed=1",
        "?parts=flash-1,side-1,battle-1,muster,serial&difficulty=normal&embed=1",
        "?parts=double,order,flash-1,side-2,battle-2,strength&difficulty=family&embed=1",
        "/holder",
        "/holder?embed=1",
    ):
        page.goto(f"{server.url}/manual{variant}")
        yield variant, page


@tour("/manual", "/console/manual", "/console/cards")
def cards(serve, visit):
    server = serve('[game]\ndifficulty = "family"\nhouse_rules = 77')
    yield "a guest", (page := visit(f"{server.url}/manual", PHONE))
    for address in ("/manual?difficulty=starter", "/console/manual", "/console/cards"):
        page.goto(server.url + address)
        yield address, page


@tour("/practice")
def practice(serve, visit):
    server, exercise = serve(), Exercise(puzzles=BOTH, difficulty="normal", ticket="0123456789abcdef")
    yield "choosing", (page := visit(f"{server.url}/practice", PHONE))
    page.goto(f"{server.url}/practice?embed=1")
    last_of_each_part = {part_for(step): done for done, step in enumerate(exercise.steps)}
    for part, done in last_of_each_part.items():
        saved = {"exercise": exercise.model_dump(mode="json"), "done": done}
        page.evaluate("saved => localStorage['tiltyard.practice'] = saved", json.dumps(saved))
        page.reload()
        expect(page.locator("#ask")).to_be_visible()
        yield part, page
    press(page, "Show me", then="#finish")
    yield "finished", page


@tour("/party", "/party/host", "/party/screen")
def party(serve, visit):
    server = serve()
    pages = {
        "host": visit(f"{server.url}/party/host"),
        "screen": (screen := visit(f"{server.url}/party/screen")),
        "guest": (guest := visit(f"{server.url}/party", PHONE)),
    }

    def everyone(stage, headline):
        expect(guest.locator("h1")).to_contain_text(headline)
        expect(screen.locator("h1")).not_to_be_empty()
        for who, page in pages.items():
            page.emulate_media(reduced_motion="reduce")  # Text that is fading in has no contrast yet.
            yield f"{who}, {stage}", page

    yield from everyone("no party", "not begun")
    begin(server, puzzles=BOTH, split=True)
    guest.get_by_role("radio").first.check()
    pages["reader"] = sit_down(server, visit, "Bo")
    yield from everyone("ready", "Next up")
    server.command("start")
    yield from everyone("playing", "Playing")
    server.command("solve")
    pages["reader"].get_by_text("Every step").press("Enter")
    yield from everyone("reveal", "won")
    tell(server, "finish")
    yield from everyone("podium", "Victory")


@tour("/party/host", "/party/screen", "/party")
def race(serve, visit):
    server = serve()
    begin(server, puzzles=BOTH, difficulty="starter", race=True, split=True)
    pages = {
        "host": (host := visit(f"{server.url}/party/host", PHONE)),
        "screen": visit(f"{server.url}/party/screen", reduced_motion="reduce"),
        "holder": (holder := sit_down(server, visit, "Ana")),
    }

    def everyone(headline):
        for who, page in pages.items():
            expect(page.locator("#headline")).to_contain_text(re.compile(headline))
            yield f"{who}, {headline}", page

    yield from everyone("Next up")
    for name in ("Edit Lions", "Ana"):
        press(host, name, then="dialog[open]")
        yield name, host
        host.keyboard.press("Escape")
    start_race(server)
    press(holder, "Team", then="#renaming")
    yield from everyone("race is on|Playing")
    for team in (0, 1):
        tell(server, "help", team_id=team, action="solve")
    change(server, "add_team", name="Stags")
    yield from everyone("Fastest|won")


@tour("/party", "/party/cards")
def party_with_cards(serve, visit):
    server = serve()
    begin(server, puzzles=BOTH, difficulty="family", house_rules=77)
    yield "a reader", (page := sit_down(server, visit, "Bo"))
    server.command("solve")
    expect(page.locator("#reveal")).to_be_visible()
    yield "the reveal", page
    page.goto(f"{server.url}/party/cards")
    yield "the cards", page


@pytest.mark.parametrize("routes", TOURS, ids=lambda routes: TOURS[routes].__name__)
def test_axe_finds_no_fault_on_a_page(serve, visit, routes):
    faults, seen = [], set()
    for stop, page in TOURS[routes](serve, visit):
        faults += [f"{stop}: {fault}" for fault in faults_of(page)]
        seen.add(urlsplit(page.url).path)
    assert not faults, "\n".join(faults)
    assert seen == set(routes)


@pytest.mark.parametrize(
    "typeset",
    [
        lambda: manual_copy(tuple(PuzzleName)),
        lambda: labels_copy(EXAMPLE.edgework),
        lambda: answers_copy(EXAMPLE, tuple(PuzzleName)),
    ],
    ids=["manual", "labels", "answers"],
)
def test_axe_finds_no_fault_in_a_printed_copy(visit, tmp_path, typeset):
    (copy := tmp_path / "copy.html").write_text(typeset(), encoding="utf-8")
    page = visit(copy.as_uri())
    page.emulate_media(media="print")
    assert not (faults := faults_of(page)), "\n".join(faults)


def test_every_page_is_on_a_tour(box):
    routes = build_app(None, box.bench).router.routes()
    paths = {route.resource.canonical for route in routes if route.method in ("GET", "*")}
    pages = {path for path in paths if not path.startswith("/api/")} - NOT_PAGES
    assert pages == {route for routes in TOURS for route in routes} - {"/no/such/page"}


def test_axe_notices_a_fault(visit):
    assert any("button-name" in fault for fault in faults_of(visit("data:text/html,<button></button>")))
