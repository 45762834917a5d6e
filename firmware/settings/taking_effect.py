"""When a changed setting takes effect."""

from pydantic import BaseModel

from firmware.settings.model import Settings

AT_ONCE = ("sound.volume", "lights.brightness", "tilt.sensitivity")
WHOLE_TABLES = ("game", "puzzle", "look")
"""The first two are read as the next game is dealt."""


def without_a_restart(running: Settings, saved: Settings) -> Settings:
    """As much of `saved` as a running box can take up."""
    tables = {name: getattr(saved, name) for name in WHOLE_TABLES}
    for table, key in (name.split(".") for name in AT_ONCE):
        value = getattr(getattr(saved, table), key)
        tables[table] = tables.get(table, getattr(running, table)).model_copy(update={key: value})
    return running.model_copy(update=tables)


def differences(old: Settings, new: Settings) -> list[str]:
    """Each as a name such as "game.minutes", or "webhooks" for any change to those."""
    found = []
    for name, table in old:
        other = getattr(new, name)
        if isinstance(table, BaseModel):
            fields = type(table).model_fields
            changed = (key for key, value in table if value != getattr(other, key))
            found += [f"{name}.{fields[key].alias or key}" for key in changed]
        elif table != other:
            found.append(name)
    return found
