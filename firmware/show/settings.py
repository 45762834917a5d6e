"""The `[look]` settings. They are shown as typed, whatever the box's language."""

from pydantic import ConfigDict, Field, field_validator

from firmware.game.text import one_line
from firmware.validation import StrictModel

LONGEST_TITLE = 24
LONGEST_IDLE_WORDS = 40


class LookSettings(StrictModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    title: str = Field(
        "", max_length=LONGEST_TITLE, description="The idle screen's title, in place of TILTYARD."
    )
    idle_words: str = Field(
        "",
        max_length=LONGEST_IDLE_WORDS,
        title="Words while idle",
        description="In place of the line that says how the game begins.",
    )
    win_words: str = Field(
        "", max_length=LONGEST_TITLE, title="Words for a win", description="In place of VICTORY!"
    )
    loss_words: str = Field(
        "", max_length=LONGEST_TITLE, title="Words for a loss", description="In place of DEFEAT."
    )
    titles_on_pictures: bool = Field(
        True,
        title="Write titles over my pictures",
        description="Turn it off if your own pictures have their titles in them.",
    )

    _tidy = field_validator("title", "idle_words", "win_words", "loss_words")(one_line)
