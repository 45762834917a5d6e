"""The `[wifi]` settings."""

from pydantic import Field

from firmware.validation import StrictModel


class WifiSettings(StrictModel):
    hotspot: bool = Field(True, description="With no known network for a minute, open a hotspot of its own.")
