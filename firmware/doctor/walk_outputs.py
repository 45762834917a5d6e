"""The test card, where the screens' gallery and tests look for it."""

from firmware.show.screens.checking import screen_card

__all__ = ["screen_card"]
