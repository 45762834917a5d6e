"""The line that a party puts on a box's idle screen."""

from firmware.party.state import PropState
from rules.language import tr


def notice(state: PropState, phone_team: int | None, now: float) -> str:
    """For that team's phone or, with None, for the real box."""
    party = state.party
    id = party.on_box if party and phone_team is None else phone_team
    if not party or id is None or id not in dict(state.team_games()):
        return ""
    if seconds := party.countdown(now):
        # Translators: on the box's screen. It counts down the seconds to a race.
        return tr("Starting in {seconds}", seconds=seconds)
    team = party.team(id)
    name = _isolated(team.name)
    if holder := team.holder:
        # Translators: on the box's screen, with long names, so keep it short.
        return tr("{team}: {holder} holds the box", team=name, holder=_isolated(holder))
    return tr("{team}: your turn", team=name)


def _isolated(name: str) -> str:
    """So that a name that is written from right to left cannot reorder its sentence."""
    return f"\u2068{name}\u2069"
