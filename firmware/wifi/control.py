"""The box's Wi-Fi: what the owner asks of it, and keeping it on a network or its own hotspot."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from firmware.wifi import policy, profiles
from firmware.wifi.bus import RefusedError, WifiError
from firmware.wifi.hotspot import Hotspot, own_hotspot
from firmware.wifi.network_manager import Link, NetworkManager, Profile, Progress, Radio
from firmware.wifi.networks import Network, name_of, network_to_join
from rules import InputError
from rules.errors import quoted

OFFLINE_POLL_SECONDS, ONLINE_POLL_SECONDS, NO_WIFI_POLL_SECONDS = 3.0, 10.0, 30.0
STEP_SECONDS = 0.5
REPLY_SECONDS = 1.0
"""For the reply to reach the phone, before the box leaves its network."""
SCAN_SECONDS, JOIN_SECONDS = 10.0, 60.0
TRIAL_SECONDS = 300.0
PHONE_PACKETS = 50
"""More than a phone sends in trying a wrong key."""
UNREACHED = "It got on, but nobody opened the console there in five minutes, so it forgot that network."
NO_HOTSPOT = "The hotspot would not open. `journalctl -u NetworkManager` says why."
FAULT = "This is a fault in Tiltyard, and the log has the details."
log = logging.getLogger(__name__)


class Attempt(NamedTuple):
    """The owner's last request to join a network."""

    name: str
    result: Literal["trying", "joined", "failed"]
    why: str = ""


class _Trial(NamedTuple):
    """A new network, which is not kept until an operator is heard from. It may keep its clients apart."""

    profile: Profile
    before: Radio
    until: float


class Wifi:
    """All of it runs on the web's thread. `run` alone switches the radio."""

    def __init__(
        self,
        manager: NetworkManager,
        state_dir: Path,
        needs: Callable[[], policy.Needs],
        clock: Callable[[], float] = time.monotonic,
        sleep: Callable[[float], Awaitable[None]] = asyncio.sleep,
    ) -> None:
        self.radio: Radio | None = None
        self.problem = ""
        """Why there is no radio, or else no hotspot."""
        self.in_range: tuple[Network, ...] = ()
        self.known: tuple[Profile, ...] = ()
        self.attempt: Attempt | None = None
        self._manager, self._state_dir, self._needs = manager, state_dir, needs
        self._clock, self._sleep = clock, sleep
        self._watch = policy.Watch(clock())
        self._wanted: Profile | tuple[Network, str] | None = None
        self._trial: _Trial | None = None
        self._reached, self._last_forced = False, 0.0
        self._logged = ""

    @cached_property
    def hotspot(self) -> Hotspot:
        return own_hotspot(self._state_dir)

    @property
    def link(self) -> Link:
        return self.radio.link if self.radio else Link.NONE

    @property
    def on_hotspot(self) -> bool:
        return self.link is Link.HOTSPOT

    @property
    def awaits_a_phone(self) -> bool:
        return self.on_hotspot and self._watch.heard < PHONE_PACKETS

    @property
    def network_name(self) -> str:
        if self.on_hotspot:
            return self.hotspot.name
        return name_of(self.radio.profile.ssid) if self.radio and self.radio.profile else ""

    def hear_operator(self) -> None:
        self._reached = self._trial is not None

    async def look(self) -> None:
        """Bring all that is shown up to date."""
        with suppress(WifiError):
            await self._survey(await self._read_radio())

    async def scan(self) -> None:
        await self._scan(await self._idle_radio())

    async def join(self, name: str, key: str) -> None:
        """Returns at once, and `attempt` tells the rest. With no key, a known network's own is used."""
        await self._survey(await self._idle_radio())
        self._need_idle()  # Another request may have come meanwhile.
        known = None if key else next(iter(self._known_as(name)), None)
        self._wanted = known or (network_to_join(name, key, self.in_range), key)
        self.attempt = Attempt(name, "trying")

    async def forget(self, name: str) -> None:
        radio = await self._idle_radio()
        await self._survey(radio)
        if not (known := self._known_as(name)):
            raise InputError(f"The box knows no network called {quoted(name)}.")
        if radio.link is Link.JOINED and radio.profile in known and not radio.wired:
            raise InputError(
                f"The box is on {quoted(name)}, and you would lose it. Join another network first."
            )
        for profile in known:
            await self._manager.forget(profile)
        await self._survey(radio)

    async def run(self) -> None:
        while True:
            try:
                await self._tend()
            except WifiError as error:
                self.problem = str(error)
                if self.radio:  # To have no Wi-Fi at all is no fault.
                    self._log(self.problem)
            except Exception:
                self.problem = FAULT
                self._log(FAULT, traceback=True)
            if not self.radio:
                pause = NO_WIFI_POLL_SECONDS
            else:
                online = self.radio.wired or self.link is Link.JOINED
                pause = ONLINE_POLL_SECONDS if online else OFFLINE_POLL_SECONDS
            until = self._clock() + pause
            while self._clock() < until and not (self._wanted or self._reached):
                await self._sleep(REPLY_SECONDS)

    async def _tend(self) -> None:
        if self._trial and (self._reached or self._clock() >= self._trial.until):
            await self._end_trial(self._trial)
        if self._wanted and self.attempt:
            await self._obey(self._wanted, self.attempt.name)
        radio = await self._read_radio()
        on_hotspot = radio.link is Link.HOTSPOT
        if on_hotspot and self._watch.packets is None:
            await self._survey(radio)
        packets = self._manager.packets_heard(radio) if on_hotspot else 0
        facts = policy.Facts(radio.link, radio.wired, any(each.automatic for each in self.known), packets)
        needs = self._needs()
        if needs.forced == self._last_forced:  # Once only, or it would leave the next network too.
            needs = needs._replace(forced=0.0)
        self._last_forced = needs.forced or self._last_forced
        self._watch, move = policy.decide(self._watch, facts, needs, self._clock())
        if move is policy.Move.OPEN:
            await self._scan(radio)  # The last chance to see what the owner could join.
            radio = await self._read_radio()
            if (needs.forced or radio.link is not Link.JOINED) and not self._wanted:
                await self._open_hotspot(radio)
        elif move is policy.Move.CLOSE:
            await self._leave_hotspot(radio)

    async def _obey(self, wanted: Profile | tuple[Network, str], name: str) -> None:
        why = FAULT
        try:
            await self._sleep(REPLY_SECONDS)
            before = await self._read_radio()
            try:
                why = await self._join(before, wanted)
            except WifiError as error:
                why = str(error)
            if why:
                await self._go_back(before)
            await self.look()
        finally:
            self._wanted, self._watch = None, policy.Watch(self._clock())
            self.attempt = Attempt(name, "failed" if why else "joined", why if self.radio else self.problem)
        self._log(f"could not join {quoted(name)}. {why}" if why else f"joined {quoted(name)}")

    async def _join(self, radio: Radio, wanted: Profile | tuple[Network, str]) -> str:
        """Gives the reason if it fails. What was known of that network is replaced only if it works."""
        if isinstance(wanted, Profile):
            ssid, has_key = wanted.ssid, True
            got = await self._follow(radio, await self._manager.try_known(radio, wanted))
        else:
            network, key = wanted
            ssid, has_key = network.ssid, bool(key)
            profile, attempt = await self._manager.try_new(radio, profiles.for_joining(network, key))
            if (got := await self._follow(radio, attempt)) is Progress.DONE:
                new = Profile(profile, ssid, automatic=True)
                if self._needs().no_reset:
                    self._trial = _Trial(new, radio, self._clock() + TRIAL_SECONDS)
                else:
                    await self._keep(new)
        if got is Progress.DONE:
            return ""
        if got is Progress.LET_IN:
            return "The network let the box in, but gave it no address."
        if ssid not in [each.ssid for each in await self._manager.in_range(radio)]:
            return "It was not found. Check the name and key. A Zero 2 W sees only 2.4 GHz networks."
        return "The key is probably wrong." if has_key else "It would not let the box in."

    async def _keep(self, new: Profile) -> None:
        await self._manager.keep(new.path)
        for older in await self._manager.known():
            if older.ssid == new.ssid and older.path != new.path:
                await self._manager.forget(older)

    async def _end_trial(self, trial: _Trial) -> None:
        reached, self._reached, self._trial = self._reached, False, None
        if (radio := await self._read_radio()).profile != trial.profile:
            return  # The connection has ended, and taken the profile with it.
        if reached:
            await self._keep(trial.profile)
        else:
            self.attempt = Attempt(name := name_of(trial.profile.ssid), "failed", UNREACHED)
            self._log(f"left {quoted(name)}. {UNREACHED}")
            await self._manager.stop(radio.active)
            await self._go_back(trial.before)
        await self.look()

    async def _go_back(self, before: Radio) -> None:
        """If that fails too, the hotspot opens as it does whenever there is no network."""
        radio = await self._read_radio()
        if before.link is Link.HOTSPOT and radio.link is not Link.HOTSPOT:
            await self._open_hotspot(radio)
        elif before.profile and radio.profile != before.profile:
            await self._follow(radio, await self._manager.try_known(radio, before.profile))
        elif radio.link is Link.JOINING:  # NetworkManager is going back by itself.
            await self._follow(radio, radio.active)

    async def _open_hotspot(self, radio: Radio) -> None:
        _, attempt = await self._manager.try_new(radio, profiles.for_hotspot(self.hotspot))
        if await self._follow(radio, attempt) is not Progress.DONE:
            raise WifiError(NO_HOTSPOT)
        await self._read_radio()
        self._log(f"the hotspot {self.hotspot.name} is open")

    async def _leave_hotspot(self, radio: Radio) -> None:
        await self._manager.stop(radio.active)
        await self._sleep(REPLY_SECONDS)
        await self._scan(await self._read_radio())
        # NetworkManager gives up on a network that has failed, as it may while its router starts.
        found = [each for seen in self.in_range for each in self.known if each.ssid == seen.ssid]
        for profile in found:
            if profile.automatic and (await self._read_radio()).link is Link.NONE:
                with suppress(RefusedError):
                    await self._follow(radio, await self._manager.try_known(radio, profile))

    async def _follow(self, radio: Radio, attempt: str) -> Progress:
        """Gives how far it got."""
        furthest, until = Progress.KNOCKING, self._clock() + JOIN_SECONDS
        while self._clock() < until:
            match await self._manager.progress(radio, attempt):
                case Progress.DONE:
                    return Progress.DONE
                case Progress.FAILED:
                    return furthest
                case Progress.LET_IN:
                    furthest = Progress.LET_IN
            await self._sleep(STEP_SECONDS)
        await self._manager.stop(attempt)
        return furthest

    async def _scan(self, radio: Radio) -> None:
        if radio.link is not Link.HOTSPOT:
            last, until = await self._manager.last_scan(radio), self._clock() + SCAN_SECONDS
            await self._manager.start_scan(radio)
            while self._clock() < until and await self._manager.last_scan(radio) == last:
                await self._sleep(STEP_SECONDS)
            radio = await self._read_radio()
        await self._survey(radio)

    async def _survey(self, radio: Radio) -> None:
        self.known = await self._manager.known()
        if radio.link is not Link.HOTSPOT:
            self.in_range = await self._manager.in_range(radio)

    async def _idle_radio(self) -> Radio:
        self._need_idle()
        return await self._read_radio()

    def _need_idle(self) -> None:
        if self._wanted:
            raise WifiError("The box is changing networks. Try again in a minute.")

    async def _read_radio(self) -> Radio:
        try:
            radio = await self._manager.radio()
        except WifiError as error:
            self.radio, self.problem, self._watch = None, str(error), policy.Watch(self._clock())
            raise
        if not self.radio or radio.link in (Link.JOINED, Link.HOTSPOT):
            self.problem = ""
        self.radio = radio
        return radio

    def _known_as(self, name: str) -> list[Profile]:
        return [each for each in self.known if name_of(each.ssid) == name]

    def _log(self, news: str, traceback: bool = False) -> None:
        """Only changes, since a box with no router may close and open its hotspot all day."""
        if news != self._logged:
            self._logged = news
            log.warning("Wi-Fi: %s", news, exc_info=traceback)
