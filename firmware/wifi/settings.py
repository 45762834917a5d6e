"""The `[wifi]` settings."""

from pydantic import Field

from firmware.validation import StrictModel


class WifiSettings(StrictModel):
    hotspot: bool = Field(
        True,
        description="With no network for a minute, or for ten in mid-game, open a hotspot of its own. "
        "If false, it opens only when you press the hidden reset and, at once, SELECT. "
        "Two seconds of the reset alone resets the game.",
    )
