"""The Care page, what it prints, and deleting a game, in Chromium."""

import asyncio
import subprocess
import threading
from queue import SimpleQueue
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from firmware.state_paths import database_path
from firmware.store import HistoryEntry, Store
from firmware.web.access.password import VARIABLE, Password
from tests.support.browser import PHONE
from tests.support.fingers import TOUCH, Thumb
from tests.support.handsets import room_around
from tests.support.printing import writer
from tests.support.programs import program
from tests.support.server import PATIENCE_SECONDS, Server

FIXED = """
[puzzle]
flashes = "WRWBYP"
edgework = "4B 2H // *CAR IND // [Parallel] // 841DS8"
castles = ["black,shield,stripes,7", "green,shield,chevron,7", "green,none,horizontal,11"]
"""
FAMILY = '[game]\ndifficulty = "family"\nhouse_rules = 77\n[puzzle]\nflashes = "WRWBYP"'
PRINTABLES = {
    "Manual": "/console/print/manual",
    "Cards and clues": "/console/cards",
    "Labels": "/console/print/labels",
    "Answer sheet": "/console/print/answers",
}
WON = HistoryEntry("2026-01-02T03:04:05+00:00", "won", 100, 0, 0, False, "easy", "alliances", "", "")
LOST = WON._replace(result="lost", typed_hints="A long hint, which makes the table wide. " * 3)


def assert_sound(page):
    found = Axe().run(page, options={"resultTypes": ["violations"]}).response["violations"]
    assert [(rule["id"], node["target"]) for rule in found for node in rule["nodes"]] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


@pytest.fixture
def locked(box, monkeypatch):
    """On loopback, yet it asks for its own password, as a box on a network does."""
    monkeypatch.delenv(VARIABLE, raising=False)
    urls, done = SimpleQueue(), threading.Event()

    def serve():
        with room_around(box) as room:
            urls.put(str(room.client.make_url("")))
            while not done.is_set():
                room.run(asyncio.sleep(0.05))

    (thread := threading.Thread(target=serve, daemon=True)).start()
    url = urls.get(timeout=PATIENCE_SECONDS)
    yield SimpleNamespace(url=url, password=Password(box.state_dir).read().password)
    done.set()
    thread.join()


def signed_in(visit, server, path, **options):
    page = visit(server.url + path, PHONE, **options)
    page.get_by_label("password").fill(server.password)
    page.keyboard.press("Enter")
    page.wait_for_url(server.url + path)
    return page


def test_the_password_is_changed_by_keyboard_and_a_refusal_keeps_what_was_typed(locked, visit):
    page, other = (signed_in(visit, locked, "/console/care") for _ in range(2))
    page.get_by_label("Current password").focus()
    typed = ["a guess", " Zoë’s 🦊 den ", " Zoë’s 🦊 den "]
    for text in typed:
        page.keyboard.insert_text(text)
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    expect(page.get_by_label("New password again")).to_have_attribute("type", "text")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".problem")).to_contain_text("not the current password")
    assert page.locator(".field input").evaluate_all("all => all.map(each => each.value)") == typed
    assert_sound(page)
    page.get_by_label("Current password").fill(locked.password)
    page.keyboard.press("Enter")
    expect(page.locator(".done")).to_contain_text("is changed")
    expect(page.get_by_label("New password again")).to_have_value("")
    expect(page.get_by_label("New password again")).to_have_attribute("type", "password")
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Care")
    other.reload()
    other.get_by_label("The box’s password").fill(typed[1])
    other.keyboard.press("Enter")
    other.wait_for_url(f"{locked.url}/console/care")


def test_a_double_tap_changes_the_password_once_and_downloads_one_report(locked, visit):
    page, asked = signed_in(visit, locked, "/console/care", **TOUCH), []
    page.on("request", lambda request: "/api/" in request.url and asked.append(request.url))
    for field, text in zip(
        page.locator(".field input").all(), [locked.password, *["new words"] * 2], strict=True
    ):
        field.fill(text)
    thumb = Thumb(page)
    thumb.double_tap(page.get_by_role("button", name="Change the password"))
    expect(page.locator(".done")).to_contain_text("is changed")
    with page.expect_download() as download:
        thumb.double_tap(page.get_by_role("link", name="Download the report"))
    with ZipFile(download.value.path()) as files:
        assert "report.json" in files.namelist()
    assert asked == [f"{locked.url}/api/password", f"{locked.url}/api/report.zip"]


@pytest.mark.parametrize(
    ("settings", "missing"),
    [
        ("", {"Labels": "fixed edgework", "Answer sheet": "dealt afresh"}),
        ('[puzzle]\nflashes = "WRWBYP"', {"Labels": "fixed edgework"}),
        (FAMILY, {"Labels": "no edgework", "Answer sheet": "game master’s sheet"}),
        (FIXED, {}),
    ],
    ids=["dealt", "flashes", "family", "fixed"],
)
def test_each_printout_is_for_the_operator_alone_or_else_says_why_there_is_none(serve, settings, missing):
    server = serve(settings, password="operator-only")
    care = server.get("/console/care").text
    for title, path in PRINTABLES.items():
        reply = server.get(path)
        assert (f'href="{path}"' in care) == (title not in missing)
        if title in missing:
            assert (reply.status, missing[title] in reply.json["error"]) == (404, True)
            assert reply.json["error"] in care
        else:
            assert (reply.status, reply.headers["Cache-Control"]) == (200, "no-store")
        assert server.get(path, headers={}).headers["Location"] == f"/login?next={path}"


@pytest.mark.parametrize(
    ("settings", "title", "command", "file"),
    [
        (FIXED, "Manual", "manual", "index.html"),
        (FIXED, "Labels", "manual", "labels.html"),
        (FIXED, "Answer sheet", "manual", "answers.html"),
        (FAMILY, "Manual", "manual", "index.html"),
        (FAMILY, "Cards and clues", "cards", "index.html"),
    ],
    ids=["manual", "labels", "answers", "short manual", "cards"],
)
def test_a_page_prints_just_as_the_commands_copy_does(serve, visit, tmp_path, settings, title, command, file):
    def on_paper(page):
        page.pdf(path=tmp_path / "printed.pdf", format="A4")
        words = [program("pdftotext"), "-layout", "-enc", "UTF-8", tmp_path / "printed.pdf", "-"]
        return subprocess.check_output(words, encoding="utf-8")

    writer(command, tmp_path, tmp_path / "copy")(settings)
    server, complaints = serve(settings), []
    page = visit(f"{server.url}/console/care", PHONE)
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.get_by_role("link", name=title).press("Enter")
    page.wait_for_url(server.url + PRINTABLES[title])
    page.evaluate("() => { window.print = () => { window.printed = true; }; }")
    page.get_by_role("button", name="Print").press("Enter")
    assert page.evaluate("window.printed")
    assert complaints == []
    assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
    assert on_paper(page) == on_paper(visit((tmp_path / "copy" / file).as_uri()))
    if command == "manual":
        assert_sound(page)


@pytest.fixture
def played(tmp_path):
    with Store(database_path(tmp_path / "state", simulated=True)) as store:
        store.commit({}, [WON, WON, LOST])
    with Server(tmp_path, password="operator-only") as server:
        yield server


def numbers(server):
    return [game["game"] for game in server.get("/api/history").json["games"]]


def test_a_game_is_deleted_on_a_phone_once_confirmed_and_the_totals_and_charts_follow(played, visit):
    page = signed_in(visit, played, "/console/history", **TOUCH)
    thumb, delete = Thumb(page), page.get_by_role("button", name="Delete game 3")
    edges = delete.bounding_box()
    assert edges["x"] + edges["width"] <= PHONE["width"]
    thumb.double_tap(delete)
    expect(page.get_by_role("dialog")).to_contain_text("Delete game 3, lost after 1:40")
    assert_sound(page)
    thumb.tap(page.get_by_role("button", name="Cancel"))
    assert numbers(played) == [3, 2, 1]
    expect(page.locator(".totals")).to_contain_text("67%")
    thumb.tap(delete)
    thumb.double_tap(page.get_by_role("dialog").get_by_role("button", name="Delete"))
    expect(page.locator(".totals")).to_contain_text("100%")
    expect(page.locator(".bars i")).to_have_count(2)
    expect(page.get_by_role("img", name="win rate, which ends at 100%")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert numbers(played) == [2, 1]


def test_a_stale_tab_cannot_delete_the_game_that_took_the_number(played, visit):
    def delete_by_keyboard(number):
        page.get_by_role("button", name=f"Delete game {number}").press("Enter")
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")

    page = signed_in(visit, played, "/console/history")
    assert played.post("/api/history/delete", {"game": 3, "ended": LOST.ended}).status == 200
    played.command("start")
    played.command("solve")
    assert numbers(played) == [3, 2, 1]
    delete_by_keyboard(3)
    expect(page.locator("#toast")).to_contain_text("nothing was deleted")
    expect(page.locator(".totals")).to_contain_text("3 won, 0 lost")
    for number in (3, 2, 1):
        delete_by_keyboard(number)
        expect(page.locator("tbody tr")).to_have_count(number - 1)
    expect(page.get_by_text("No games here yet")).to_be_visible()
    expect(page.get_by_role("heading", name="History")).to_be_focused()


def test_a_deletion_needs_the_password_a_number_and_a_time(played):
    whole = {"game": 3, "ended": LOST.ended}
    assert played.post("/api/history/delete", whole, headers={}).status == 401
    for wrong, cause in [
        ({"game": 10**30}, "`game`"),
        ({"game": True}, "`game`"),
        ({"ended": "x" * 65}, "`ended`"),
        ({"ended": "\ud83e"}, "`ended`"),
    ]:
        reply = played.post("/api/history/delete", whole | wrong)
        assert (reply.status, cause in reply.text) == (400, True)
    assert played.post("/api/history/delete", {"game": 3}).status == 400
    assert numbers(played) == [3, 2, 1]
