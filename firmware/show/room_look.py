"""What a room shows in place of our own words and pictures."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class RoomLook:
    """Whatever is empty is ours. A picture is an undamaged PNG file of the screen's size."""

    title: str = ""
    idle_words: str = ""
    win_words: str = ""
    loss_words: str = ""
    titles_on_pictures: bool = True
    idle_picture: bytes = field(default=b"", repr=False)
    win_picture: bytes = field(default=b"", repr=False)
    loss_picture: bytes = field(default=b"", repr=False)


STANDARD_LOOK = RoomLook()
