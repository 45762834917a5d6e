"""Every sound, synthesized from sine waves and noise, and when each is played."""

from collections.abc import Iterable, Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from firmware.game.cues import Cue, CueKind
from firmware.shared_types import SAMPLE_RATE
from firmware.show.scene import Flash, NoFlash
from firmware.show.view import Looks, View
from rules import Direction

Wave = NDArray[np.float32]
Timbre = tuple[tuple[float, float], ...]
"""Partials: each a multiple of the pitch, and its strength."""

JINGLE_SECONDS = 0.7
STATIC_SECONDS = 2
FADE_SECONDS = 0.006
LOOP = "static"

BELL: Timbre = ((1, 1), (2, 0.35), (3, 0.14), (4.2, 0.06))
FLUTE: Timbre = ((1, 1), (2, 0.2), (3, 0.08))
HORN: Timbre = ((1, 1), (2, 0.6), (3, 0.42), (4, 0.22), (5, 0.1))
REED: Timbre = ((1, 1), (3, 0.7), (5, 0.45), (7, 0.25))

# Pitches are MIDI note numbers: 60 is middle C. All is in C major, so sounds that overlap agree.
CHIME_PITCHES = dict(zip(Direction, (72, 74, 76, 77, 79, 81, 83, 84), strict=True))

CUE_SOUNDS = {
    CueKind.STARTED: "start",
    CueKind.RESUMED: "start",
    CueKind.LISTENING: "jingle",
    CueKind.ANSWERED: "answer",
    CueKind.STRIKE: "strike",
    CueKind.SOLVED: "solved",
    CueKind.LESSON_PASSED: "solved",
    CueKind.HINT: "hint",
    CueKind.WON: "win",
    CueKind.LOST: "loss",
}


class Soundtrack:
    def __init__(self) -> None:
        self._flash: Flash | NoFlash = NoFlash.ABSENT

    def hear(self, view: View, cues: Sequence[Cue]) -> tuple[tuple[str, ...], str | None]:
        """The clips to start now, and the one that should be looping."""
        game = view.game
        if not game.enabled:
            return (), None
        names = _cue_sounds(cues) if cues else ()
        flash = view.flash
        if isinstance(flash, Flash) and flash != self._flash:
            names += (flash.tone,)
        self._flash = flash
        hissing = game.listening and view.now - game.listening.since_at >= JINGLE_SECONDS
        return names, LOOP if hissing else None


def _cue_sounds(cues: Sequence[Cue]) -> tuple[str, ...]:
    names = [
        chime_name(cue.detail) if cue.kind is CueKind.TILTED else CUE_SOUNDS.get(cue.kind) for cue in cues
    ]
    # The fanfare stands in for the last puzzle's own flourish.
    drowned = "solved" if "win" in names else None
    return tuple(name for name in dict.fromkeys(names) if name and name != drowned)


def chime_name(direction: str) -> str:
    return f"tilt-{direction}"


def sound_clips(looks: Looks) -> dict[str, NDArray[np.int16]]:
    """Mono clips at `SAMPLE_RATE`, by name."""
    jingle = _tune(BELL, [(0, 72), (0.09, 76), (0.18, 79), (0.27, 76), (0.36, 84)], JINGLE_SECONDS - 0.36)
    fanfare = _tune(HORN, [(0, 67), (0.14, 67), (0.28, 67), (0.42, 72), (0.7, 67), (0.84, 72)], 0.26, decay=2)
    last_chord = _tune(HORN, [(0.98, 64), (0.98, 72), (0.98, 79)], 1.3, decay=3)
    waves_and_peaks = {
        "jingle": (jingle, 0.5),
        LOOP: (_static(), 0.1),
        "start": (_tune(HORN, [(0, 60), (0.13, 67), (0.26, 72), (0.26, 64)], 0.45), 0.5),
        "answer": (_tune(BELL, [(0, 67), (0.07, 72)], 0.22), 0.45),
        "strike": (_tune(REED, [(0, 52), (0, 53), (0.2, 46), (0.2, 47)], 0.36, decay=2), 0.6),
        "solved": (_tune(BELL, [(0.15, 79), (0.26, 84), (0.37, 88), (0.48, 91), (0.48, 84)], 0.7), 0.5),
        "hint": (_tune(BELL, [(0, 88), (0.22, 84)], 0.8), 0.5),
        "win": (_together([fanfare, last_chord]), 0.6),
        "loss": (_tune(HORN, [(0, 63), (0.4, 62), (0.8, 61), (1.2, 60), (1.2, 48)], 0.8), 0.55),
        **{chime_name(way): (_note(BELL, pitch, 0.4, 5), 0.4) for way, pitch in CHIME_PITCHES.items()},
        **{
            name: (_note(FLUTE, pitch, 0.4, 2), 0.2)
            for look in looks.values()
            for name, pitch in look.tones.items()
        },
    }
    return {
        name: (wave * (peak * np.iinfo(np.int16).max / np.abs(wave).max())).astype(np.int16)
        for name, (wave, peak) in waves_and_peaks.items()
    }


def _note(timbre: Timbre, pitch: int, seconds: float, decay: float) -> Wave:
    time = np.arange(round(seconds * SAMPLE_RATE), dtype=np.float32) / SAMPLE_RATE
    phase = 2 * np.pi * 440 * 2 ** ((pitch - 69) / 12) * time
    wave = sum(strength * np.sin(multiple * phase) for multiple, strength in timbre)
    # It rises from silence and returns to it, or the speaker would click.
    edges = np.minimum(1, np.minimum(time / FADE_SECONDS, time[::-1] / (seconds / 4)))
    return np.asarray(wave * edges * np.exp(-decay * time / seconds), dtype=np.float32)


def _tune(timbre: Timbre, notes: Iterable[tuple[float, int]], seconds: float, decay: float = 4) -> Wave:
    """Notes of one length, each given as its start and its pitch."""
    return _together(
        [np.pad(_note(timbre, pitch, seconds, decay), (round(at * SAMPLE_RATE), 0)) for at, pitch in notes]
    )


def _together(waves: list[Wave]) -> Wave:
    total = np.zeros(max(map(len, waves)), dtype=np.float32)
    for wave in waves:
        total[: len(wave)] += wave
    return total


def _static() -> Wave:
    """Soft hiss. It is built from its spectrum, so its end runs into its start with no seam."""
    hertz = np.fft.rfftfreq(STATIC_SECONDS * SAMPLE_RATE, 1 / SAMPLE_RATE)
    loudness = hertz / (hertz + 300) / (1 + (hertz / 1800) ** 2)
    turns = np.frombuffer(Random(0).randbytes(len(hertz)), np.uint8) / 256
    hiss = np.fft.irfft(loudness * np.exp(2j * np.pi * turns))
    return np.roll(hiss, -int(np.abs(hiss).argmin())).astype(np.float32)
