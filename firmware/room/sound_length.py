"""How long a sound file is, without decoding it: pygame can only decode the whole, however long that is."""

import re
import struct
from io import BytesIO
from typing import IO

from firmware.room.limits import RefusedError

_MP3_FRAME = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x10-\xef].", re.DOTALL)
_MPEG_1_KILOBITS = (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320)
_MPEG_2_KILOBITS = (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160)
_LENGTH_UNKNOWN = 0x7FFF0000
"""A recorder that cannot go back to a WAV's header writes this there, or more."""
DAMAGED = "That sound is damaged or cut short. Save it again, and send that."


def seconds_in(content: bytes, enough: float) -> float:
    """It may stop counting once there are more than `enough`."""
    try:
        if content.startswith(b"RIFF") and content.startswith(b"WAVE", 8):
            return _wav_seconds(content)
        if content.startswith(b"OggS"):
            return _ogg_seconds(content)
        if content.startswith(b"ID3") or _MP3_FRAME.match(content):
            return _mp3_seconds(content, enough)
    except (struct.error, LookupError, ZeroDivisionError):
        raise RefusedError(DAMAGED) from None
    if content.startswith(b"ftyp", 4):
        raise RefusedError("That is an M4A file or a video, which the box cannot read. Save it as an MP3.")
    raise RefusedError("That is not an MP3, OGG or WAV sound. Save it as one of those.")


def with_length_stated(file: IO[bytes]) -> IO[bytes]:
    """For one that `seconds_in` has passed. pygame would make room for all that a WAV's header claims."""
    file.seek(0)
    if (content := file.read()).startswith(b"RIFF"):
        at, stated, present, _ = _wav_data(content)
        if stated > present:
            (file := BytesIO(content)).seek(at + 4)
            file.write(struct.pack("<I", present))
    file.seek(0)
    return file


def _wav_seconds(content: bytes) -> float:
    _, stated, present, bytes_a_second = _wav_data(content)
    if present < stated < _LENGTH_UNKNOWN:
        raise RefusedError(DAMAGED)
    return min(stated, present) / bytes_a_second


def _wav_data(content: bytes) -> tuple[int, int, int, int]:
    """Where its chunk of sound starts, how many bytes that states and has, and how many make a second."""
    at, bytes_a_second = 12, 0
    while (chunk := struct.unpack_from("<4sI", content, at))[0] != b"data":
        if chunk[0] == b"fmt ":
            (bytes_a_second,) = struct.unpack_from("<I", content, at + 16)
        at += 8 + chunk[1] + chunk[1] % 2
    return at, chunk[1], len(content) - at - 8, bytes_a_second


def _ogg_seconds(content: bytes) -> float:
    first = 27 + content[26]
    if content.startswith(b"\x01vorbis", first):
        (rate,) = struct.unpack_from("<I", content, first + 12)
    elif content.startswith(b"OpusHead", first):
        rate = 48000
    else:
        raise RefusedError("That OGG file is neither Vorbis nor Opus sound. Save it as an MP3.")
    at, samples = 0, 0
    while content.startswith(b"OggS", at):
        position, segments = struct.unpack_from("<6xq12xB", content, at)
        samples = max(samples, position)
        at += 27 + segments + sum(content[at + 27 : at + 27 + segments])
    if at > len(content):
        raise RefusedError(DAMAGED)
    return float(samples / rate)


def _mp3_seconds(content: bytes, enough: float) -> float:
    at, frames, seconds = 0, 0, 0.0
    while content.startswith(b"ID3", at):
        at += 10 + sum(content[at + 9 - place] << 7 * place for place in range(4))
    stated = re.search(rb"(?:Xing|Info)\0\0\0[\x01\x03\x07\x0f](....)", content[at : at + 64], re.DOTALL)
    while seconds <= enough and (frame := _MP3_FRAME.search(content, at)):
        version, details = frame[0][1] >> 3 & 3, frame[0][2]
        rate = (44100, 48000, 32000, 44100)[details >> 2 & 3] >> {3: 0, 2: 1, 0: 2}[version]
        samples, kilobits = (1152, _MPEG_1_KILOBITS) if version == 3 else (576, _MPEG_2_KILOBITS)
        at = frame.start() + samples * 125 * kilobits[details >> 4] // rate + (details >> 1 & 1)
        frames, seconds = frames + 1, seconds + samples / rate
    if not frames or (stated and seconds <= enough and frames < int.from_bytes(stated[1]) - 1):
        raise RefusedError(DAMAGED)
    return seconds
