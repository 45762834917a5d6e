"""Joining, going back and the hotspot, on virtual time."""

import asyncio
import json
import stat
from contextlib import closing

import pytest

from firmware.wifi.bus import WifiError
from firmware.wifi.control import Wifi
from firmware.wifi.policy import Needs
from firmware.wifi.profiles import SECURITY, WIFI
from rules import InputError
from tests.wifi.air import Air, Manager, Router

HOME, FRIEND = Router(b"Home", "home-key"), Router(b"Friend", "friend-key", signal=40)
ODD_NAMES = ["two words ", "a:b;c,d", "back\\slash", '"it\'s"', "--help", "🏰 Tür", "<b>$(x)", "W" * 32]


class VirtualLoop(asyncio.SelectorEventLoop):
    """It jumps to its next timer in place of waiting."""

    now = 0.0

    def __init__(self):
        super().__init__()
        self._selector.select = self._jump

    def time(self):
        return self.now

    def _jump(self, seconds):
        self.now += seconds
        return []


class Owner:
    def __init__(self, air, state_dir):
        self.air, self.needs, self._state_dir = air, Needs(allowed=True), state_dir
        self._runner, self._task = asyncio.Runner(loop_factory=VirtualLoop), None
        self.do, self.close = self._runner.run, self._runner.close
        self.restart()

    def restart(self):
        loop = self._runner.get_loop()
        if self._task:
            self._task.cancel()
        self.wifi = Wifi(Manager(self.air), self._state_dir, lambda: self.needs, loop.time)
        self._task = loop.create_task(self.wifi.run())
        self.wait(1)

    def wait(self, seconds):
        self.do(asyncio.sleep(seconds))

    def use_the_hotspot(self, seconds):
        for _ in range(seconds // 10):
            self.air.packets += 1
            self.wait(10)

    def join(self, name, key=""):
        self.do(self.wifi.join(name, key))
        while self.wifi.attempt.result == "trying":
            self.wait(1)
        return self.wifi.attempt


@pytest.fixture
def air():
    air = Air(HOME, FRIEND)
    air.remember(HOME, joined=True)
    return air


@pytest.fixture
def owner(air, tmp_path, caplog):
    with closing(Owner(air, tmp_path)) as owner:
        yield owner
    logged = "".join(caplog.handler.format(record) for record in caplog.get_records("call"))
    assert not any(secret in logged for secret in ("-key", owner.wifi.hotspot.key, "Traceback"))


@pytest.fixture
def away(air, owner):
    """With its hotspot just opened, and only a friend's network in range."""
    air.switch_off(HOME)
    owner.wait(75)
    assert air.on == "hotspot"
    return owner


def test_a_new_network_is_joined_and_kept(air, owner):
    assert owner.join("Friend", "friend-key") == ("Friend", "joined", "")
    assert (air.on, owner.wifi.network_name) == (b"Friend", "Friend")
    assert air.keys == [(b"Home", "home-key"), (b"Friend", "friend-key")]
    assert not air.settings[WIFI]["hidden"]
    assert owner.join("Home").result == "joined"
    assert air.on == b"Home"


@pytest.mark.parametrize(
    ("name", "router", "key"),
    [
        *((name, Router(name.encode(), ' "odd\\-key; '), ' "odd\\-key; ') for name in ODD_NAMES),
        ("Caf\ufffd", Router(b"Caf\xe9", kind="open"), ""),
        ("Attic", Router(b"Attic", "attic-key", hidden=True), "attic-key"),
        ("New", Router(b"New", "wpa3-key", "wpa3"), "wpa3-key"),
        ("Hex", Router(b"Hex", "aB" * 32), "aB" * 32),
    ],
)
def test_any_name_and_kind_of_network(air, owner, name, router, key):
    air.routers.append(router)
    assert owner.join(name, key).result == "joined"
    assert (air.on, owner.wifi.network_name) == (router.ssid, name)


@pytest.mark.parametrize(
    ("name", "key", "why"),
    [
        ("Friend", "wrong-key", "key is probably wrong"),
        ("Home", "wrong-key", "key is probably wrong"),
        ("Nowhere", "some-key", "not found"),
        ("Mute", "mute-key", "no address"),
    ],
)
def test_a_failure_goes_back_says_why_and_loses_no_key(air, owner, name, key, why):
    air.routers.append(Router(b"Mute", "mute-key", gives_addresses=False))
    attempt = owner.join(name, key)
    assert attempt.result == "failed"
    assert why in attempt.why
    assert (air.on, air.keys, len(air.profiles)) == (b"Home", [(b"Home", "home-key")], 1)


def test_a_new_key_that_works_replaces_the_old(air, owner):
    air.routers[0] = Router(b"Home", "newer-key")
    owner.join("Home", "newer-key")
    assert air.keys == [(b"Home", "newer-key")]


@pytest.mark.parametrize(
    ("name", "key", "cause"),
    [
        ("", "", "1 to 32 bytes"),
        ("🏰" * 9, "", "1 to 32 bytes"),
        ("two\nlines", "", "one line"),
        ("half \ud83c", "", "one line"),
        ("Friend", "", "needs its key"),
        ("Friend", "a-key", "8 to 63"),
        ("Friend", "long-key" * 8, "8 to 63"),
        ("Friend", "nul\0-key", "8 to 63"),
        ("Cafe", "some-key", "open network"),
        ("Office", "some-key", "user name"),
        ("Old", "", "too old"),
    ],
)
def test_what_cannot_work_is_refused_before_the_box_leaves_its_network(air, owner, name, key, cause):
    air.routers += [
        Router(b"Cafe", kind="open"),
        Router(b"Office", kind="enterprise"),
        Router(b"Old", kind="wep"),
    ]
    with pytest.raises(InputError, match=cause) as refusal:
        owner.join(name, key)
    owner.wait(10)
    assert (air.tried, "-key" in str(refusal.value)) == ([], False)


def test_one_change_at_a_time(air, owner):
    owner.do(owner.wifi.join("Friend", "friend-key"))
    for request in (owner.wifi.join("Home", ""), owner.wifi.forget("Home"), owner.wifi.scan()):
        with pytest.raises(WifiError, match="changing networks"):
            owner.do(request)
    owner.wait(10)
    assert air.tried == [b"Friend"]


def test_only_a_network_that_is_not_the_way_in_is_forgotten(air, owner):
    owner.join("Friend", "friend-key")
    for name, cause in (("Friend", "you would lose it"), ("Other", "knows no network")):
        with pytest.raises(InputError, match=cause):
            owner.do(owner.wifi.forget(name))
    owner.do(owner.wifi.forget("Home"))
    assert air.keys == [(b"Friend", "friend-key")]


def test_the_list_has_each_name_once_strongest_first(air, owner):
    air.routers += [Router(b"Friend", signal=90), Router(b"Attic", hidden=True), Router(b"\0\0\0")]
    owner.do(owner.wifi.scan())
    assert [(each.name, each.signal) for each in owner.wifi.in_range] == [("Friend", 90), ("Home", 70)]


def test_the_hotspot_opens_after_a_minute_with_a_key_that_lasts(air, owner, tmp_path):
    air.switch_off(HOME)
    owner.wait(55)
    assert air.on is None
    owner.wait(20)
    kept = json.loads((tmp_path / "hotspot.json").read_text())
    assert stat.S_IMODE((tmp_path / "hotspot.json").stat().st_mode) == 0o600
    assert (air.settings[WIFI]["ssid"].decode(), air.settings[SECURITY]["psk"]) == (kept["name"], kept["key"])
    assert (air.settings[SECURITY]["pmf"], air.settings[SECURITY]["proto"]) == (1, ["rsn"])
    assert [each.name for each in owner.wifi.in_range] == ["Friend"]
    owner.restart()
    assert owner.wifi.on_hotspot
    assert owner.wifi.hotspot._asdict() == kept


@pytest.mark.parametrize("damage", ["{", '{"name": "Tiltyard-1234", "key": "short"}'])
def test_a_damaged_key_is_made_again(owner, tmp_path, damage):
    (tmp_path / "hotspot.json").write_text(damage)
    assert len(owner.wifi.hotspot.key) == 12
    assert owner.wifi.hotspot.key in (tmp_path / "hotspot.json").read_text()


def test_a_card_that_cannot_be_written_still_gives_a_hotspot(air, owner, tmp_path):
    (tmp_path / "hotspot.json.new").mkdir()
    air.switch_off(HOME)
    owner.wait(75)
    assert air.settings[SECURITY]["psk"] == owner.wifi.hotspot.key
    assert not (tmp_path / "hotspot.json").exists()


@pytest.mark.parametrize(
    ("needs", "seconds"), [(Needs(allowed=False), 3600), (Needs(allowed=True, playing=True), 570)]
)
def test_when_it_is_off_or_a_game_is_in_play_it_opens_only_if_asked(air, owner, needs, seconds):
    owner.needs = needs
    air.switch_off(HOME)
    owner.wait(seconds)
    assert air.tried == []
    owner.needs = needs._replace(asked=True)
    owner.wait(6)
    assert air.on == "hotspot"


def test_a_game_that_never_ends_delays_it_for_ten_minutes_and_only_once(air, owner):
    owner.needs = Needs(allowed=True, playing=True)
    air.switch_off(HOME)
    owner.restart()
    owner.wait(590)
    assert air.tried == []
    owner.wait(20)
    assert air.on == "hotspot"
    owner.wait(215)
    assert (air.on, air.tried) == ("hotspot", ["hotspot"] * 2)


def test_forced_it_takes_the_place_of_a_network_until_idle_and_unused(air, owner):
    owner.needs = Needs(allowed=False, asked=True, forced=90.0)
    owner.wait(15)
    owner.needs = Needs(allowed=False)
    owner.use_the_hotspot(600)
    assert (air.on, air.tried) == ("hotspot", ["hotspot"])
    owner.wait(200)
    assert air.on == b"Home"


def test_each_forcing_opens_it_once_and_a_cable_prevents_it(air, owner):
    owner.needs = Needs(allowed=True, asked=True, forced=90.0)
    owner.wait(15)
    owner.join("Friend", "friend-key")
    owner.wait(60)
    assert air.tried == ["hotspot", b"Friend"]
    for forced, wired, expected in ((180.0, True, b"Friend"), (270.0, False, "hotspot")):
        owner.needs, air.wired = owner.needs._replace(forced=forced), wired
        owner.wait(15)
        assert air.on == expected


@pytest.mark.parametrize(("start", "was_on"), [("owner", b"Home"), ("away", "hotspot")])
def test_with_no_reset_button_a_network_where_no_operator_comes_is_left(air, request, start, was_on):
    owner = request.getfixturevalue(start)
    owner.needs = Needs(allowed=True, no_reset=True)
    owner.wifi.hear_operator()
    owner.join("Friend", "friend-key")
    owner.wait(280)
    assert (air.on, air.keys) == (b"Friend", [(b"Home", "home-key")])
    owner.wait(40)
    assert (air.on, [each.ssid for each in owner.wifi.known]) == (was_on, [b"Home"])
    assert "nobody opened the console" in owner.wifi.attempt.why


def test_with_no_reset_button_a_network_is_kept_once_an_operator_comes(air, owner):
    owner.needs, air.routers[0] = Needs(allowed=True, no_reset=True), Router(b"Home", "newer-key")
    owner.join("Home", "newer-key")
    owner.wait(280)
    owner.wifi.hear_operator()
    owner.wait(2)
    assert air.keys == [(b"Home", "newer-key")]
    owner.wait(3600)
    assert air.tried == [b"Home"]


def test_it_awaits_a_phone_through_a_wrong_key_and_a_restart(air, away):
    away.restart()
    for packets, awaits in ((0, True), (8, True), (60, False)):
        air.packets += packets
        away.wait(5)
        assert away.wifi.awaits_a_phone == awaits


@pytest.mark.parametrize("wired", [False, True])
def test_it_never_opens_on_a_box_that_has_a_network(air, owner, wired):
    owner.needs, air.wired = Needs(allowed=True, asked=True), wired
    if wired:
        air.switch_off(HOME)
    owner.wait(3600)
    assert air.tried == []


def test_it_returns_to_a_known_network_only_once_unused(air, away):
    air.routers.append(HOME)
    away.use_the_hotspot(3600)
    away.wait(160)
    assert air.tried == ["hotspot"]
    away.wait(30)
    assert air.on == b"Home"


@pytest.mark.parametrize("busy", ["playing", "party", "asked"])
@pytest.mark.parametrize("restarted", [False, True])
def test_it_stays_for_sleeping_phones_until_the_box_is_idle(air, away, busy, restarted):
    air.routers.append(HOME)
    away.use_the_hotspot(10)
    away.needs = Needs(allowed=True, **{busy: True})
    if restarted:
        away.restart()
    away.wait(3600)
    assert air.tried == ["hotspot"]
    away.needs = Needs(allowed=True)
    away.wait(200)
    assert air.on == b"Home"


def test_a_game_does_not_keep_the_box_from_its_router_for_a_hotspot_that_nobody_used(air, away):
    air.routers.append(HOME)
    away.needs = Needs(allowed=True, playing=True)
    away.wait(200)
    assert air.on == b"Home"


def test_it_comes_back_soon_if_no_known_network_is_there(air, away, caplog):
    away.wait(185)
    assert air.on is None
    away.wait(25)
    assert (air.on, air.tried) == ("hotspot", ["hotspot"] * 2)


def test_with_nowhere_to_return_to_it_stays_open(air, away):
    away.do(away.wifi.forget("Home"))
    away.wait(3600)
    assert (air.on, air.tried) == ("hotspot", ["hotspot"])


def test_a_network_that_is_not_to_be_joined_by_itself_is_not(air, away):
    air.remember(FRIEND, autoconnect=False)
    away.wait(3600)
    assert set(air.tried) == {"hotspot"}


def test_from_the_hotspot_a_wrong_key_goes_back_to_it_and_the_right_one_leaves_it(air, away):
    assert away.join("Friend", "wrong-key").result == "failed"
    assert air.on == "hotspot"
    assert away.join("Friend", "friend-key").result == "joined"
    assert air.on == b"Friend"


def test_a_hotspot_that_will_not_open_is_logged_once_and_tried_each_minute(air, owner, caplog):
    air.can_be_hotspot = False
    air.switch_off(HOME)
    owner.wait(620)
    assert len(air.tried) == 10
    assert len(caplog.messages) == 1
    assert "would not open" in owner.wifi.problem


def test_without_the_privilege_it_says_so_and_stays_where_it_is(air, owner):
    air.permits = False
    assert "Run the installer" in owner.join("Friend", "friend-key").why
    assert air.on == b"Home"


@pytest.mark.parametrize(
    ("lack", "cause"), [("running", "not running"), ("has_radio", "no Wi-Fi radio"), ("enabled", "country")]
)
def test_with_no_wifi_it_says_why_rests_and_notices_when_there_is(air, owner, caplog, lack, cause):
    setattr(air, lack, False)
    owner.wait(15)
    air.calls = 0
    owner.wait(600)
    assert cause in owner.wifi.problem
    assert (air.calls <= 60, air.tried, caplog.messages) == (True, [], [])
    setattr(air, lack, True)
    owner.wait(30)
    assert (owner.wifi.problem, owner.wifi.network_name) == ("", "Home")
