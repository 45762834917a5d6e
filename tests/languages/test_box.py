"""The box's screen, hints and refusals in another language, and switching it."""

import re
from contextlib import suppress
from dataclasses import replace
from itertools import product

import pytest

from firmware import languages
from firmware.game.commands import NotNowError, PlayChallenge, SetLanguage
from firmware.game.state import Challenge
from firmware.links.command_text import colon_command
from firmware.party.commands import Begin
from firmware.party.plan import Plan
from firmware.puzzles import PUZZLES
from firmware.puzzles.alliances.play import Strike
from firmware.runtime.box_language import BoxLanguage
from firmware.runtime.party_notice import notice
from firmware.shared_types import WHOLE_SCREEN, Button
from firmware.show import lettering
from firmware.show.painting import Painter, changed_areas
from firmware.show.problems import PROBLEMS
from firmware.show.scene import NoFlash
from firmware.show.scene_choice import PART_SECONDS, scene_of
from firmware.show.screens import bars
from rules import Action, Difficulty, Direction, InputError, Port, deal
from rules.language import ENGLISH, speaking, tr
from tests.languages.pseudo import english_in
from tests.show import views
from tests.show.test_painting import assert_legible, writing  # noqa: F401
from tests.support.box import Box
from tests.support.reference import ROOT

BUTTONS = [spell(button) for button in Button for spell in (str.upper, str.capitalize)]
EDGEWORK = re.compile(r"\b(SND|CLR|CAR|IND|FRQ|SIG|NSA|MSA|TRN|BOB|FRK|DVI|RCA|[A-Z0-9]{5}\d)\b")
NAMES = [*BUTTONS, *map(str, Port), "TILTYARD", "Tiltyard", "http"]
TYPED = ("hint", "won-message", "won-code-hint", "ready-address", "ready-operator")
"""Screens that are given their words, in which the box's own are on other screens too."""


@pytest.fixture
def foreign(pseudo):
    return languages.language(pseudo)


def english(text):
    return english_in(EDGEWORK.sub("", text), NAMES)


def test_no_screen_has_english_on_it_or_text_that_is_cut_or_overlaps(foreign, writing, monkeypatch):  # noqa: F811
    drawn, rendered = [], lettering._rendered
    monkeypatch.setattr(lettering, "_rendered", lambda text, size: drawn.append(text) or rendered(text, size))
    screens = views.every_screen()
    for learned, last in product((0, 7), Direction):
        screens[f"lesson {learned} {last}"] = views.listening(views.lesson(learned, last))
    for (name, view), seconds in product(screens.items(), (0, PART_SECONDS)):
        drawn.clear()
        assert_legible(writing(replace(views.later(view, seconds), language=foreign)))
        assert not [text for text in drawn if text.endswith("…")], name
        if not name.startswith(TYPED):
            assert not english(" ".join(drawn)), name


def test_a_bottom_line_that_is_too_long_is_shown_in_parts(foreign):
    view = replace(views.running(), language=foreign)
    parts = [scene_of(views.later(view, seconds)).footer.text for seconds in (0, PART_SECONDS)]
    with speaking(foreign):
        assert " ".join(parts) == tr("Answer a banner, or press SELECT to tilt")


def test_one_painter_follows_each_scenes_language(foreign):
    painter, view = Painter(), views.running()
    before, after = scene_of(view), scene_of(replace(view, language=foreign))
    assert painter.paint(before) != painter.paint(after) == Painter().paint(after)
    assert changed_areas(before, replace(before, language=foreign)) == [WHOLE_SCREEN]


def test_a_flash_changes_nothing_outside_the_areas_that_are_sent(foreign):
    painter = Painter()
    before, after = (scene_of(replace(views.running(played=at), language=foreign)) for at in (0.5, 1.1))
    patched, wanted = painter.paint(before), painter.paint(replace(after, footer=before.footer))
    for area in changed_areas(before, replace(after, footer=before.footer)):
        patched.paste(wanted.crop(area), area)
    assert patched == wanted


def gone_wrong(game):
    pointmore, alliances = game.puzzles["pointmore"], game.puzzles["alliances"]
    answer = pointmore.solution.directions
    for tilts in (
        (),
        answer[:2],
        answer[::-1],
        (*answer[:5], answer[5].turned(1)),
        *(tuple(tilt.turned(steps) for tilt in answer) for steps in (1, 7)),
    ):
        yield replace(pointmore, entered=tilts)
    yield alliances
    for action in Action:
        if set(alliances.solution.actions) != {action}:
            struck = replace(alliances, last_strike=Strike(alliances.castles, (action,) * 3))
            yield struck
            yield replace(struck, castles=struck.castles[::-1], answers=(None,) * 3)


@pytest.mark.parametrize("level", ["starter", "family", "normal"])
def test_hints_and_slips_are_translated_keep_their_ids_and_fit(foreign, level, writing):  # noqa: F811
    longest = ""
    for seed in range(6):
        view = views.running(deal(seed, difficulty=level), difficulty=level)
        for puzzle in gone_wrong(view.game):
            ids = [*puzzle.hints(), *puzzle.mistake_hints()]
            with speaking(foreign):
                hints = puzzle.hints() | puzzle.mistake_hints()
                reveal = PUZZLES[puzzle.name].pages.reveal(puzzle, view.game)
            assert [*hints] == ids
            assert not english(" ".join([*hints.values(), reveal["slip"], *reveal.get("edgework", ())]))
            longest = max(longest, *hints.values(), key=len)
    assert_legible(writing(replace(views.hinting(view, longest), language=foreign)))


def test_every_problem_in_the_source_is_in_the_catalog():
    made = (
        r'(?:Health\(|failure\(|self\._report\(|problem(?:, cure)? = |FAILED = |FELL_BACK = )\s*f?"([^"]+)"'
    )
    folders = ("devices", "links", "runtime", "settings", "store")
    source = "".join(path.read_text() for each in folders for path in (ROOT / "firmware" / each).glob("*.py"))
    found = set(re.findall(made, source)) - {"{self._name} failed"}  # A webhook's, which has its number.
    spelled = {re.sub(r"\{.*button.*\}", button.upper(), each) for each in found for button in Button}
    assert len(found) > 30 and not spelled - set(PROBLEMS)


@pytest.mark.parametrize("code", ["de", "es"])
def test_the_flash_lamp_has_its_label_in_each_of_our_languages(code):
    with speaking(languages.language(code)):
        between, absent = (bars._without_clock(0, 3, True, f) for f in (NoFlash.BETWEEN, NoFlash.ABSENT))
    words = (0, 0, bars.FLASH_WORDS_END, between.height)
    assert between.crop(words) != absent.crop(words)


def spoken(box):
    box.step()
    assert box.prop.view.language.code == box.state["language"]
    return box.state["language"]


def test_the_first_picture_is_in_the_settings_language(tmp_path, pseudo, monkeypatch):
    monkeypatch.delitem(languages._loaded, pseudo, raising=False)
    box = Box(tmp_path, f'game.language = "{pseudo}"')
    box.screen()
    assert box.prop.outputs.painted.language.code == pseudo
    box.switch_off()


def test_the_game_keeps_the_last_language_while_the_next_is_read(pseudo, monkeypatch):
    monkeypatch.delitem(languages._loaded, pseudo, raising=False)
    jobs = []
    language = BoxLanguage("en", jobs.append)
    assert [language.follow(pseudo), language.follow(pseudo)] == [ENGLISH, ENGLISH]
    (read,) = jobs
    read()
    assert language.follow(pseudo).code == pseudo


def test_a_switch_in_mid_game_changes_the_words_alone_and_lasts_until_a_reset(box, pseudo):
    box.command("start")
    box.command("hint")
    before = box.game
    box.prop.submit(colon_command(f"game:set_language:{pseudo.upper()}"))
    assert spoken(box) == pseudo
    assert english(before.hint_text) and not english(scene_of(box.prop.view).body.text)
    assert replace(box.game, deal=before.deal) == before
    box.restart()
    assert spoken(box) == pseudo
    box.command("solve")
    box.press("select", hold=5.2)
    assert (box.state["phase"], spoken(box)) == ("ready", pseudo)
    box.command("reset")
    assert spoken(box) == "en"


def test_a_reset_takes_a_language_which_changes_no_deal_and_a_mission_keeps_it(tmp_path, box, pseudo):
    other = Box(tmp_path / "other")
    box.command("reset", language=pseudo)
    other.command("reset")
    assert (spoken(box), box.game.puzzles) == (pseudo, other.game.puzzles)
    other.switch_off()
    box.prop.submit(PlayChallenge(challenge=Challenge(seed=7)))
    assert (spoken(box), box.game.deal.own_seed) == (pseudo, 7)
    box.command("set_language")
    assert spoken(box) == "en"


@pytest.mark.parametrize("command", ["set_language", "reset"])
def test_an_unknown_language_is_refused(box, command):
    with pytest.raises(InputError, match="no language 'Klingon'"):
        box.command(command, language="Klingon")


def test_a_saved_game_whose_language_has_gone_opens_in_english(box, pseudo, monkeypatch):
    box.command("start")
    box.command("set_language", language=pseudo)
    monkeypatch.delenv(languages.MORE_LANGUAGES)
    languages.language_files.cache_clear()
    box.restart()
    assert (box.state["phase"], spoken(box)) == ("running", "en")


def test_a_party_keeps_the_language_and_its_notice_follows(box, foreign):
    box.prop.submit(SetLanguage(language=foreign.code))
    box.prop.submit(Begin(plan=Plan(teams=[{"name": "Lynx"}]), parts=dict.fromkeys(Difficulty, ())))
    box.step()
    box.prop.dealing.worker.job()
    assert (spoken(box), box.game.deal.team) == (foreign.code, "Lynx")
    assert english(box.prop.view.notice) == ["Lynx"]
    assert notice(box.prop.state, None, 0) == "\u2068Lynx\u2069: your turn"


def test_a_party_takes_the_settings_language_though_nobody_has_reset_the_box_since(box, pseudo):
    settings = box.prop.settings
    box.prop.settings = settings.model_copy(
        update={"game": settings.game.model_copy(update={"language": pseudo})}
    )
    box.prop.submit(Begin(plan=Plan(teams=[{"name": "Lynx"}]), parts=dict.fromkeys(Difficulty, ())))
    assert spoken(box) == "en"
    box.prop.dealing.worker.job()
    assert (spoken(box), box.game.deal.team) == (pseudo, "Lynx")
    box.prop.settings = settings
    box.wait(1)
    assert spoken(box) == "en"


def test_a_phone_that_is_a_box_speaks_its_own_pages_language(box, foreign):
    box.command("start")
    box.command("hint")
    phones = box.prop.phones
    with speaking(foreign), phones.open(phones.lend(), "page") as phone:
        box.step()
        phones.worker.job()
        box.screen()
        assert not english(phone.outputs.painted.body.text)
        assert english(box.prop.outputs.painted.body.text)


def test_a_refusal_is_in_its_callers_language(box, foreign):
    with pytest.raises(NotNowError, match=r"^Cannot pause: the game is ready\. It must be running\.$"):
        box.command("pause")
    refusals = set()
    for step in ("clear_hint", "disable", "start", "enable", "start", "pause", "solve"):
        with suppress(NotNowError):
            box.command(step)
        for command in ("resume", "tilt_lesson", "remove_strike"):
            with speaking(foreign):
                done = box.prop.submit(colon_command(command))
            box.step()
            refusals.add(str(done.exception(0) or ""))
    assert len(refusals) > 8 and not english(" ".join(refusals))


def test_room_software_switches_it_by_the_api_or_a_trigger(pseudo, serve):
    server = serve('web.trigger_secret = "correct-horse-battery"')
    trigger = "/trigger/correct-horse-battery/set_language?language="
    assert server.command("set_language", language=pseudo)["language"] == pseudo
    assert "Cannot pause" in server.post("/api/command", {"command": "pause"}).text
    by_api = server.post("/api/command", {"command": "set_language", "language": "xx"})
    for reply in (by_api, server.get(trigger + "xx")):
        assert reply.status == 400 and "There is no language 'xx'" in reply.text
    assert (server.get(trigger + "English").text, server.state["language"]) == ("ok", "en")
