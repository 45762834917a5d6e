"""Fixtures for every test."""

from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

from firmware import languages
from tests.support.box import Box
from tests.support.browser import Visitors, chromium
from tests.support.handsets import room_around
from tests.support.sensors import Phones
from tests.support.server import Server

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "intercepts: the test calls `route` on a page from `visit`")


@pytest.fixture
def build_box(tmp_path):
    """build_box(settings, seed=1, **bench options): a prop on virtual time."""
    with ExitStack() as boxes:

        def build(*arguments, **options):
            box = Box(tmp_path, *arguments, **options)
            boxes.callback(box.switch_off)
            return box

        yield build


@pytest.fixture
def box(build_box):
    return build_box()


@pytest.fixture
def serve(tmp_path_factory):
    """serve(settings, seed=1, password=None): a running `tiltyard sim`."""
    with ExitStack() as servers:
        yield lambda *arguments, **options: servers.enter_context(
            Server(tmp_path_factory.mktemp("server"), *arguments, **options)
        )


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, request):
    """visit(url, viewport): a page in Chromium. A script error on any page fails the test."""
    visitors = Visitors(browser, intercepting=bool(request.node.get_closest_marker("intercepts")))
    yield visitors
    for context in browser.contexts:
        context.close()
    assert visitors.errors == []


@pytest.fixture
def pseudo(tmp_path_factory, monkeypatch):
    """Adds the pseudo-language, here and in servers that start later, and gives its code."""
    from tests.languages.pseudo import PSEUDO, write_pseudo

    def forget():
        languages.language_files.cache_clear()
        languages.language_names.cache_clear()

    monkeypatch.setenv(languages.MORE_LANGUAGES, str(write_pseudo(tmp_path_factory.mktemp("pseudo"))))
    forget()
    yield PSEUDO
    forget()


@pytest.fixture
def phones():
    """For a test marked `@with_phones`: `await phones.open(url)` is a phone with sensors."""
    return Phones()


@pytest.fixture
def room(box):
    """The box's routes, for phones that play on its virtual time."""
    with room_around(box) as room:
        yield room
