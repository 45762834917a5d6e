"""Writes docs/settings.md from the settings' own descriptions: python -m tests.support.settings_page"""

import json

from firmware.settings.model import Settings
from firmware.validation import model_within
from tests.support.reference import ROOT

PAGE = ROOT / "docs" / "settings.md"
INTRODUCTION = """\
# Settings

The console's [Settings page](room.md#setting-up-your-room) has all of these. They are kept in
[a TOML file](saved-data.md#the-settings-file), in which every key is optional.
[room.example.toml](room.example.toml) is a family room, and
[room-expert.example.toml](room-expert.example.toml) one for the full manual.
`tiltyard check FILE` refuses an unknown key or a bad
value with its line and the cure, and warns of a setting that has no effect. Files may be UTF-8, UTF-16 or
Windows-1252, and fixed words may be in any letter case. Pins are GPIO (BCM) numbers.
[Room software](room-software.md) has recipes for `[mqtt]`, `[[webhooks]]` and the triggers.

<!-- Made by `python -m tests.support.settings_page` from the descriptions in the source. -->
"""


def settings_page():
    return "\n".join([INTRODUCTION, *_tables(Settings, "")])


def _tables(model, prefix):
    for name, field in model.model_fields.items():
        if table := model_within(field.annotation):
            heading = f"[[{prefix}{name}]]" if field.default == () else f"[{prefix}{name}]"
            yield from (
                f"## `{heading}`",
                "",
                field.description,
                "",
                "| Key | Default | Meaning |",
                "|---|---|---|",
            )
            yield from (
                _row(*entry) for entry in table.model_fields.items() if not model_within(entry[1].annotation)
            )
            yield ""
            yield from _tables(table, f"{prefix}{name}.")


def _row(name, field):
    unset = field.is_required() or field.default in (None, "") or name == "hints"
    default = "" if unset else f"`{json.dumps(field.default, default=str)}`"
    return f"| `{field.alias or name}` | {default} | {field.description} |"


if __name__ == "__main__":
    PAGE.write_text(settings_page(), encoding="utf-8")
