"""Each sound as the box plays it, for a browser."""

from functools import cache

from firmware.room.files import RoomFiles
from firmware.room.slots import LOOKS, Slot
from firmware.room.wav import wav_of
from firmware.show.sounds import sound_clips


def wav_in_force(slot: Slot, files: RoomFiles | None) -> bytes:
    return (files.read(slot) if files else b"") or _ours()[slot.name]


@cache
def _ours() -> dict[str, bytes]:
    return {name: wav_of(samples.tobytes()) for name, samples in sound_clips(LOOKS).items()}
