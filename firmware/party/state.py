"""Everything that there is to know about a party. A field is saved unless it is marked `NOT_SAVED`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from hashlib import sha256
from math import ceil
from typing import Annotated, NamedTuple

from firmware.game.clock import NOT_SAVED
from firmware.game.commands import NotNowError
from firmware.game.settings import GameSettings
from firmware.game.state import Game
from firmware.party.names import likeness
from firmware.party.plan import Terms
from rules import Difficulty
from rules.language import tr

COUNTDOWN_SECONDS = 5
Shares = Mapping[str, tuple[str, ...]]
"""Each reader's name, and the parts of the manual that they have."""


class PartyPhase(StrEnum):
    DEALING = "dealing"
    READY = "ready"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    REVEAL = "reveal"
    PODIUM = "podium"


class Outcome(StrEnum):
    WON = "won"
    OUT_OF_TIME = "out_of_time"
    STRUCK_OUT = "struck_out"
    SKIPPED = "skipped"


@dataclass(frozen=True)
class Result:
    """A finished turn, with the time and strikes that it adds to the team's score."""

    team: int
    round: int
    outcome: Outcome
    seconds: int
    strikes: int
    holder: str = ""
    assisted: bool = False

    @property
    def played(self) -> bool:
        return self.outcome is not Outcome.SKIPPED


@dataclass(frozen=True)
class Player:
    name: str
    phone: str = ""
    """A random id that only their phone knows."""
    listed: bool = True
    """The host entered them, so they stay on the team without a phone."""

    @property
    def token(self) -> str:
        """Opens the box while they hold it. It travels in links, so it must not give the phone's id away."""
        return sha256(f"box {self.phone}".encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Team:
    id: int
    """It stays the same whatever happens to the names and the order."""
    name: str
    players: tuple[Player, ...] = ()
    on_phone: bool = False
    first_round: int = 0
    holder: str | None = None
    """For the turn in hand, or the next. None until one is picked; empty for someone who is on no list."""
    shares: Shares = field(default_factory=dict)
    shared_by_host: bool = False

    def player(self, name: str) -> Player | None:
        return next((each for each in self.players if likeness(each.name) == likeness(name)), None)


class Guest(NamedTuple):
    """A player who has joined with a phone."""

    team: Team
    player: Player


@dataclass(frozen=True)
class Party:
    plan: Terms
    teams: tuple[Team, ...]
    levels: tuple[Difficulty, ...]
    """One for each round. They are kept, since adding rounds must not change those already dealt."""
    parts: Mapping[Difficulty, tuple[str, ...]]
    """The parts that the manual splits into, for this party's puzzles."""
    id: str = ""
    """Tells phones that this is a new party. It is public, so it owes nothing to the seed."""
    teams_made: int = 0
    stage: PartyPhase = PartyPhase.DEALING
    call: int = 0
    """Goes up whenever teams are called to play, so that a command cannot hit the wrong turn."""
    round: int = 0
    called: tuple[int, ...] = ()
    """The teams whose turn it is: one or, in a race, all."""
    on_box: int | None = None
    """The one among them that has the real box."""
    results: tuple[Result, ...] = ()
    forfeits: tuple[Result, ...] = ()
    """For those whom finishing early left without a turn in the last round. Carrying on takes them back."""
    round_steps: Mapping[int, int] = field(default_factory=dict)
    """How many steps each round's worked solutions have."""
    seen: tuple[str, ...] = ()
    """The answers and edgework dealt so far, the oldest first."""
    away: Annotated[frozenset[str], NOT_SAVED] = frozenset()
    """The phones that have not been heard from lately."""
    starts_at: Annotated[float, NOT_SAVED] = 0.0

    @property
    def level(self) -> Difficulty:
        return self.levels[self.round]

    @property
    def game_settings(self) -> GameSettings:
        """Built afresh, so that nothing set for the escape room reaches a party."""
        return GameSettings(
            minutes=self.plan.minutes,
            difficulty=self.level,
            puzzles=self.plan.puzzles,
            house_rules=self.plan.house_rules,
            start="operator" if self.plan.race else "select",
        )

    @property
    def before_start(self) -> bool:
        return self.stage in (PartyPhase.DEALING, PartyPhase.READY)

    @property
    def unfinished(self) -> tuple[int, ...]:
        """The teams whose turn is open."""
        if self.stage is PartyPhase.PODIUM:
            return ()
        return tuple(team for team in self.called if not self.result_of(team))

    @property
    def next_round(self) -> int | None:
        """The first round that still owes a team a turn."""
        return next((round for round in range(self.round, len(self.levels)) if self.waiting(round)), None)

    def waiting(self, round: int) -> tuple[int, ...]:
        """The teams that have yet to play that round, in order."""
        done = {result.team for result in self.results if result.round == round}
        return tuple(team.id for team in self.teams if team.first_round <= round and team.id not in done)

    def result_of(self, team: int) -> Result | None:
        """In this round."""
        return next((each for each in self.results if (each.team, each.round) == (team, self.round)), None)

    def countdown(self, now: float) -> int | None:
        """A page's `now` may be from just before the start was pressed."""
        seconds = min(max(1, ceil(self.starts_at - now)), COUNTDOWN_SECONDS)
        return seconds if self.stage is PartyPhase.COUNTDOWN else None

    def team(self, id: int) -> Team:
        for team in self.teams:
            if team.id == id:
                return team
        raise NotNowError(tr("That team is not in the party. It may have just been removed."))

    def with_team(self, team: Team) -> "Party":
        return replace(self, teams=tuple(team if each.id == team.id else each for each in self.teams))

    def is_present(self, player: Player) -> bool:
        return bool(player.phone) and player.phone not in self.away

    def readers(self, team: Team) -> tuple[str, ...]:
        """Those whose phones are there, and who do not hold the box."""
        return tuple(each.name for each in team.players if self.is_present(each) and each.name != team.holder)

    @cached_property
    def guests(self) -> Mapping[str, Guest]:
        """By their phones' ids."""
        return {each.phone: Guest(team, each) for team in self.teams for each in team.players if each.phone}

    def guest(self, phone: str) -> Guest | None:
        return self.guests.get(phone)

    def player_for(self, token: str) -> Guest | None:
        return self._by_token.get(token)

    def box_for(self, token: str) -> int | None:
        """The team whose phone box this token may see and work now."""
        guest = self.player_for(token)
        if guest and guest.player.name == guest.team.holder and guest.team.id in self.on_phones:
            return guest.team.id
        return None

    @cached_property
    def on_phones(self) -> tuple[int, ...]:
        """The teams that have a game on a phone. One that was skipped has none."""
        if self.stage in (PartyPhase.DEALING, PartyPhase.PODIUM):
            return ()
        skipped = {each.team for each in self.results if each.round == self.round and not each.played}
        return tuple(team for team in self.called if team != self.on_box and team not in skipped)

    @cached_property
    def _by_token(self) -> Mapping[str, Guest]:
        return {guest.player.token: guest for guest in self.guests.values()}


class PropState(NamedTuple):
    """A party, if there is one, and every game at the same instant."""

    party: Party | None
    game: Game
    """The real box's."""
    phone_games: Mapping[int, Game] = {}
    """By team."""

    def team_games(self) -> Iterator[tuple[int, Game]]:
        """Each game that has been dealt for the turn in hand, with its team."""
        if (party := self.party) and party.stage not in (PartyPhase.DEALING, PartyPhase.PODIUM):
            if party.on_box is not None:
                yield party.on_box, self.game
            yield from self.phone_games.items()

    @property
    def any_in_play(self) -> bool:
        """On the box, or on a phone."""
        return self.game.in_play or any(game.in_play for _, game in self.team_games())

    @property
    def settings_in_play(self) -> GameSettings:
        """A party's, even when it leaves the real box to the room."""
        party = self.party
        return party.game_settings if party and party.stage is not PartyPhase.PODIUM else self.game.settings

    def with_game(self, team: int, game: Game) -> "PropState":
        if team in self.phone_games:
            return self._replace(phone_games={**self.phone_games, team: game})
        return self._replace(game=game)
