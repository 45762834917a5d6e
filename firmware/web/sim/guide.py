"""What the page shows beside the box. The box itself is never drawn from the game."""

from datetime import date

from firmware.campaign import daily
from firmware.campaign.codes import code_of
from firmware.campaign.missions import MISSIONS, Mission
from firmware.campaign.progress import MEDAL_FOR, Medal, Progress, mission_of, seconds_of, shortfall
from firmware.game.settings import GameSettings
from firmware.game.state import Deal, Game, Phase
from firmware.web.sim.walkthrough import walkthroughs
from rules.language import tr

Json = dict[str, object]


def beside_the_box(game: Game, progress: Progress, today: date) -> Json:
    return {
        "campaign": campaign_report(progress, today),
        "guide": _guide(game, progress, today),
        "hints": None if _hints_cost_a_medal(game, progress) else walkthroughs(game),
    }


def campaign_report(progress: Progress, today: date) -> Json:
    upcoming = progress.next_mission()
    return {
        "missions": [_described(mission, progress) for mission in MISSIONS],
        "next": upcoming and upcoming.id,
        "daily": _described(daily.mission_on(today), progress)
        | {
            "date": today.isoformat(),
            "tried": daily.code_on(today) in progress.first_tries,
            "streak": daily.streak(progress.best, today),
        },
    }


def _described(mission: Mission, progress: Progress) -> Json:
    best = progress.best.get(mission.id)
    return mission._asdict() | {
        "title": tr(mission.title),
        "idea": tr(mission.idea),
        "number": MISSIONS.index(mission) + 1 if mission in MISSIONS else None,
        "done": progress.has_done(mission),
        "practiced": mission.id in progress.practiced,
        "medal": best and best.medal,
        "best_seconds": best and best.seconds,
    }


def _guide(game: Game, progress: Progress, today: date) -> Json:
    settings, mission = game.settings, mission_of(game.deal)
    return {
        "team": game.deal.team,
        "phase": game.phase,
        "level": settings.difficulty,
        "cards": settings.difficulty.is_short,
        "house_rules": settings.house_rules,
        "puzzles": settings.puzzles,
        "lesson": game.lesson is not None,
        "select_starts": settings.start == "select",
        "unsolved": game.unsolved,
        "hint": game.hint_text,
        "deal": [game.deal.number, *(id for puzzle in game.puzzles.values() for id in puzzle.hints())],
        "code": code_of(game.deal),
        "seconds": seconds_of(game) if game.over else None,
        "mission": mission and _described(mission, progress) | _standing(game, mission, progress),
        "todays_daily": mission == daily.mission_on(today),
        "newcomer": progress == Progress() and _is_the_default(game.deal),
    }


def _is_the_default(deal: Deal) -> bool:
    """In whatever language."""
    return set(deal.chosen) <= {"language"} and deal.settings == GameSettings(language=deal.settings.language)


def _standing(game: Game, mission: Mission, progress: Progress) -> Json:
    reason, upcoming = shortfall(game, mission, progress), progress.next_mission(after=mission)
    return {
        "shortfall": reason,
        "earned": MEDAL_FOR.get(reason) if game.phase is Phase.WON else None,
        "next": upcoming and upcoming.id,
    }


def _hints_cost_a_medal(game: Game, progress: Progress) -> bool:
    """Then no page is sent the working until the box has saved that it was asked for."""
    if not (game.in_play and (mission := mission_of(game.deal))):
        return False
    return MEDAL_FOR.get(shortfall(game, mission, progress)) in (Medal.GOLD, Medal.SILVER)
