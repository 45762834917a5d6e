"""The Wi-Fi page in Chromium, and its routes."""

import asyncio
import threading
from types import SimpleNamespace

import pytest
from aiohttp.test_utils import TestServer
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from firmware.web.access.auth import Auth
from firmware.web.access.password import Password
from firmware.web.address import Address
from firmware.web.route_context import Site
from firmware.web.server import build_app
from firmware.wifi.control import Wifi
from firmware.wifi.policy import Needs
from tests.support.browser import PHONE
from tests.support.server import Server, eventually
from tests.wifi.air import Air, Manager, Router

HOME, ODD = Router(b"Home", "home-key"), Router('<b>"Tür" 🏰 \\ </b>'.encode(), "odd-key; ", signal=40)
ODD_NAME = ODD.ssid.decode()


@pytest.fixture
def air():
    air = Air(
        HOME, ODD, Router(b"Cafe", kind="open", signal=20), Router(b"W" * 32, kind="enterprise", signal=10)
    )
    air.remember(HOME, joined=True)
    air.remember(Router(b"Old flat", "flat-key"))
    return air


@pytest.fixture
def site(box, air):
    """Served from a thread. The Wi-Fi's clock stands still unless a test sets `now`."""
    auth = Auth(Password(box.state_dir), open_to_network=False)
    site = SimpleNamespace(now=0, password=None, auth=auth, needs=Needs(True))

    async def serve():
        wifi = Wifi(
            Manager(air), box.state_dir, lambda: site.needs, lambda: site.now, lambda _: asyncio.sleep(0.01)
        )
        app = build_app(Site(box.prop, box.store, auth, Address("127.0.0.1", 8080), wifi=wifi), None)
        async with TestServer(app, host="127.0.0.1") as server:
            running = asyncio.create_task(wifi.run())
            site.wifi, site.port, site.url = wifi, server.port, str(server.make_url("/console/wifi"))
            await asyncio.to_thread(finished.wait)
            running.cancel()

    finished, thread = threading.Event(), threading.Thread(target=asyncio.run, args=(serve(),))
    thread.start()
    eventually(lambda: hasattr(site, "url"))
    site.post = lambda path, body: Server.request(site, "POST", f"/api/wifi/{path}", body)
    yield site
    finished.set()
    thread.join()


@pytest.fixture
def page(site, visit):
    page = visit(site.url, PHONE)
    expect(page.get_by_role("button", name="Cafe")).to_be_visible()
    expect(page.locator("[aria-busy]")).to_have_count(0)
    return page


def go_ahead(page, action):
    page.get_by_role("dialog").get_by_role("button", name=action).press("Enter")


def test_joining_by_keyboard_says_what_will_happen_and_then_what_did(air, page):
    expect(page.locator("#now")).to_contain_text("on “Home”")
    page.get_by_role("button", name=ODD_NAME).press("Enter")
    page.keyboard.type(ODD.key)
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("will leave “Home”")
    expect(page.get_by_role("dialog")).to_contain_text("again while the address is showing")
    air.stalled = True
    go_ahead(page, "Join")
    expect(page.locator("#trying")).to_be_in_viewport()
    expect(page.locator("#trying")).to_contain_text(".local:8080/console/wifi")
    assert Axe().run(page).response["violations"] == []
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    air.stalled = False
    expect(page.locator("#joined")).to_contain_text(f"joined “{ODD_NAME}”")
    assert air.on == ODD.ssid


def test_a_phone_that_lost_the_box_is_told_of_the_failure_when_it_is_back(air, page):
    page.get_by_label("Name").fill(ODD_NAME)
    page.get_by_label("Key", exact=True).fill("wrong-key")
    page.keyboard.press("Enter")
    air.stalled = True
    go_ahead(page, "Join")
    expect(page.locator("#trying")).to_be_visible()
    with page.expect_event("requestfailed"):
        page.context.set_offline(True)
    air.stalled = False
    expect(page.locator("#trying")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#failed")).to_contain_text("key is probably wrong")
    expect(page.locator("#now")).to_contain_text("on “Home”")
    expect(page.get_by_label("Key", exact=True)).to_have_value("wrong-key")


def test_a_refusal_keeps_what_was_typed(air, page):
    page.get_by_label("Name").fill("Attic")
    page.get_by_label("Key", exact=True).fill("short")
    page.keyboard.press("Enter")
    go_ahead(page, "Join")
    expect(page.locator("#join .problem")).to_contain_text("8 to 63")
    page.get_by_label("Show what I type").check()
    expect(page.locator("#name")).to_have_value("Attic")
    expect(page.locator("#key[type=text]")).to_have_value("short")


def test_double_taps_join_once(air, page):
    page.get_by_role("button", name="Cafe").press("Enter")
    page.locator("#join button").dblclick()
    expect(page.get_by_role("dialog")).to_have_count(1)
    go_ahead(page, "Join")
    expect(page.locator("#joined")).to_contain_text("Cafe")
    assert air.tried == [b"Cafe"]


def test_forgetting_asks_first_and_is_not_offered_for_the_way_in(air, page):
    forget = page.get_by_role("button", name="Forget ")
    expect(forget).to_have_attribute("aria-label", "Forget Old flat")
    forget.press("Enter")
    go_ahead(page, "Cancel")
    expect(page.locator("[aria-busy]")).to_have_count(0)
    assert len(air.keys) == 2
    forget.press("Enter")
    go_ahead(page, "Forget")
    expect(page.locator("#list .done")).to_contain_text("forgotten “Old flat”")
    assert air.keys == [(b"Home", "home-key")]


def test_on_the_hotspot_the_last_list_stays(air, site, page):
    air.switch_off(HOME)
    site.now = 100
    expect(page.locator("#now")).to_contain_text("its own hotspot")
    expect(page.locator("#scan")).to_be_hidden()
    expect(page.get_by_role("button", name="Cafe")).to_be_visible()


def test_the_hotspots_name_and_key_are_shown_but_only_to_an_operator(site, page):
    expect(page.locator("#hotspot-name")).to_have_text(site.wifi.hotspot.name)
    expect(page.locator("#hotspot-key")).to_have_text(site.wifi.hotspot.key)
    site.auth.locked = True
    reply = Server.request(site, "GET", "/api/wifi")
    assert (reply.status, site.wifi.hotspot.key in reply.text) == (401, False)


def test_only_an_operators_request_keeps_a_network_that_is_on_trial(air, site):
    site.needs = Needs(True, no_reset=True)
    site.post("join", {"name": "Cafe"})
    eventually(lambda: site.wifi.attempt.result == "joined")
    site.auth.locked = True
    assert Server.request(site, "GET", "/api/wifi").status == 401
    site.now = 400
    eventually(lambda: air.on == b"Home")
    site.auth.locked = False
    site.post("join", {"name": "Cafe"})
    eventually(lambda: site.wifi.attempt.result == "joined")
    Server.request(site, "GET", "/api/state")
    eventually(lambda: (b"Cafe", "") in air.keys)


def test_a_blocked_radio_is_explained(air, site, page):
    air.enabled = False
    site.now = 100
    expect(page.locator("#trouble")).to_contain_text("country")
    expect(page.locator("#join")).to_be_hidden()


def test_the_simulator_says_that_it_is_for_a_real_box(serve, visit):
    server = serve()
    expect(visit(f"{server.url}/console/wifi").locator("#trouble")).to_contain_text("for a real box")
    for action in ("scan", "join", "forget"):
        assert server.post(f"/api/wifi/{action}", {"name": "Home"}).status == 503


@pytest.mark.parametrize("key", [87654321, ["87654321"], "87654321" * 9, "8765432"])
def test_a_bad_key_is_refused_and_never_quoted(site, key):
    reply = site.post("join", {"name": "Attic", "key": key})
    assert (reply.status, "key" in reply.text, "8765432" in reply.text) == (400, True, False)
