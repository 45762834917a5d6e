"""Views of every kind, built by hand, for the tests and the gallery."""

from dataclasses import replace

from firmware.game.clock import Clock
from firmware.game.state import EnteredTilt, Hints, Lesson, Listening, Phase
from firmware.shared_types import Health
from firmware.show.view import Lean, Reach, View
from rules import Action, Direction, Puzzle, deal, parse_castles, parse_edgework, parse_flashes
from tests.support.puzzles import LOOKS, dealer_for

NOW = 1000.0
PUZZLE = Puzzle(
    parse_flashes("RWYBPR"),
    parse_edgework("3B 2H // CAR *FRK // [Parallel, Serial] // IS5OE0"),
    parse_castles(["red,skull,chevron,12", "yellow,swords,stripes,5", "blue,flames,cross,20"]),
)
HOTSPOT = {"url": "http://10.42.0.1:8080", "network": "Tiltyard-4827", "key": "d8qb7kq3xph6"}
FULL_PLATE = "[DVI, PS2, RJ, RCA] "
CROWDED = "20B 10H // *SND CLR *CAR IND *FRQ SIG NSA *MSA TRN BOB *FRK // " + FULL_PLATE * 4 + "[] // AB3DE4"
LONGEST_HINT = ("Which color flashes twice? Write down where, then follow the table one row at a time. " * 3)[
    :200
]


def ready(puzzle=PUZZLE, **settings):
    view = View(dealer_for(puzzle, **settings).first(), NOW, {}, LOOKS)
    return alliances(view, castles_stay=False) if "alliances" in view.game.puzzles else view


def running(puzzle=PUZZLE, played=1.1, **settings):
    view = ready(puzzle, **settings)
    clock = Clock(view.game.clock.left, started_at=NOW - played)
    return game(view, phase=Phase.RUNNING, phase_at=NOW - played, clock=clock)


def game(view, **changes):
    return replace(view, game=replace(view.game, **changes))


def alliances(view, **changes):
    return replace(view, game=view.game.with_puzzle(replace(view.game.puzzles["alliances"], **changes)))


def pointmore(view, **changes):
    return replace(view, game=view.game.with_puzzle(replace(view.game.puzzles["pointmore"], **changes)))


def later(view, seconds):
    return replace(view, now=view.now + seconds)


def entering(view, phase, **changes):
    return game(view, phase=phase, phase_at=view.now, clock=view.game.clock.stopped(view.now), **changes)


def listening(view, right=0.0, up=0.0):
    return replace(game(view, listening=Listening(view.now)), lean=Lean(right, up, 15))


def tilted(view, *directions):
    view = pointmore(view, entered=view.game.puzzles["pointmore"].entered + directions)
    return game(view, last_tilt=EnteredTilt(directions[-1], view.now))


def struck(view, strikes=1, lockout=3):
    until = view.game.clock.played_at(view.now) + lockout
    return game(view, strikes=strikes, struck_at=view.now, locked_until_played=until)


def hinting(view, text):
    return game(view, hints=Hints(showing=text))


def faulty(view, **problems):
    return replace(view, health={part: Health(problem) for part, problem in problems.items()})


def with_edgework(text):
    return replace(PUZZLE, edgework=parse_edgework(text))


def lesson(learned=0, last=None):
    return game(ready(), lesson=Lesson(NOW, learned, last))


def reaching(view, **reach):
    return replace(game(view, reach_until=NOW + 90), reach=Reach(**reach))


def every_screen():
    both = running()
    hard = running(deal(5), difficulty="hard", minutes=600, strikes=99)
    two_answers = {"answers": (Action.ATTACK, Action.PASS, None), "current": 2}
    return {
        "ready": ready(),
        "ready-address": replace(ready(), notice="http://192.168.100.123:8080/console"),
        "ready-operator": replace(ready(start="operator"), notice="Ольга holds the box for Ιππότες ♥"),
        "both": both,
        "two-settled": alliances(running(deal(2), played=1.6), **two_answers),
        "penciled": alliances(running(deal(3), judge_together=True, puzzles="alliances"), **two_answers),
        "easy": alliances(
            running(deal(4), difficulty="easy"), answers=(Action.DEFEND, None, None), current=1
        ),
        "hard": game(hard, strikes=11, clock=replace(hard.game.clock, speed=3.75)),
        "starter": running(deal(11, difficulty="starter"), difficulty="starter"),
        "family": alliances(running(deal(12, difficulty="family"), difficulty="family"), **two_answers),
        "family-strike": struck(running(deal(13, difficulty="family"), difficulty="family")),
        "strike": struck(running(deal(6), played=1150)),
        "no-limits": struck(running(deal(7), minutes=0, strikes=0, played=200), 7, 192),
        "five-plates": running(with_edgework(FULL_PLATE * 5 + "// WW8WW8")),
        "crowded-edgework": running(with_edgework(CROWDED)),
        "pointmore-solved": game(running(deal(8)), solved=("pointmore",)),
        "pointmore-only": running(puzzles="pointmore", played=4),
        "alliances-solved": game(running(played=1.6), solved=("alliances",)),
        "listening": listening(both),
        "listening-tilted": listening(tilted(both, *map(Direction.numbered, (0, 3, 6, 1))), 14, 12),
        "center-lost": game(running(deal(9)), center_lost=True),
        "sensor-fault": faulty(running(deal(10)), imu="tilt sensor not found"),
        "sound-fault": later(faulty(ready(), sound="no sound card"), 4),
        "hint": hinting(both, "Which color flashes twice?"),
        "hint-longest": hinting(both, LONGEST_HINT),
        "hint-one-word": hinting(ready(), "W" * 200),
        "hint-cyrillic": hinting(both, "Какой цвет мигает дважды? Ποιο χρώμα; Ünïcödé"),
        "paused": entering(both, Phase.PAUSED),
        "won": entering(running(played=754), Phase.WON),
        "won-code": replace(entering(running(played=754, win_message="1054"), Phase.WON), select_deals=False),
        "won-message": entering(running(win_message=LONGEST_HINT[:80]), Phase.WON),
        "won-code-hint": hinting(entering(running(win_message="1054"), Phase.WON), "Try the chest"),
        "won-message-hint": hinting(
            entering(running(win_message=LONGEST_HINT[:80]), Phase.WON), LONGEST_HINT
        ),
        "lost-time": entering(running(played=1200), Phase.LOST),
        "lost-strikes": entering(both, Phase.LOST, strikes=3),
        "lesson-start": lesson(),
        "lesson-first": listening(lesson()),
        "lesson-right": listening(lesson(5, Direction.UP_RIGHT), 3, 2),
        "lesson-wrong": listening(lesson(7, Direction.DOWN_RIGHT), 20, -20),
        "lesson-done": listening(lesson(8, Direction.UP_LEFT)),
        "reach-hotspot": reaching(ready(), **HOTSPOT),
        "reach-network": reaching(both, url="http://192.168.100.123:8080", network="W" * 32),
        "reach-cable": reaching(ready(), url="http://192.168.1.7:8080"),
        "reach-nothing": reaching(
            ready(), why_not="It has no network yet. Its own hotspot will open in a moment."
        ),
        "disabled": game(both, enabled=False),
    }
