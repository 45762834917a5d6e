"""A clip as a WAV file. It ends with a checksum, in a chunk that players skip."""

import struct
import zlib

from firmware.shared_types import SAMPLE_RATE

_HEAD = struct.Struct("<4sI8sIHHIIHH4sI")
_TAIL = struct.Struct("<4sII")


def wav_of(samples: bytes) -> bytes:
    """They are mono, of 16 bits, at `SAMPLE_RATE`."""
    size = _HEAD.size - 8 + len(samples) + _TAIL.size
    form = 16, 1, 1, SAMPLE_RATE, 2 * SAMPLE_RATE, 2, 16
    head = _HEAD.pack(b"RIFF", size, b"WAVEfmt ", *form, b"data", len(samples))
    return head + samples + _TAIL.pack(b"crc ", 4, zlib.crc32(samples))


def samples_in(wav: bytes) -> bytes:
    """Nothing, unless `wav_of` made it and it is undamaged."""
    samples = wav[_HEAD.size : -_TAIL.size]
    return samples if len(samples) % 2 == 0 and wav_of(samples) == wav else b""
