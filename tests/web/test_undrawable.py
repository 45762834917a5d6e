import asyncio
import threading

import pytest
from aiohttp import web
from aiohttp.test_utils import TestClient, TestServer
from playwright.sync_api import expect

from firmware.web import undrawable
from tests.support.browser import PHONE
from tests.support.fonts import NO_FONT_HAS
from tests.support.server import PATIENCE_SECONDS, Server

ROUTE = "/api/guest/undrawable"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), password="a long secret") as server:
        yield server


def test_a_guest_is_told_the_first_few_signs_that_cannot_be_drawn(server):
    def ask(text):
        return server.post(ROUTE, {"text": text}, headers={}).json

    assert ask("Zoë\nОльга") == {"undrawable": [], "more": False, "instead": "□"}  # noqa: RUF001
    assert ask(f"a{NO_FONT_HAS}b{NO_FONT_HAS}")["undrawable"] == [NO_FONT_HAS]
    many = [chr(0x10F000 + number) for number in range(100)]
    assert ask("".join(many)) == {"undrawable": many[:8], "more": True, "instead": "□"}


@pytest.mark.parametrize("body", [{}, {"text": 1}, {"text": "a" * 4201}, []])
def test_a_bad_request_is_refused_by_name(server, body):
    reply = server.post(ROUTE, body, headers={})
    assert reply.status == 400 and "text" in reply.json["error"]


def test_a_crowd_is_served_one_at_a_time_and_the_rest_are_turned_away(monkeypatch):
    let_go, begun = threading.Event(), []

    def held(text):
        begun.append(text)
        let_go.wait(PATIENCE_SECONDS)
        return []

    async def crowd():
        app = web.Application()
        undrawable.add_to(app)
        async with TestClient(TestServer(app)) as guest:
            asked = [asyncio.ensure_future(guest.post(ROUTE, json={"text": "é"})) for _ in range(17)]
            await asyncio.wait(asked, return_when=asyncio.FIRST_COMPLETED)
            assert len(begun) <= 1
            let_go.set()
            return sorted(reply.status for reply in await asyncio.gather(*asked))

    monkeypatch.setattr(undrawable, "lacking", held)
    assert asyncio.run(crowd()) == [200] * 16 + [429]


def test_a_field_warns_as_one_types_until_it_is_mended_emptied_or_gone(server, visit):
    page = visit(f"{server.url}/login", PHONE)
    page.evaluate("import('/static/undrawable.js').then(() => {})")
    page.evaluate("""document.querySelector("main").insertAdjacentHTML("beforeend",
        '<input id="other"><label>Team <input id="team" data-on-box></label>')""")
    field, note = page.get_by_role("textbox", name="Team", exact=True), page.locator(".undrawable")
    warning = f"The box cannot draw \u2068{NO_FONT_HAS}\u2069. Its screen will show □ instead."
    page.fill("#other", NO_FONT_HAS)
    for mend in (lambda: field.fill("Zoë"), lambda: field.evaluate("field => { field.value = '' }")):
        field.fill(f"Lions {NO_FONT_HAS}")
        expect(note).to_have_text(warning)
        expect(note).to_have_role("status")
        expect(field).to_have_accessible_description(warning)
        assert field.evaluate("field => field.checkValidity()")
        mend()
        expect(note).to_have_text("")
    field.evaluate("field => field.remove()")
    expect(note).to_have_count(0)
