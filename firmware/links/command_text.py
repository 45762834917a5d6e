"""Reading the commands that room software sends."""

from collections.abc import Mapping

from firmware.game.commands import AddTime, Command, Hint, Reset, SetLanguage, Solve, parse_command
from rules import InputError
from rules.errors import quoted
from rules.json_text import parse_json

LARGEST_COMMAND = 4 * 1024
_AFTER_COLON = {
    AddTime.name: "seconds",
    Hint.name: "text",
    Reset.name: "difficulty",
    Solve.name: "puzzle",
    SetLanguage.name: "language",
}


def read_text(payload: bytes) -> str:
    if len(payload) > LARGEST_COMMAND:
        raise InputError(f"The message is larger than {LARGEST_COMMAND // 1024} KB. Send less.")
    try:
        return payload.decode("utf-8-sig").strip()
    except UnicodeDecodeError:
        raise InputError("The message is not UTF-8 text. Send a word, such as start.") from None


def json_or_word(text: str) -> Command:
    """Read `{"command": "start"}`, or `start` with or without quotes."""
    message = parse_json(text) if text.startswith(("{", "[", '"')) else text
    return parse_command({"command": message} if isinstance(message, str) else message)


def colon_command(text: str) -> Command:
    """Read `game:start` or `game:add_time:60`. The `game:` may be left out."""
    noun, _, rest = text.partition(":")
    name, _, detail = (rest if noun.strip().lower() == "game" else text).partition(":")
    name = name.strip().lower()
    if detail and name in _AFTER_COLON:
        return spelled_command(name, {_AFTER_COLON[name]: detail})
    command = spelled_command(name, {})
    if detail:
        raise InputError(f"{name} takes nothing after it. Leave out {quoted(':' + detail)}.")
    return command


def spelled_command(name: str, details: Mapping[str, str]) -> Command:
    """A command whose details all came as text, as in a URL."""
    return parse_command({**details, "command": name})
