"""What the console shows of a game. The answer is not in it: the console asks for that by itself."""

from typing import Any

from firmware.game.commands import GAME_COMMANDS, AddTime, Command, Solve
from firmware.game.hints import next_hint
from firmware.game.report import puzzle_object, report
from firmware.puzzles import PUZZLES
from firmware.show.view import View
from firmware.web.live.stale_commands import game_id
from firmware.web.route_context import Controls
from rules.language import tr, tr_in

CHECKED_BY = {"screen": "eye", "lights": "eye", "sound": "ear", "buttons": "hand", "lock": "hand"}
"""These parts cannot answer: the box gets no error from one that is unplugged."""


def console_state(prop: Controls) -> dict[str, Any]:
    view, has_lock = prop.view, prop.settings.has_lock
    game = view.game
    hint = next_hint(game) if game.in_play else None
    progress = (PUZZLES[name].pages.console(puzzle, game) for name, puzzle in game.puzzles.items())
    return report(game, view.now, view.health) | {
        "cures": {part: health.cure for part, health in view.health.items() if has_lock or part != "lock"},
        "problems": {part: tr(health.problem) for part, health in view.health.items() if not health.ok},
        "checked_by": CHECKED_BY,
        "lock": _lock(view) if has_lock else None,
        "game": game_id(game),
        "deal": f"{hash(str(puzzle_object(game))):x}",
        "team": game.deal.team,
        "speed": game.clock.speed,
        "hint_showing": game.hint_text,
        "next_hint": hint and game.puzzles[hint.puzzle].hint_text(hint.id, game.settings),
        **{key: value for each in progress for key, value in each.items()},
        "ready_check": _ready_check(view, has_lock),
    }


def allowed_buttons(prop: Controls) -> list[str]:
    """Those that would do something now, by the names that the page knows them by."""
    plain = (kind for kind in GAME_COMMANDS if not any(it.is_required() for it in kind.model_fields.values()))
    buttons: dict[str, Command] = {
        **{kind.name: kind.model_validate({}) for kind in plain},
        **{f"solve {name}": Solve(puzzle=name) for name in PUZZLES},
        "add_time": AddTime(seconds=60),
        "minute_off": AddTime(seconds=-60),
    }
    return [button for button, command in buttons.items() if prop.would_act(command)]


def _lock(view: View) -> str:
    if not view.health["lock"].ok:
        return "unknown"
    return "released" if view.game.released else "locked"


def _ready_check(view: View, has_lock: bool) -> list[dict[str, object]]:
    game, health = view.game, view.health
    ailing = [tr(state.problem) for part, state in health.items() if part not in ("buttons", "lock")]
    held = [tr("{button} is held down", button=button.upper()) for button in sorted(game.fingers.held)]
    checks = [
        _check(tr("No fault reported"), *ailing),
        _check(tr("No button stuck"), tr(health["buttons"].problem), *held),
        _check(tr("Screen and lights"), by=CHECKED_BY["screen"]),
        _check(tr("Sound"), by=CHECKED_BY["sound"]),
    ]
    if has_lock:
        released = tr("the lock has been released: reset the box") * game.released
        checks.append(
            _check(
                tr_in("part of the box", "Lock"), tr(health["lock"].problem), released, by=CHECKED_BY["lock"]
            )
        )
    return checks


def _check(name: str, *problems: str, by: str | None = None) -> dict[str, object]:
    return {"name": name, "problems": [*filter(None, problems)], "by": by}
