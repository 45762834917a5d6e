"""Alliances' chapter of the manual."""

from collections.abc import Sequence
from functools import partial

from PIL import Image

import rules
from firmware.puzzles.alliances.art.banners import BANNER_RGB, banner_art
from firmware.puzzles.alliances.art.edgework import PORT_NAMES, indicator_words
from firmware.puzzles.alliances.art.emblems import emblem_art
from firmware.puzzles.alliances.art.patterns import pattern_art
from firmware.puzzles.alliances.art.ports import port_art
from firmware.puzzles.alliances.card import CARD
from firmware.puzzles.alliances.jobs import SERIAL_ROWS, jobs
from firmware.puzzles.alliances.play import Alliances
from firmware.puzzles.alliances.screen import Banners
from firmware.puzzles.chapter import (
    CHIP,
    Chapter,
    Grid,
    ManualPart,
    Notes,
    Numbered,
    Row,
    Tasks,
    Walk,
    chip,
    line,
    numbered,
)
from firmware.show.palette import MIST
from firmware.show.screens.layout import plaque_art
from rules import (
    Action,
    AlliancesSolution,
    Army,
    BannerColor,
    Difficulty,
    Emblem,
    Pattern,
    Port,
    Puzzle,
    Verdict,
    alliances,
)
from rules.alliances import PointRule, armies
from rules.alliances.castles import CASTLE_COUNT
from rules.alliances.steps import POINT_ROWS, STATS, Relation
from rules.language import marked, tr

TILE = 144
HIGHEST_LISTED_TOTAL = 30
# The example is chosen to use every row of the table, and all three buttons.
_EDGEWORK_SHOWN = rules.parse_edgework("1B 1H // *IND *TRN // [RJ-45] [PS/2] // X80ZI5")
_CASTLES_SHOWN = rules.parse_castles(["yellow,bones,none,16", "black,flames,cross,3", "red,none,vertical,7"])
_ARMIES = {"color": armies.COLOR_ARMIES, "emblem": armies.EMBLEM_ARMIES, "pattern": armies.PATTERN_ARMIES}
_CASTLES = range(1, CASTLE_COUNT + 1)
_KINDS = {"color": marked("Color"), "emblem": marked("Emblem"), "pattern": marked("Pattern")}
_CASTLE = marked("Castle {number}")
# Translators: a row of a table of rules.
_ROW = marked("Row {number}")
_by_castle = partial(numbered, "castle", marked("Castle"))
# Translators: the box's serial number.
_SERIAL = line("box", digits=False, serial=marked("Serial"))
_COUNTS = line(
    "box", holders=marked("Battery holders"), indicators=marked("Indicators"), ports=marked("Port types")
)
_VERDICT = Row(marked("Total"), "{}.total", digits=True), Row(marked("Ally or enemy"), "{}.side")


def _points_row(rule: PointRule) -> Row:
    return Row(Numbered(_ROW, rule.row), f"{{}}.row{rule.row}", digits=True)


def _enemy_grid(number: int) -> Grid:
    rows = (Row(_KINDS[of], f"castle{number}.{of}.{{}}") for of in _ARMIES)
    # Translators: a worksheet's row: the total without its minus sign. Such labels have two short lines.
    total = Row(marked("Total, no minus"), f"castle{number}.{{}}", digits=True)
    return Grid(Numbered(_CASTLE, number), {stat: stat for stat in STATS}, (*rows, total))


_PARTS = (
    ManualPart(
        "army",
        marked("Your army"),
        _SERIAL,
        line(
            "box",
            batteries=marked("Batteries"),
            # Translators: a worksheet's heading, for the number of lit indicators.
            lit=marked("Lit"),
            # Translators: a worksheet's heading, for the number of unlit indicators.
            unlit=marked("Unlit"),
            ports=marked("Port types"),
        ),
        line("you", mean=marked("Average digit"), DEF="DEF", STR="STR", SIZE="SIZE", score=marked("Score")),
        teaches={f"army.{stat}": stat for stat in STATS} | {"army.score": marked("score")},
    ),
    ManualPart(
        "allies",
        marked("Ally or enemy"),
        _SERIAL,
        _COUNTS,
        _by_castle(
            _CASTLES,
            *(Row(_KINDS[of], "{}." + of) for of in _ARMIES),
            # Translators: the area number on a banner, as of a district.
            Row(marked("Area"), "{}.area", digits=True),
            *map(_points_row, PointRule),
            *_VERDICT,
        ),
        teaches={f"castle.row{rule.row}": Numbered(marked("row {number}:"), rule.row) for rule in PointRule}
        | {
            "castle.total": marked("total"),
            "castle.side": "",
            # Translators: a label, which the castle's number follows.
            "allies.turncoat": marked("the enemy is castle"),
        },
    ),
    ManualPart(
        "enemies",
        marked("Enemy armies"),
        *map(_enemy_grid, _CASTLES),
        teaches={f"battle.{s}": s for s in STATS},
    ),
    ManualPart(
        "battle",
        marked("Battle and answer"),
        Grid(
            marked("Army"),
            {
                # Translators: a column's heading: your army.
                "you": marked("Yours"),
                **{f"castle{number}": Numbered(_CASTLE, number) for number in _CASTLES},
            },
            (
                *(Row(stat, "{}." + stat, digits=True) for stat in STATS),
                Row(marked("Score"), "{}.score", digits=True),
                Row(marked("Button"), "{}.button", skips="you"),
            ),
        ),
        teaches={"battle.score": marked("score"), "battle.button": ""},
    ),
)


def _job_sheets(tasks: Tasks) -> dict[str, Sequence[Grid]]:
    serial_rows = {f"row{rule.row}": Numbered(_ROW, rule.row) for rule in SERIAL_ROWS}
    side = _by_castle(
        tasks.get("side", ()),
        Row(marked("Color"), "{}.color"),
        Row(marked("Emblem"), "{}.emblem"),
        Row(marked("Neighbor’s emblem"), "{}.neighbor"),
        Row(marked("Area"), "{}.area", digits=True),
        *(_points_row(rule) for rule in PointRule if rule not in SERIAL_ROWS),
        Row(marked("Serial’s points"), "serial.points", digits=True),
        *_VERDICT,
    )
    battles = tasks.get("battle", ())
    scores = (
        Row(marked("Its score"), "{}.score", digits=True),
        Row(marked("Your score"), "you.score", digits=True),
    )
    outcome = _by_castle(battles, *scores, Row(marked("Button"), "{}.button"))
    return {
        "muster": _PARTS[0].worksheet,
        "serial": [_SERIAL, line("serial", True, **serial_rows, points=marked("Serial’s points"))],
        "side": [_COUNTS, side],
        "battle": [*map(_enemy_grid, battles)],
        "button": [outcome],
    }


def _notes(solution: AlliancesSolution) -> Notes:
    box, own = solution.edgework, solution.own_army
    notes: Notes = {"box": {"serial": box.serial, "batteries": box.batteries, "holders": box.holders}}
    notes["box"].update(lit=box.lit, unlit=box.unlit, indicators=len(box.indicators), ports=box.port_types)
    notes["you"] = _stats(own) | {"mean": solution.muster.mean_digit, "score": own.score}
    for number, verdict in enumerate(solution.verdicts, 1):
        castle, army = verdict.castle, verdict.army
        note = notes[f"castle{number}"] = {of: getattr(castle, of) for of in (*_KINDS, "area")}
        note.update({f"row{rule.row}": points for rule, points in verdict.rows})
        note.update(total=verdict.points, button=verdict.action.upper())
        note["side"] = Relation.ENEMY if army else Relation.ALLY
        if army:
            note.update(_stats(army), score=army.score)
            rows = armies.banner_rows(castle.color, castle.emblem, castle.pattern)
            notes |= {f"castle{number}.{of}": _stats(row) for of, row in zip(_ARMIES, rows, strict=True)}
    return notes


def _stats(army: Army) -> dict[str, object]:
    return dict(zip(STATS, army, strict=True))


def _walk(puzzle: Alliances, difficulty: Difficulty) -> Walk:
    """All that the banner marked NOW needs, and no more: an ally needs no battle."""
    verdict, number = puzzle.solution.verdicts[puzzle.current], puzzle.current + 1
    is_enemy = verdict.action is not Action.PASS
    is_turncoat = isinstance(verdict, Verdict) and verdict.turncoat
    sections = [("castle", number)]
    # On family, your strength depends on the other two banners.
    if is_turncoat or (is_enemy and difficulty is Difficulty.FAMILY):
        sections += [("castle", other) for other in _CASTLES if other != number]
    if is_turncoat:
        sections.append(("allies", 0))
    if is_enemy:
        sections += [("army", 0), ("battle", number)]
    steps = puzzle.steps(difficulty)
    working = [step for section in sections for step in steps if step.section_id == section]
    reason = working.pop().reason if is_enemy else tr("It is an ally, and an ally takes PASS.")
    question = tr("What do you press for castle {number}, the banner marked NOW?", number=number)
    return Walk(working, question, verdict.action.upper(), reason)


def _color_art(typed: str) -> Image.Image:
    color = BannerColor.parse(typed)
    return chip(plaque_art((CHIP, CHIP), BANNER_RGB[color], MIST), color.letter, BANNER_RGB[color])


CHAPTER = Chapter(
    parts=_PARTS,
    example=Puzzle(edgework=_EDGEWORK_SHOWN, castles=_CASTLES_SHOWN),
    facts={
        "alliances": alliances,
        "enemy_totals": tuple(filter(alliances.is_enemy, range(HIGHEST_LISTED_TOTAL + 1))),
        "point_rows": POINT_ROWS,
        "serial_rows": SERIAL_ROWS,
        "stats": STATS,
        "army_tables": _ARMIES,
        "army_headings": _KINDS,
        "actions": tuple(Action),
        "ports": Port,
        "port_names": PORT_NAMES,
        "indicator_words": indicator_words,
    },
    notes=_notes,
    walk=_walk,
    pictures={
        "color": _color_art,
        "emblem": lambda name: emblem_art(Emblem.parse(name), TILE, for_print=True),
        "pattern": lambda name: pattern_art(Pattern.parse(name), TILE),
        "port": lambda name: port_art(Port.parse(name), 2 * TILE),
        "banner": lambda name: banner_art(rules.parse_castle(name, needs_area=False), (200, 244)),
        "tall-banner": lambda name: banner_art(rules.parse_castle(name, needs_area=False), (208, 300)),
    },
    screens={"banners": Banners(_CASTLES_SHOWN, _EDGEWORK_SHOWN)},
    card=CARD,
    jobs=jobs,
    job_sheets=_job_sheets,
)
