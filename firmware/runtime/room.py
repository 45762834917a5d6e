"""Keeping the room's own words, pictures and sounds in force."""

import threading
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from firmware.room.files import RoomFiles
from firmware.room.slots import PICTURES, SOUNDS
from firmware.room.wav import samples_in
from firmware.runtime.prop import Prop
from firmware.settings.model import Settings
from firmware.show.room_look import STANDARD_LOOK, RoomLook


class Room:
    """Made before the first step. Its methods wait for the disk, so the game's thread calls none."""

    def __init__(self, state_dir: Path, prop: Prop) -> None:
        self.files, self._prop = RoomFiles(state_dir), prop
        self.look, self.sounds_edition = STANDARD_LOOK, self.files.sounds_edition()
        self._refreshing = threading.Lock()
        prop.outputs.own_clips = self._clips
        self.refresh()

    @property
    def settings(self) -> Settings:
        """The prop's. When they are replaced through here, the words follow."""
        return self._prop.settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        self._prop.settings = settings
        self.refresh()

    def refresh(self) -> None:
        with self._refreshing:
            parts = self.settings.look.model_dump()
            parts |= {f"{slot.name}_picture": self.files.read(slot) for slot in PICTURES}
            if (look := RoomLook(**parts)) != self.look:
                self.look = self._prop.room = look
            if (edition := self.files.sounds_edition()) != self.sounds_edition:
                self.sounds_edition = edition
                self._prop.outputs.load_sounds()

    def _clips(self) -> dict[str, NDArray[np.int16]]:
        stored = ((slot.name, self.files.read(slot)) for slot in SOUNDS)
        return {name: np.frombuffer(samples_in(wav), np.int16) for name, wav in stored if wav}
