"""Which language a page, and the API, answer in."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.server import Server

GERMAN = {"Accept-Language": "de-DE,de;q=0.9,en;q=0.8"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("languages"), '[game]\nlanguage = "es"') as server:
        yield server


def language_of(reply):
    return re.search(r'<html lang="([\w-]+)"', reply.text)[1]


@pytest.mark.parametrize(
    ("path", "headers", "code"),
    [
        ("/", {}, "en"),
        ("/manual", GERMAN, "de"),
        ("/party", {"Accept-Language": "fr-CH, fr;q=0.9, en;q=0.5, es-MX;q=0.7, de;q=0"}, "es"),
        ("/practice", {"Accept-Language": "*;q=x,,;;"}, "en"),
        ("/manual?lang=es", GERMAN, "es"),
        ("/manual?lang=en", GERMAN | {"Cookie": "tiltyard-language=es"}, "en"),
        ("/manual?lang=../xx", GERMAN, "de"),
        ("/console", GERMAN | {"Cookie": "tiltyard-language=es"}, "es"),
        ("/console/settings?lang=de", GERMAN, "en"),
        ("/console/cards", GERMAN, "es"),
        ("/console/print/manual?lang=de", {}, "de"),
    ],
)
def test_a_page_follows_the_address_then_the_last_choice_then_the_browser(server, path, headers, code):
    assert language_of(server.get(path, headers)) == code


def test_the_api_is_the_same_for_every_browser(server):
    asked = GERMAN | {"Cookie": "tiltyard-language=de"}
    for path in ("/api/choices", "/api/history.csv", "/api/console/solution"):
        assert server.get(path, asked).body == server.get(path).body
    refusal = server.post("/api/command", {"command": "pause"}, asked).json
    assert refusal["error"].startswith("Cannot pause")
    assert server.post("/api/command", {"command": "pause"}, {"Tiltyard-Language": "de"}).json != refusal


def test_printing_in_another_language_is_not_remembered(server):
    assert "tiltyard-language=de" in server.get("/manual?lang=de").headers["Set-Cookie"]
    assert "Set-Cookie" not in server.get("/console/cards?lang=de").headers


def test_the_switch_outranks_the_browser_on_every_page_from_then_on(server, visit):
    page = visit(f"{server.url}/practice?difficulty=starter", PHONE, locale="de-DE")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    page.locator("select.language").select_option("es")
    expect(page.locator("html")).to_have_attribute("lang", "es")
    page.wait_for_load_state()
    assert "difficulty=starter" in page.url
    page.goto(f"{server.url}/console")
    words = "import('/static/language.js').then((l) => [l.word('Direction', 'up'), l.allOf(['A', 'B', 'C'])])"
    assert page.evaluate(words) == ["arriba", "A, B y C"]
