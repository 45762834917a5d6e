"""From an owner's sound to a clip as loud as ours. It runs in the converter's process."""

from typing import IO

import numpy as np
from numpy.typing import NDArray

from firmware.room.limits import RefusedError
from firmware.room.sound_length import DAMAGED, seconds_in, with_length_stated
from firmware.room.wav import wav_of
from firmware.shared_types import SAMPLE_RATE

Wave = NDArray[np.float64]

SILENCE_SECONDS = 5
"""A file may be so much too long, if that is silence at its ends."""
HIGHEST_PEAK = 0.7
FAINTEST_PEAK = 0.002
FADE, SEAM, MOMENT = (round(seconds * SAMPLE_RATE) for seconds in (0.004, 0.05, 0.2))


def clip_from(file: IO[bytes], longest: int, level: float, *, loops: bool) -> bytes:
    """A WAV file, of up to `longest` seconds."""
    too_long = RefusedError(f"That sound is longer than the {longest} s that this one may last. Shorten it.")
    if seconds_in(file.read(), longest + SILENCE_SECONDS) > longest + SILENCE_SECONDS:
        raise too_long
    if len(samples := _decoded(with_length_stated(file))) > (longest + SILENCE_SECONDS + 1) * SAMPLE_RATE:
        raise too_long
    if len(samples) < 2 * FADE:
        raise RefusedError("That sound is too short to hear.")
    wave = (samples - samples.mean()) / 32768
    if (peak := np.abs(wave).max()) < FAINTEST_PEAK:
        raise RefusedError("That sound is silent.")
    # A pause within a loop is part of its rhythm.
    heard = np.flatnonzero(np.abs(wave) > peak / 200)
    wave = wave if loops else wave[max(0, heard[0] - FADE) : heard[-1] + FADE]
    if len(wave) > longest * SAMPLE_RATE + MOMENT:
        raise too_long
    wave = _seamless(wave) if loops else _faded(wave)
    gain = min(level / loudness(wave), HIGHEST_PEAK / peak)
    return wav_of((wave * gain * 32767).astype("<i2").tobytes())


def loudness(wave: Wave) -> float:
    """The root mean square of its loudest moment."""
    energy = np.cumsum(np.pad(wave, (MOMENT, 0)) ** 2)
    return float(np.sqrt((energy[MOMENT:] - energy[:-MOMENT]).max() / MOMENT))


def _decoded(file: IO[bytes]) -> NDArray[np.int16]:
    import pygame  # The service imports this module too, and a simulator has no other use for pygame.

    pygame.mixer.init(SAMPLE_RATE, -16, 1, allowedchanges=0)
    try:
        return np.frombuffer(pygame.mixer.Sound(file=file).get_raw(), np.int16)
    except pygame.error as error:
        raise MemoryError if "memory" in str(error) else RefusedError(DAMAGED) from None


def _faded(wave: Wave) -> Wave:
    """It rises from silence and returns to it, or the speaker would click."""
    steps = np.arange(len(wave))
    return np.asarray(wave * np.minimum(1, np.minimum(steps, steps[::-1]) / FADE))


def _seamless(wave: Wave) -> Wave:
    """Its end is blended into its start."""
    seam = min(SEAM, len(wave) // 2)
    rising = np.linspace(0, 1, seam)
    return np.concatenate([wave[:seam] * rising + wave[-seam:] * (1 - rising), wave[seam:-seam]])
