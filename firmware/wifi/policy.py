"""When the hotspot opens and closes. It is passed the time, and does no I/O.

One radio cannot look for networks while it is a hotspot, so the only way to find out is to close it.
"""

from enum import Enum, auto
from typing import NamedTuple

from firmware.wifi.network_manager import Link

OFFLINE_SECONDS = 60.0
ASKED_SECONDS = 15.0
"""Even when asked, a known network gets its chance first."""
LOOKING_SECONDS = 20.0
JOINING_SECONDS = 45.0
"""How much longer it waits for a network that is being joined."""
GAME_SECONDS = 600.0
"""A router that restarts in mid-game must find the box waiting for it. But a game may be paused for good."""
UNUSED_SECONDS = 180.0


class Move(Enum):
    OPEN = auto()
    CLOSE = auto()


class Needs(NamedTuple):
    """What the rest of the box has to say."""

    allowed: bool
    """By the settings."""
    asked: bool = False
    """The screen is showing how to reach the box."""
    playing: bool = False
    party: bool = False
    forced: float = 0.0
    """It is wanted even in place of a network. Each such request has a number of its own."""
    no_reset: bool = False
    """The box has no button to ask with."""


class Facts(NamedTuple):
    link: Link
    wired: bool
    knows_networks: bool
    packets: int


class Watch(NamedTuple):
    since: float
    """When the box last had a network or, if the hotspot is open, when that was last needed."""
    patience: float = OFFLINE_SECONDS
    packets: int | None = None
    """As last counted on the open hotspot."""
    used: bool = True
    """Whether anyone has been on it. One that is found open, after a restart, is taken to be used."""
    heard: int = 0
    """How many packets have come since it was first seen open."""
    patience_in_play: float = GAME_SECONDS


def decide(watch: Watch, facts: Facts, needs: Needs, now: float) -> tuple[Watch, Move | None]:
    if facts.link is Link.HOTSPOT:
        return _while_open(watch, facts, needs, now)
    if needs.forced and not facts.wired:
        return Watch(now, used=False), Move.OPEN
    if facts.link is Link.JOINED or facts.wired or watch.packets is not None:
        return Watch(now), None
    patience = watch.patience_in_play if needs.playing else watch.patience
    patience = min(patience, ASKED_SECONDS) if needs.asked else patience
    waited = now - watch.since >= patience + (JOINING_SECONDS if facts.link is Link.JOINING else 0)
    if waited and (needs.asked or needs.allowed):
        return Watch(now, used=False), Move.OPEN
    return watch, None


def _while_open(watch: Watch, facts: Facts, needs: Needs, now: float) -> tuple[Watch, Move | None]:
    heard = 0 if watch.packets is None else abs(facts.packets - watch.packets)
    used = watch.used or heard > 0
    # A game keeps it open for sleeping phones, but not if no phone has ever been on it.
    needed = watch.packets is None or heard or needs.asked or (used and (needs.playing or needs.party))
    watch = Watch(now if needed else watch.since, packets=facts.packets, used=used, heard=watch.heard + heard)
    better_closed = facts.knows_networks or facts.wired or not needs.allowed
    if better_closed and now - watch.since >= UNUSED_SECONDS:
        return Watch(now, LOOKING_SECONDS, patience_in_play=LOOKING_SECONDS), Move.CLOSE
    return watch, None
