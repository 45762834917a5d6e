"""Each picture and sound that an owner can replace."""

from typing import Literal, NamedTuple

from firmware.puzzles import PUZZLES
from firmware.show.sounds import LOOP, chime_name
from rules import Direction

LOOKS = {name: kind.look for name, kind in PUZZLES.items()}


class Slot(NamedTuple):
    kind: Literal["picture", "sound"]
    name: str
    label: str
    group: str = ""
    seconds: int = 0
    """The longest that a sound may be."""

    @property
    def file_name(self) -> str:
        return f"{self.kind}-{self.name}.{'png' if self.kind == 'picture' else 'wav'}"

    @property
    def loops(self) -> bool:
        return self.name == LOOP


PICTURES = (
    Slot("picture", "idle", "Idle"),
    Slot("picture", "win", "Win"),
    Slot("picture", "loss", "Loss"),
)
SOUNDS = (
    Slot("sound", "start", "The game starts", seconds=10),
    Slot("sound", "win", "The game is won", seconds=30),
    Slot("sound", "loss", "The game is lost", seconds=30),
    Slot("sound", "solved", "A puzzle is solved", seconds=10),
    Slot("sound", "strike", "A strike", seconds=10),
    Slot("sound", "hint", "A hint arrives", seconds=10),
    Slot("sound", "answer", "An answer is taken", seconds=3),
    Slot("sound", "jingle", "Tilting begins", seconds=3),
    Slot("sound", LOOP, "While tilting, in a loop", seconds=30),
    *(Slot("sound", chime_name(way), f"Tilt {way}", "The tilts’ chimes", 3) for way in Direction),
    *(
        Slot("sound", tone, tone.replace("-", " ").capitalize(), "The flashes’ tones", 1)
        for look in LOOKS.values()
        for tone in look.tones
    ),
)
SLOTS: dict[tuple[str, str], Slot] = {(slot.kind, slot.name): slot for slot in (*PICTURES, *SOUNDS)}
