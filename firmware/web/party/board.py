"""The party as anyone may see it. It holds no puzzle until the turn is over, and never a phone's id.

Nor does it hold the house's number, from which anyone could print the cards.
"""

from dataclasses import asdict
from typing import Any

from firmware.game.state import Game, Phase
from firmware.party.holders import can_take_box
from firmware.party.manual_split import in_hand
from firmware.party.ranking import scored_for, standings, winners
from firmware.party.state import Guest, Party, PartyPhase, PropState, Result, Team
from firmware.party.turns import finished_early, previous, up_next
from firmware.puzzles import PUZZLES
from firmware.web.manual.contents import jobs_of, parts_of
from rules.language import word


def board(party: Party, state: PropState) -> dict[str, Any]:
    games, table = dict(state.team_games()), standings(party)
    playing = [
        team for team in party.teams if team.id in party.called and party.stage is not PartyPhase.PODIUM
    ]
    # Unlike `call`, this does not start again with the next party.
    number = state.game.deal.number + (party.stage is PartyPhase.DEALING)
    turns = [{"game": number} | _turn(party, team, games.get(team.id)) for team in playing]
    revealed = [team for team in playing if team.id in games and party.stage is PartyPhase.REVEAL]
    reveals = [_reveal(party, team, games[team.id]) for team in revealed]
    return {
        "id": party.id,
        "stage": party.stage,
        "call": party.call,
        "plan": party.plan.model_dump(mode="json", exclude={"house_rules"}),
        "round": party.round + 1,
        "levels": party.levels,
        "level": party.level,
        "has_cards": party.level.is_short,
        "has_own_house": party.game_settings.has_own_house,
        "teams": [_team(party, team) for team in party.teams],
        "phones": sum(party.is_present(guest.player) for guest in party.guests.values()),
        "standings": [asdict(standing) for standing in table],
        "winners": winners(table),
        "finished_early": finished_early(party),
        "turns_played": len(party.results + party.forfeits),
        "coming": [index_of(party, team) for team in up_next(party)],
        "previous": [index_of(party, result.team) for result in previous(party)],
        "turns": turns,
        "turn": next(iter(turns), None),
        "reveals": reveals,
        "reveal": next(iter(reveals), None),
    }


def as_on_the_board(game: Game) -> dict[str, Any]:
    """All that the board shows of a game, until it is over."""
    return {
        "paused": game.phase is Phase.PAUSED,
        "disabled": not game.enabled,
        "strikes": game.strikes,
        "solved": [name for name in game.puzzles if name in game.solved],
    }


def place_of(guest: Guest, party: Party) -> dict[str, Any]:
    """What one guest has to do now. For that guest's eyes only."""
    team, player = guest
    playing = team.id in party.called and party.stage is not PartyPhase.PODIUM
    has_box = party.box_for(player.token) is not None
    return {
        "team": index_of(party, team.id),
        "name": player.name,
        "role": "waiting" if not playing else "holder" if player.name == team.holder else "reader",
        "box": f"/box/start#{player.token}" if has_box else None,
        "can_take_box": can_take_box(party, guest),
    }


def index_of(party: Party, team: int) -> int:
    return [each.id for each in party.teams].index(team)


def _team(party: Party, team: Team) -> dict[str, Any]:
    return {
        "id": team.id,
        "name": team.name,
        "on_phone": team.on_phone,
        "players": [
            {
                "name": player.name,
                "phone": party.is_present(player),
                "away": player.phone in party.away,
                "listed": player.listed,
            }
            for player in team.players
        ],
        "results": [_result(result, team) for result in scored_for(party, team)],
    }


def _result(result: Result, team: Team) -> dict[str, Any]:
    borrowed = result.team != team.id
    return {
        "outcome": result.outcome,
        "seconds": result.seconds,
        "strikes": result.strikes,
        "holder": result.holder if result.played and not borrowed else "",
        "assisted": result.assisted and not borrowed,
        "late": borrowed,
    }


def _turn(party: Party, team: Team, game: Game | None) -> dict[str, Any]:
    result = party.result_of(team.id)
    return {
        "round": party.round + 1,
        "team": index_of(party, team.id),
        "on_phone": team.id != party.on_box if game or not result else team.on_phone,
        "holder": team.holder or "",
        "readers": party.readers(team),
        "parts": _parts(party, team) if party.plan.split else [],
        "strike_limit": party.game_settings.strikes,
        "result": result and _result(result, team),
        **(
            as_on_the_board(game)
            if game
            else {"paused": False, "disabled": False, "strikes": 0, "solved": []}
        ),
    }


def _parts(party: Party, team: Team) -> list[dict[str, Any]]:
    """A party that was stored by an earlier version shares out the manual's chapters, and not its jobs."""
    puzzles, level, shares = party.plan.puzzles, party.level, in_hand(party, team)
    titles = {part.id: part.title for part in parts_of(puzzles, level)}
    titles |= {job.id: job.title for job in jobs_of(puzzles, level)}
    return [
        {
            "id": id,
            "title": titles[id],
            "readers": [name for name, share in shares.items() if id in share],
        }
        for id in party.parts[party.level]
    ]


def _reveal(party: Party, team: Team, game: Game) -> dict[str, Any]:
    """A finished turn's worked solution, and where the team went wrong."""
    result = party.result_of(team.id)
    steps = (step for puzzle in game.puzzles.values() for step in puzzle.steps(game.settings.difficulty))
    return {
        "team": index_of(party, team.id),
        "result": result and _result(result, team),
        **dict.fromkeys(PUZZLES),
        **{name: PUZZLES[name].pages.reveal(puzzle, game) for name, puzzle in game.puzzles.items()},
        "steps": [step.to_json() | {"shown": word(step.value)} for step in steps],
    }
