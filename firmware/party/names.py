"""The names of teams and players: any script, emoji or markup, kept as typed."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from rules import InputError
from rules.language import marked, tr

LONGEST_NAME = 24
_MOST_CODE_POINTS = 5 * LONGEST_NAME
_INVISIBLE = re.compile("[\u00ad\u115f\u1160\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\u2800\ufe0f\ufeff]")
_EMOJI_TAIL = re.compile(
    "\u200d[^\\w\\s]|[\U0001f3fb-\U0001f3ff]|(?<=[\U0001f1e6-\U0001f1ff])[\U0001f1e6-\U0001f1ff]"
)


class Refusals(NamedTuple):
    """What is said of a name that will not do, by whose it is."""

    blank: str
    too_long: str
    taken: str


NUMBERED_TEAM = Refusals(
    marked("Team {team} has no name. Type one."),
    marked("Team {team} has too long a name. Shorten it to {most} characters or fewer."),
    # Translators: another team has that name already. {team} is a number.
    marked("Team {team} is a second “{name}”. Choose a different name, or add an initial."),
)
NUMBERED_PLAYER = Refusals(
    marked("Player {player} of team {team} has no name. Type one."),
    marked("Player {player} of team {team} has too long a name. Shorten it to {most} characters or fewer."),
    # Translators: a teammate has that name already. {player} and {team} are numbers.
    marked(
        "Player {player} of team {team} is a second “{name}”. Choose a different name, or add an initial."
    ),
)
NEW_TEAM = Refusals(
    marked("The new team has no name. Type one."),
    marked("The new team has too long a name. Shorten it to {most} characters or fewer."),
    marked("The new team is a second “{name}”. Choose a different name, or add an initial."),
)
THIS_TEAM = Refusals(
    marked("This team has no name. Type one."),
    marked("This team has too long a name. Shorten it to {most} characters or fewer."),
    marked("This team is a second “{name}”. Choose a different name, or add an initial."),
)
THIS_PLAYER = Refusals(
    marked("This player has no name. Type one."),
    marked("This player has too long a name. Shorten it to {most} characters or fewer."),
    marked("This player is a second “{name}”. Choose a different name, or add an initial."),
)


def likeness(name: str) -> str:
    """Equal for names that differ only in case, width or characters that cannot be seen."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(_INVISIBLE.sub("", folded).split())


def check_name(name: str, refusals: Refusals, others: Iterable[str] = (), **numbers: int) -> None:
    if not _length(likeness(name)):
        raise InputError(tr(refusals.blank, **numbers))
    if _length(name) > LONGEST_NAME or len(name) > _MOST_CODE_POINTS:
        raise InputError(tr(refusals.too_long, most=LONGEST_NAME, **numbers))
    if likeness(name) in map(likeness, others):
        raise InputError(tr(refusals.taken, name=isolated(name), **numbers))


def isolated(name: str) -> str:
    """So that right-to-left text cannot reorder the sentence around it."""
    return f"\u2068{name}\u2069"


def _length(name: str) -> int:
    """As a person would count: accents add nothing, and a joined emoji is one."""
    return sum(
        unicodedata.category(character) not in ("Mn", "Me", "Cf") for character in _EMOJI_TAIL.sub("", name)
    )
