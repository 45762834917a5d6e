"""The box's language, for the game's thread, which may not wait for a catalog."""

from collections.abc import Callable
from functools import partial

from firmware.game.commands import Command, Reset, SetLanguage
from firmware.game.dealer import Dealer
from firmware.game.state import Deal
from firmware.languages import language, loaded_language, parse_language
from rules.language import Language


class BoxLanguage:
    def __init__(self, code: str, spawn: Callable[[Callable[[], None]], object]) -> None:
        """Before the loop starts. It reads the first catalog now, so that the first picture is in it."""
        self._asked, self._spoken, self._spawn = code, language(code), spawn

    def follow(self, code: str) -> Language:
        """That language or, for the moment that it takes to read, the last."""
        if code != self._asked:
            self._asked = code
            if not loaded_language(code):
                self._spawn(partial(_read, code))
        self._spoken = loaded_language(code) or self._spoken
        return self._spoken


def _read(code: str) -> None:
    language(code)


def is_behind_the_setting(deal: Deal, dealer: Dealer) -> bool:
    """A party's turns are not dealt from the settings, and no reset comes to bring them its language."""
    return (
        bool(deal.team) and not deal.has_own_language and deal.settings.language != dealer.settings.language
    )


def with_known_language(command: Command) -> Command:
    """Any language that it names is looked up, and refused if there is no such."""
    if isinstance(command, Reset | SetLanguage) and command.language is not None:
        return command.model_copy(update={"language": parse_language(command.language)})
    return command
