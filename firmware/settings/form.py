"""The settings as the fields of a form, made from their own models."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, get_args, get_origin

from pydantic import BaseModel, SecretStr
from pydantic.fields import FieldInfo

from firmware.game.settings import LONGEST_HINT, MOST_OWN_HINTS
from firmware.languages import language_names
from firmware.puzzles import PUZZLES
from firmware.settings.editing import shown
from firmware.settings.model import Settings
from firmware.settings.taking_effect import AT_ONCE, WHOLE_TABLES
from firmware.validation import model_within
from rules import LEVELS, Difficulty

SECTIONS = {
    "now": AT_ONCE,
    "game": (
        "game.difficulty",
        "game.language",
        "game.puzzles",
        "game.minutes",
        "game.strikes",
        "game.win_message",
    ),
    "puzzle": ("game.house_rules", "puzzle.", "game.judge_together"),
    "hints": ("game.hints.", "game.own_hints_only", "game.auto_hint_minutes"),
    "look": ("look.",),  # On a page of its own.
    "more": ("game.",),
    "network": ("wifi.", "web.host", "web.port", "web.https_port", "web.names"),
    "links": ("mqtt.", "web."),
    "webhooks": ("webhooks.",),
    "wiring": ("lock.", ""),
}
"""The page's sections. A field goes to the first that has the start of its name."""


class FormField(NamedTuple):
    name: str
    label: str
    help: str
    kind: str
    """One of tick, ticks, choice, slider, number, lines, secret and text."""
    choices: tuple[object, ...] = ()
    default: Any = None
    least: float = 0


def sections() -> dict[str, list[FormField]]:
    left, found = {field.name: field for field in _fields()}, {}
    for section, starts in SECTIONS.items():
        names = dict.fromkeys(name for start in starts for name in left if name.startswith(start))
        found[section] = [left.pop(name) for name in names]
    return found


def table_titles() -> dict[str, str]:
    return {name: _label(name, table) for name, table in Settings.model_fields.items()}


def labels() -> dict[str, str]:
    """What to call each setting away from its own section."""
    titles, found = table_titles(), {}
    for field in _fields():
        table = field.name.partition(".")[0]
        plain = table in WHOLE_TABLES or field.name in AT_ONCE
        found[field.name] = field.label if plain else f"{field.label} ({titles[table]})"
    return found | {"webhooks": titles["webhooks"], "game.hints": "Your hints"}


def _fields() -> Iterator[FormField]:
    defaults = shown(Settings())
    for table, about in Settings.model_fields.items():
        model: type[BaseModel] = model_within(about.annotation) or BaseModel
        for attribute, field in model.model_fields.items():
            key = field.alias or attribute
            default = (
                defaults[table][key] if defaults[table] else None if field.is_required() else field.default
            )
            yield from _fields_for(f"{table}.{key}", _label(key, field), field, default)


def _fields_for(name: str, label: str, field: FieldInfo, default: object) -> Iterator[FormField]:
    if name == "game.hints":
        limits = f"One to a line, gentlest first: up to {MOST_OWN_HINTS}, of {LONGEST_HINT} characters each."
        for puzzle in PUZZLES:
            yield FormField(f"{name}.{puzzle}", f"Your hints for {puzzle.capitalize()}", limits, "lines")
        return
    kind, choices = _kind(name, field.annotation)
    least = next((limit.ge for limit in field.metadata if hasattr(limit, "ge")), 0)
    yield FormField(name, label, (field.description or "").replace("`", '"'), kind, choices, default, least)


def _kind(name: str, annotation: Any) -> tuple[str, tuple[object, ...]]:
    kinds = {*_within(annotation)}
    if name == "game.puzzles":
        return "ticks", tuple(PUZZLES)
    if name == "game.language":
        return "choice", tuple(language_names())
    if annotation is Difficulty:
        return "choice", tuple(map(str, LEVELS))
    if get_origin(annotation) is Literal:
        return "choice", get_args(annotation)
    if annotation is float and name in AT_ONCE:
        return "slider", ()
    if tuple in kinds and name != "puzzle.flashes":
        return "lines", ()
    by_type = {bool: "tick", SecretStr: "secret", int: "number", float: "number"}
    return next((kind for each, kind in by_type.items() if each in kinds), "text"), ()


def _within(annotation: Any) -> Iterator[object]:
    if origin := get_origin(annotation):
        yield origin
        for each in get_args(annotation):
            yield from _within(each)
    elif isinstance(annotation, type):
        yield annotation


def _label(key: str, field: FieldInfo) -> str:
    return field.title or key.replace("_", " ").capitalize()
