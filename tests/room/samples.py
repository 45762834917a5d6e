"""Files such as an owner sends. Those in `sent` are a second of 440 Hz, or ten minutes of silence."""

import asyncio
import struct
import wave
import zlib
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryFile

import numpy as np
from PIL import ExifTags, Image

from firmware.room.converting import converted
from firmware.room.slots import SLOTS

RED, BLUE = (220, 20, 20), (20, 20, 220)


def sent(name):
    return (Path(__file__).parent / "sent" / name).read_bytes()


def convert(kind, name, content):
    with TemporaryFile() as file:
        file.write(content)
        return asyncio.run(converted(SLOTS[kind, name], file))


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def red_over_blue(size=(640, 480)):
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (0, size[1] // 2, *size))
    return image


def phone_photo():
    """12 megapixels, which lie on their side. Its tag turns them red over blue."""
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation], tags[ExifTags.Base.Make] = 6, "Whose phone"
    return saved(red_over_blue((3024, 4032)).transpose(Image.Transpose.ROTATE_90), "JPEG", exif=tags)


def png_that_claims(width, height):
    small = saved(Image.new("1", (8, 8)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + small[24:29]
    return small[:12] + header + struct.pack(">I", zlib.crc32(header)) + small[33:]


def tone(seconds=1.0, rate=44100, channels=2, width=2, level=0.99, hertz=440, silence=0):
    sine = level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)
    whole = (np.pad(sine, silence * rate).repeat(channels) * (2**31 - 1)).astype("<i4")
    top_bytes = whole.view(np.uint8).reshape(-1, 4)[:, 4 - width :]
    with wave.open(file := BytesIO(), "wb") as writer:
        writer.setparams((channels, width, rate, 0, "NONE", ""))
        writer.writeframes((top_bytes ^ 128 if width == 1 else top_bytes).tobytes())
    return file.getvalue()


def near(pixel, color):
    return all(abs(one - other) <= 12 for one, other in zip(pixel, color, strict=True))
