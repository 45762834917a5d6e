"""The service with real NetworkManager, polkit and wpa_supplicant, over simulated radios."""

import json

import pytest

from tests.machine.guest import eventually
from tests.machine.neighbors import BOX_ON_ROUTER, Neighbors

HOME, KEY = '-Tür: "a\\b"; 🏰 ', ' $our "\\secret'
ACTIVE = "nmcli --get-values GENERAL.CONNECTION device show wlan0"


@pytest.fixture(scope="module")
def neighbors(either_account):
    assert "no Wi-Fi radio" in eventually(
        lambda: either_account.api("wifi")["problem"], "a word on the radio"
    )
    neighbors = Neighbors(either_account)
    eventually(lambda: either_account.api("wifi")["available"], "the radio's arrival")
    return neighbors


@pytest.fixture
def guest(either_account, neighbors):
    """On its home network."""
    neighbors.start_router(HOME, KEY)
    assert join(either_account, HOME, KEY) == ("joined", "")
    yield either_account
    log = either_account.run("journalctl --boot --output cat")
    assert KEY.strip() not in log
    assert "Traceback" not in log


def join(guest, name, key=""):
    guest.api("wifi/join", {"name": name, "key": key})
    eventually(lambda: guest.api("wifi")["attempt"]["result"] != "trying", "the end of the attempt")
    attempt = guest.api("wifi")["attempt"]
    return attempt["result"], attempt["why"]


def wait_for(guest, link):
    eventually(lambda: guest.api("wifi").get("link") == link, link)
    return guest.api("wifi")


def listed(guest):
    return {each["name"]: each for each in guest.api("wifi/scan", {})["networks"]}


def test_a_joined_network_reaches_the_console_and_outlasts_network_manager(guest, neighbors):
    guest.run("systemctl restart NetworkManager")
    eventually(lambda: "100" in guest.run("nmcli -g GENERAL.STATE device show wlan0"), "its return")
    assert wait_for(guest, "joined")["network"] == HOME
    assert "Join a network" in neighbors.fetch("router", f"http://{BOX_ON_ROUTER}:8080/console/wifi")
    home = listed(guest)[HOME]
    assert (home["security"], home["known"]) == ("wpa", True)


def test_a_wrong_key_or_name_goes_back_and_loses_nothing(guest):
    before = guest.run("cat /etc/NetworkManager/system-connections/*")
    for name, why in ((HOME, "key is probably wrong"), ("Nowhere", "not found")):
        result, said = join(guest, name, "not the key")
        assert (result, why in said) == ("failed", True), said
        assert (guest.api("wifi")["link"], guest.api("wifi")["network"]) == ("joined", HOME)
    assert (
        guest.run("cat /etc/NetworkManager/system-connections/*").count("psk=") == before.count("psk=") == 1
    )
    assert guest.run("nmcli --get-values TYPE connection").count("wireless") == 1


@pytest.mark.parametrize(
    ("name", "key", "options"),
    [
        ("Open", "", ()),
        ("Hidden", KEY, ("ignore_broadcast_ssid=1",)),
        ("WPA3", KEY, ("wpa_key_mgmt=SAE", "ieee80211w=2")),
    ],
)
def test_each_kind_of_network_is_joined_and_forgotten(guest, neighbors, name, key, options):
    neighbors.start_router(name, key, *options)
    eventually(lambda: name == "Hidden" or name in listed(guest), "its listing")
    assert join(guest, name, key) == ("joined", "")
    assert guest.run(ACTIVE) == name
    neighbors.start_router(HOME, KEY)
    assert join(guest, HOME) == ("joined", "")
    guest.api("wifi/forget", {"name": name})
    assert name not in guest.run("nmcli connection; ls /etc/NetworkManager/system-connections")


def test_with_no_router_the_hotspot_admits_a_phone_and_then_gives_way(guest, neighbors):
    neighbors.switch_off("router")
    name = wait_for(guest, "hotspot")["network"]
    key = json.loads(guest.run("cat /var/lib/tiltyard/hotspot.json"))["key"]
    assert not neighbors.put_phone_on(name, "not the key")
    assert neighbors.put_phone_on(name, key)
    assert "Join a network" in neighbors.fetch("phone", "http://10.42.0.1:8080/console/wifi")

    assert join(guest, "Nowhere", "not the key")[0] == "failed"
    assert guest.api("wifi")["link"] == "hotspot"
    heard = "cat /sys/class/net/wlan0/statistics/rx_packets"
    before = guest.run(heard)
    assert neighbors.put_phone_on(name, key)
    assert guest.run(heard) != before

    neighbors.switch_off("phone")
    neighbors.start_router(HOME, KEY)
    assert wait_for(guest, "joined")["network"] == HOME
    assert "hotspot" not in guest.run("nmcli connection")
    assert key not in guest.run("journalctl --boot --output cat")


def test_a_blocked_radio_is_explained(guest):
    guest.run("rfkill block wifi")
    eventually(lambda: "country" in guest.api("wifi")["problem"], "the explanation")
    guest.run("rfkill unblock wifi")
    eventually(lambda: guest.api("wifi")["available"], "the radio's return")


def test_the_account_may_do_only_what_the_page_needs(either_account):
    if either_account.service("User") == "root":
        either_account.run("test ! -e /etc/polkit-1/rules.d/50-tiltyard.rules")
        return

    def allowed(user):
        said = either_account.run(f"runuser -u {user} -- nmcli --terse general permissions")
        return {line.split("NetworkManager.")[1] for line in said.split() if line.endswith(":yes")}

    needed = ("network-control", "settings.modify.system", "wifi.scan", "wifi.share.protected")
    assert allowed("tiltyard") - allowed("nobody") == {f"{action}:yes" for action in needed}
