"""Carrying out the operator's commands."""

from dataclasses import replace

from firmware.game import commands, hints, lesson, phases
from firmware.game.commands import LONGEST_GAME_SECONDS, Command, NotNowError
from firmware.game.dealer import Dealer
from firmware.game.puzzle import in_table_order
from firmware.game.state import Deal, Game, Phase
from rules.language import marked, tr

_UNFINISHED = (Phase.READY, Phase.RUNNING, Phase.PAUSED)
_HELP = (commands.SeeWorking, commands.Pause, commands.Disable, commands.AddTime, commands.RemoveStrike)
_STANDING = {
    # Translators: this and the others that begin "the game is" are the {why} of "Cannot start: {why}".
    Phase.READY: marked("the game is ready."),
    Phase.RUNNING: marked("the game is running."),
    Phase.PAUSED: marked("the game is paused."),
    Phase.WON: marked("the game is won."),
    Phase.LOST: marked("the game is lost."),
}
_NEEDED: dict[tuple[Phase, ...], str] = {
    # Translators: "it" is the game, here and in the others that begin "It must be".
    (Phase.READY,): marked("It must be ready."),
    (Phase.RUNNING,): marked("It must be running."),
    (Phase.PAUSED,): marked("It must be paused."),
    (Phase.RUNNING, Phase.PAUSED): marked("It must be running or paused."),
}


def obey(game: Game, command: Command, now: float, dealer: Dealer) -> Game:
    after = _carry_out(game, command, now, dealer)
    helps = isinstance(command, _HELP) and game.in_play and not game.helped
    return replace(after, helped=True) if helps else after


def _carry_out(game: Game, command: Command, now: float, dealer: Dealer) -> Game:
    if isinstance(command, commands.Solve | commands.Hint) and command.puzzle is not None:
        in_table_order([command.puzzle], game.deal.puzzle_types)
    match command:
        case commands.Start():
            # Translators: in each "Cannot …: {why}", {why} is whole sentences: "the game is paused. …"
            _need(game, marked("Cannot start: {why}"), Phase.READY, enabled=True)
            return phases.enter(game, Phase.RUNNING, now)
        case commands.Pause():
            _need(game, marked("Cannot pause: {why}"), Phase.RUNNING)
            return phases.enter(game, Phase.PAUSED, now)
        case commands.Resume():
            _need(game, marked("Cannot resume: {why}"), Phase.PAUSED)
            return phases.enter(game, Phase.RUNNING, now)
        case commands.Reset():
            return phases.reset(game, _deal(game.deal, command, dealer), now)
        case commands.Solve(puzzle=puzzle):
            return _solve(game, puzzle, now)
        case commands.AddTime(seconds=seconds):
            return _add_time(game, seconds, now)
        case commands.Hint(text=str(text)):
            _need(game, marked("Cannot show a hint: {why}"), *Phase, enabled=True)
            return hints.show_typed(game, text, now)
        case commands.Hint(puzzle=puzzle):
            _need(game, marked("Cannot give the next hint: {why}"), Phase.RUNNING, Phase.PAUSED, enabled=True)
            return hints.show_next(game, puzzle and _unsolved(game, puzzle), now)
        case commands.ClearHint():
            return hints.clear(game)
        case commands.Enable():
            return phases.set_enabled(game, True, now)
        case commands.Disable():
            return phases.set_enabled(game, False, now)
        case commands.RemoveStrike():
            return _remove_strike(game, now)
        case commands.ReleaseLock():
            return phases.release(game, now)
        case commands.TiltLesson():
            _need(game, marked("Cannot begin the tilt lesson: {why}"), Phase.READY, enabled=True)
            return lesson.begin(game, now)
        case commands.SetLanguage(language=code):
            return game.with_language(code or dealer.settings.language, chosen=code is not None)
        case commands.SeeWorking():
            _need(game, marked("Cannot show the working: {why}"), Phase.RUNNING, Phase.PAUSED)
            return game
    raise TypeError(f"{command.name} is not a command for the game")


def _deal(previous: Deal, command: commands.Reset, dealer: Dealer) -> Game:
    match command:
        case commands.PlayAgain():
            return dealer.again(previous)
        case commands.PlayChallenge(challenge=challenge):
            return dealer.challenge(previous, challenge, **command.changes)
    return dealer.after(previous, **command.changes)


def _need(game: Game, refusal: str, *allowed: Phase, enabled: bool = False) -> None:
    if game.phase not in allowed:
        cure = tr("Reset the box first.") if game.over else tr(_NEEDED[allowed])
        why = f"{tr(_STANDING[game.phase])} {cure}"
        raise NotNowError(tr(refusal, why=why))
    if enabled and not game.enabled:
        # Translators: the {why} of "Cannot start: {why}".
        raise NotNowError(tr(refusal, why=tr("the box is disabled. Enable it first.")))


def _unsolved(game: Game, puzzle: str) -> str:
    if puzzle not in game.settings.puzzles:
        raise NotNowError(tr("{puzzle} is left out of this game.", puzzle=puzzle.capitalize()))
    if puzzle not in game.unsolved:
        raise NotNowError(tr("{puzzle} is solved already.", puzzle=puzzle.capitalize()))
    return puzzle


def _solve(game: Game, puzzle: str | None, now: float) -> Game:
    _need(game, marked("Cannot solve: {why}"), *_UNFINISHED)
    for name in [_unsolved(game, puzzle)] if puzzle else game.unsolved:
        game = phases.solve(replace(game, assisted=True), name, now)
    # A dark box would hide the win message, which may be the code that the players need next.
    return phases.set_enabled(game, True, now) if game.over else game


def _add_time(game: Game, seconds: float, now: float) -> Game:
    _need(game, marked("Cannot change the time: {why}"), *_UNFINISHED)
    if (left := game.clock.left_at(now)) is None:
        raise NotNowError(tr("Cannot change the time: this game has no clock."))
    if game.phase is Phase.READY and left + seconds <= 0:
        raise NotNowError(tr("Cannot take all of the time before the game starts. Take less."))
    return replace(game, clock=game.clock.showing(min(max(left + seconds, 0), LONGEST_GAME_SECONDS), now))


def _remove_strike(game: Game, now: float) -> Game:
    _need(game, marked("Cannot remove a strike: {why}"), Phase.RUNNING, Phase.PAUSED)
    if not game.strikes:
        raise NotNowError(tr("There is no strike to remove."))
    return phases.with_strikes(replace(game, locked_until_played=0), game.strikes - 1, now)
