"""How people reach the box: what its Wi-Fi is told of the game, and what its screen is told of the Wi-Fi."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from firmware.languages import loaded_language
from firmware.party.state import PartyPhase
from firmware.runtime.prop import Prop
from firmware.settings.model import Settings
from firmware.show.view import Reach
from firmware.web.address import Address
from firmware.wifi import hotspot
from rules.language import ENGLISH, marked, speaking, tr

if TYPE_CHECKING:
    from firmware.wifi import Wifi
    from firmware.wifi.policy import Needs

MODEL = Path("/proc/device-tree/model")
EVERY_NETWORK = ("0.0.0.0", "::")
ADDRESS_SECONDS, KEY_SECONDS = 10.0, 90.0


def wifi_of(prop: Prop, address: Address, state_dir: Path) -> "Wifi | None":
    """Only on a Pi, so that `run` on a laptop leaves its network alone."""
    try:
        if not MODEL.read_bytes().startswith(b"Raspberry Pi"):
            return None
    except OSError:
        return None
    from firmware.wifi.bus import Bus
    from firmware.wifi.control import Wifi
    from firmware.wifi.network_manager import NetworkManager

    return Wifi(NetworkManager(Bus()), state_dir, lambda: needs_of(prop, address))


def needs_of(prop: Prop, address: Address) -> "Needs":
    from firmware.wifi.policy import Needs

    party, game, _ = state = prop.state
    would_help = address.host in EVERY_NETWORK
    return Needs(
        allowed=would_help and prop.settings.wifi.hotspot,
        asked=would_help and game.reach_until is not None,
        playing=state.any_in_play,
        party=party is not None and party.stage is not PartyPhase.PODIUM,
        forced=(game.reach_until or 0.0) if would_help and game.reach_again else 0.0,
        no_reset=prop.settings.buttons.reset is None,
    )


def reach_of(address: Address, wifi: "Wifi | None") -> Reach:
    if address.loopback:
        # Translators: "it" is the box. {detail} is a web address.
        why_not = marked("Its pages are only for this computer, at {detail}")
        return Reach(why_not=why_not, detail=address.local_url)
    if wifi and wifi.on_hotspot:
        return Reach(replace(address, host=hotspot.ADDRESS).local_url, *wifi.hotspot)
    if url := address.network_url():
        return Reach(url, wifi.network_name if wifi else "")
    if wifi and not wifi.problem:
        return Reach(why_not=marked("It has no network yet. Its own hotspot will open in a moment."))
    # Translators: "it" is the box. {detail} is the cause, in English, for the owner.
    return Reach(why_not=marked("It has no network. {detail}"), detail=wifi.problem if wifi else "")


def announce(prop: Prop, reach: Reach, wifi: "Wifi | None", announced: set[str]) -> None:
    """Each address once. A box with no reset button keeps its key up until a phone has joined."""
    key_is_needed = wifi and wifi.awaits_a_phone and prop.settings.buttons.reset is None
    if reach.url and (key_is_needed or reach.url not in announced):
        announced.add(reach.url)
        prop.announce(*notice_of(reach, prop.settings))


def notice_of(reach: Reach, settings: Settings) -> tuple[str, float]:
    """For the idle screen, and for how long. A box with no reset button cannot be asked for its key."""
    if reach.key and settings.buttons.reset is None:
        with speaking(loaded_language(settings.game.language) or ENGLISH):
            # Translators: on the box's screen, where room is tight. The key is the Wi-Fi's password.
            return tr("Wi-Fi {network}, key {key}, then {url}", **reach._asdict()), KEY_SECONDS
    return reach.url, ADDRESS_SECONDS
