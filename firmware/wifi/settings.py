"""The `[wifi]` settings."""

from pydantic import Field

from firmware.validation import StrictModel


class WifiSettings(StrictModel):
    hotspot: bool = Field(
        True,
        description="With no network for a minute, and no game in play, open a hotspot of its own. "
        "If false, it opens only when you hold the hidden reset and press SELECT.",
    )
