"""Changing some of a file's settings, and leaving all else in it as it was."""

import tomllib
from difflib import SequenceMatcher
from hashlib import sha256
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Array, Table

from firmware.devices.settings import Hardware
from firmware.links.settings import Webhook, webhook_tables
from firmware.settings.file import SettingsFile
from firmware.settings.model import Settings, checked, settings_in
from rules import InputError

Tables = dict[str, Any]
MASK = "**********"
"""In place of a secret, as pydantic writes it."""
_SECRETS = ("password", "trigger_secret")
_UNKNOWN = object()


def shown(settings: Settings) -> Tables:
    """Every setting as the file would have it, but for the secrets. Sent back, it changes nothing."""
    tables = settings.model_dump(mode="json")
    for name in Hardware.model_fields:
        tables[name] = {key: "none" if value is None else value for key, value in tables[name].items()}
    for table, hook in zip(tables["webhooks"], settings.webhooks, strict=True):
        table["url"] = _masked(hook.url.get_secret_value())
    return tables


def edited(file: SettingsFile, changes: Tables) -> tuple[SettingsFile, Settings]:
    """The file as it would be. None takes a key out, and a list is replaced whole."""
    tables = file.parse()
    try:
        before = shown(settings_in(file))
    except InputError:  # These changes may be what mends it.
        before = {name: dict.fromkeys(table, _UNKNOWN) for name, table in shown(Settings()).items()}
    wanted, hooks = merged(tables, changes, before), changes.get("webhooks")
    if hooks and hooks is wanted.get("webhooks"):
        wanted["webhooks"] = [_unmasked(hook, tables.get("webhooks", [])) for hook in webhook_tables(hooks)]
    settings = checked(wanted, file.path.parent)
    return rewritten(file, wanted), settings


def merged(tables: Tables, changes: Tables, in_effect: Tables | None = None) -> Tables:
    """What is in effect already is not spelled out."""
    result, known = dict(tables), in_effect or {}
    for typed, value in changes.items():
        key = next((each for each in result if each.lower() == typed.lower()), typed)
        if (value == MASK and key in _SECRETS) or (key in known and _same(value, known[key])):
            continue
        if value is None and isinstance(result.get(key), dict):
            value = dict.fromkeys(result[key])  # Its heading and its comments stay.
        if isinstance(value, dict) and isinstance(inner := result.get(key, {}), dict):
            its = known.get(key)
            table = merged(inner, value, its if isinstance(its, dict) else None)
            if table or key in result or (in_effect and key not in known):
                result[key] = table
        elif value is None and (key in known or key in result or not in_effect):
            result.pop(key, None)
        else:
            result[key] = value  # An unknown key stays, to be refused by name.
    return result


def rewritten(file: SettingsFile, wanted: Tables) -> SettingsFile:
    if wanted == (tables := file.parse()):
        return file
    try:
        document = tomlkit.parse(file.text.removesuffix("\n") + "\n" if file.text else "")
        _update(document, tables, wanted)
        content = document.as_string().replace("\n", "\r\n" if "\r\n" in file.as_saved else "\n").encode()
        faithful = tomllib.loads(content.decode()) == wanted
    except (TOMLKitError, ValueError, TypeError):
        faithful = False
    if not faithful:
        raise InputError(
            f"That cannot be written into {file.path}. Check the text for stray characters, "
            "and that the file has each table in one place, under its [heading]."
        )
    return SettingsFile(file.path, content)


def _update(place: Any, old: Tables, new: Tables) -> None:
    for key in old.keys() - new.keys():
        _remove(place, key)
    for key, value in new.items():
        if key in old and _same(value, old[key]):
            continue
        if isinstance(value, dict) and isinstance(old.get(key), dict):
            _update(place[key], old[key], value)
        elif isinstance(place.get(key), AoT) and value and isinstance(value, list):
            _update_webhooks(place[key], old[key], value)
        elif isinstance(place.get(key), Array) and isinstance(value, list) and "#" in place[key].as_string():
            _update_array(place[key], old[key], value)
        elif isinstance(value, dict) and isinstance(place, Table):
            place[key] = tomlkit.item(value).add(tomlkit.nl())
        else:
            place[key] = value


def _update_array(place: Array, old: list[object], new: list[object]) -> None:
    """Item by item, so that the comments between them stay."""
    steps = SequenceMatcher(None, [*map(repr, old)], [*map(repr, new)]).get_opcodes()
    for _, start, end, first, last in reversed([step for step in steps if step[0] != "equal"]):
        shared = min(end - start, last - first)
        for offset in range(shared):
            place[start + offset] = new[first + offset]
        for index in reversed(range(start + shared, end)):
            del place[index]
        for offset in range(shared, last - first):
            place.insert(start + offset, new[first + offset])


def _update_webhooks(place: AoT, old: list[Tables], new: list[Tables]) -> None:
    """The one that has gone is taken out, so that the others keep their comments."""
    old, urls = list(old), [table.get("url") for table in new]
    for index in reversed(range(len(old))):
        if len(old) > len(new) and old[index].get("url") not in urls:
            del place[index], old[index]
    del place[len(new) :]
    for table, before, after in zip(place, old, new, strict=False):
        _update(table, before, after)
    for table in new[len(old) :]:
        place.append(tomlkit.item(table))


def _remove(place: Any, key: str) -> None:
    """A line that has a comment becomes one."""
    lines = place.value.body if isinstance(place, Table) else []
    found = [(index, item) for index, (name, item) in enumerate(lines) if name and name.key == key]
    del place[key]
    for index, item in found:
        if item.trivia.comment:
            lines[index] = None, tomlkit.comment(f"{key}: {item.trivia.comment.lstrip('# ')}")


def _same(one: object, other: object) -> bool:
    return one == other and isinstance(one, bool) == isinstance(other, bool)


def _masked(url: str) -> str:
    """Its tail tells which webhook it is, wherever in the list it comes back."""
    return MASK + sha256(url.strip().encode()).hexdigest()[:6]


def _unmasked(hook: Tables, in_the_file: object) -> Tables:
    """Nor does it spell out a default that the file left out."""
    old: Tables = {}
    if str(url := hook.get("url")).startswith(MASK):
        old = {_masked(str(each.get("url"))): each for each in webhook_tables(in_the_file)}.get(str(url), {})
        if not old:
            raise InputError("`webhooks`: One of them has changed meanwhile. Load the settings again.")
        hook = hook | {"url": old["url"]}
    defaults = {key: field.default for key, field in Webhook.model_fields.items() if key not in old}
    return {
        key: value for key, value in hook.items() if value is not None and not _same(value, defaults.get(key))
    }
