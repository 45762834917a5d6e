"""The hidden reset with SELECT, and what the screen then shows."""

import asyncio
from types import SimpleNamespace

import pytest
import zxingcpp

from firmware.game.buttons import AGAIN_SECONDS, REACH_SECONDS
from firmware.runtime import reach
from firmware.show.screens.reach import ReachCard
from firmware.show.view import Reach
from firmware.web.address import Address
from firmware.wifi.bus import Bus, WifiError
from firmware.wifi.hotspot import Hotspot
from firmware.wifi.policy import Needs
from tests.party.table import beginning, race_table
from tests.show.views import HOTSPOT

EVERYWHERE = Address("0.0.0.0", 8080)


def ask(box, first="reset", second="select", hold=7):
    box.bench.press(first)
    box.wait(0.5)
    box.press(second, hold=hold)
    box.bench.release(first)
    box.wait(0.1)


def showing(box):
    box.screen()
    return isinstance(box.prop.outputs.painted.body, ReachCard)


def standing(box):
    state = box.state
    return [state[key] for key in ("phase", "puzzle", "strikes", "pointmore", "alliances", "enabled")]


def test_a_camera_reads_the_hotspot_and_the_address_off_the_panel(box):
    box.prop.reach = Reach(**HOTSPOT)
    ask(box)
    assert {code.text for code in zxingcpp.read_barcodes(box.screen())} == {
        "WIFI:T:WPA;S:Tiltyard-4827;P:d8qb7kq3xph6;;",
        "http://10.42.0.1:8080",
    }


@pytest.mark.parametrize("name", ["", "W" * 32, "城", "🏰", "a;b"])
def test_on_a_routers_network_the_only_code_is_the_address(name):
    picture = ReachCard(Reach("http://192.168.100.123:65535", name)).paint()
    assert [code.text for code in zxingcpp.read_barcodes(picture)] == ["http://192.168.100.123:65535"]


@pytest.mark.parametrize("commands", [[], ["start"], ["start", "pause"], ["start", "solve"], ["disable"]])
@pytest.mark.parametrize("button", ["select", "attack", "left", "reset"])
def test_it_changes_nothing_and_nor_does_the_press_that_puts_it_away(box, commands, button):
    for command in commands:
        box.command(command)
    before = standing(box)
    ask(box)
    assert showing(box)
    box.press(button)
    assert (showing(box), standing(box)) == (False, before)


@pytest.mark.parametrize("order", [("reset", "select"), ("select", "reset")])
def test_in_either_order_it_keeps_the_tilts_entered_and_takes_no_more(box, order):
    box.press("select")
    box.press("select")
    box.tilt("up")
    puzzle = box.state["puzzle"]
    ask(box, *order)
    box.tilt("left")
    assert showing(box)
    assert (box.state["puzzle"], box.state["pointmore"]["entered"]) == (puzzle, ["up"])


def test_select_first_does_not_deal_a_finished_game_again(box):
    box.command("solve")
    ask(box, "select", "reset")
    assert (showing(box), box.state["phase"]) == (True, "won")


def test_it_goes_after_a_while_or_when_the_operator_starts_a_game(box):
    ask(box, hold=0.1)
    box.skip(REACH_SECONDS - 2)
    assert showing(box)
    box.skip(3)
    assert not showing(box)
    ask(box)
    box.command("start")
    assert not showing(box)


def test_it_works_in_a_party_and_does_not_start_the_turn(box, room):
    room.tell(beginning())
    room.deal()
    assert room.party.on_box is not None
    before = standing(box)
    ask(box)
    assert (showing(box), standing(box)) == (True, before)
    assert reach.needs_of(box.prop, EVERYWHERE) == Needs(True, True, False, True)


def test_the_wifi_is_told_of_the_game_and_the_setting(build_box):
    box = build_box("[wifi]\nhotspot = false")
    assert reach.needs_of(box.prop, EVERYWHERE) == Needs(False, False, False, False)
    box.command("start")
    ask(box)
    assert reach.needs_of(box.prop, EVERYWHERE) == Needs(False, True, True, False)


@pytest.mark.parametrize("order", [("reset", "select"), ("select", "reset")])
@pytest.mark.parametrize(("pause", "forced"), [(None, True), (1, True), (AGAIN_SECONDS, False)])
def test_asking_twice_running_forces_the_hotspot(box, order, pause, forced):
    box.command("start")
    before = standing(box)
    ask(box, hold=0.1)
    assert not reach.needs_of(box.prop, EVERYWHERE).forced
    if pause:
        box.press("left")
        box.wait(pause)
    ask(box, *order, hold=0.1)
    assert (showing(box), bool(reach.needs_of(box.prop, EVERYWHERE).forced)) == (True, forced)
    assert standing(box)[:3] == before[:3]
    box.press("left")
    assert not reach.needs_of(box.prop, EVERYWHERE).forced


def test_a_race_on_phones_is_a_game_in_play(box):
    table = race_table()

    def playing():
        return reach.needs_of(SimpleNamespace(state=table.state, settings=box.settings), EVERYWHERE).playing

    assert not playing()
    table.start()
    assert (playing(), table.game.in_play) == (True, False)


@pytest.mark.parametrize("reset", ['"none"', "27"])
def test_with_no_reset_button_the_key_stays_up_until_a_phone_has_joined(build_box, reset):
    box, wifi, announced = build_box(f"buttons.reset = {reset}"), SimpleNamespace(), set()
    assert reach.needs_of(box.prop, EVERYWHERE).no_reset == (no_reset := reset == '"none"')
    for wifi.awaits_a_phone in (True, False):
        for _ in range(3):
            reach.announce(box.prop, Reach(**HOTSPOT), wifi, announced)
            box.skip(60)
        assert (HOTSPOT["key"] in box.prop.view.notice) == (no_reset and wifi.awaits_a_phone)


def test_no_hotspot_is_wanted_where_the_pages_would_not_be_on_it(box):
    ask(box)
    ask(box)
    assert not any(reach.needs_of(box.prop, Address("192.168.1.7", 8080)))


def test_only_a_box_with_no_reset_button_announces_its_key(build_box, box):
    wifi = SimpleNamespace(on_hotspot=True, hotspot=Hotspot(HOTSPOT["network"], HOTSPOT["key"]))
    found = reach.reach_of(EVERYWHERE, wifi)
    assert found == Reach(**HOTSPOT)
    assert reach.notice_of(found, box.settings)[0] == HOTSPOT["url"]
    without = type(box.settings).model_validate({"buttons": {"reset": "none"}})
    assert HOTSPOT["key"] in reach.notice_of(found, without)[0]


@pytest.mark.parametrize(
    ("model", "has"), [(None, False), ("Apple MacBook", False), ("Raspberry Pi 5", True)]
)
def test_only_a_pi_has_its_wifi_looked_after(box, tmp_path, monkeypatch, model, has):
    monkeypatch.setattr(reach, "MODEL", tmp_path / "model")
    if model:
        reach.MODEL.write_text(model)
    assert bool(reach.wifi_of(box.prop, EVERYWHERE, tmp_path)) == has


def test_with_no_bus_there_is_no_network_manager(tmp_path, monkeypatch):
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path}/none")
    with pytest.raises(WifiError, match="not running"):
        asyncio.run(Bus().call("/", "a.b", "Ping"))
