"""What becomes of each kind of file, in the converter's own process."""

import sys
import wave
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from firmware.room import converting
from firmware.room.slots import LOOKS, SOUNDS
from firmware.room.sound import loudness
from firmware.shared_types import SAMPLE_RATE, SCREEN_SIZE
from firmware.show.palette import NIGHT, PARCHMENT
from firmware.show.sounds import sound_clips
from rules import InputError
from tests.room.samples import (
    BLUE,
    RED,
    convert,
    near,
    phone_photo,
    png_that_claims,
    red_over_blue,
    saved,
    sent,
    tone,
)

OURS = sound_clips(LOOKS)
PICTURES = {
    "phone photo": phone_photo,
    "CMYK": lambda: saved(red_over_blue().convert("CMYK"), "JPEG"),
    "progressive": lambda: saved(red_over_blue(), "JPEG", progressive=True),
    "palette": lambda: saved(red_over_blue((2001, 1501)).quantize(4), "PNG"),
    "tiny": lambda: saved(red_over_blue((16, 12)), "PNG"),
    "WebP": lambda: saved(red_over_blue(), "WEBP"),
}
TONES = {
    "MP3": lambda: sent("tone.mp3"),
    "MP3 with no tags": lambda: sent("bare.mp3"),
    "Vorbis": lambda: sent("tone.ogg"),
    "Opus": lambda: sent("tone.opus"),
    "8 kHz, 8 bits": lambda: tone(rate=8000, channels=1, width=1),
    "96 kHz, 24 bits, 6 channels": lambda: tone(rate=96000, channels=6, width=3),
    "faint, amid silence": lambda: tone(level=0.01, silence=2),
}
REFUSED = {
    "empty": ("picture", bytes, "empty"),
    "HEIC": ("picture", lambda: b"\0\0\0\x18ftypheic" + bytes(99), "HEIC"),
    "sound as a picture": ("picture", tone, "not a JPEG, PNG or WebP"),
    "cut JPEG": ("picture", lambda: saved(red_over_blue(), "JPEG")[:2000], "cut short"),
    "cut PNG": ("picture", lambda: saved(red_over_blue(), "PNG")[:600], "cut short"),
    "cut WebP": ("picture", lambda: saved(red_over_blue(), "WEBP")[:300], "cut short"),
    "bomb": ("picture", lambda: png_that_claims(19000, 19000), "up to 13 megapixels"),
    "thread": ("picture", lambda: png_that_claims(1, 9_000_000), "20000 pixels a side"),
    "invisible": ("picture", lambda: saved(Image.new("RGBA", (9, 9)), "PNG"), "wholly transparent"),
    "M4A": ("sound", lambda: b"\0\0\0\x20ftypM4A " + bytes(99), "M4A file or a video"),
    "picture as a sound": ("sound", lambda: saved(red_over_blue(), "JPEG"), "not an MP3, OGG or WAV"),
    "cut WAV": ("sound", lambda: tone()[:50_000], "cut short"),
    "cut MP3": ("sound", lambda: sent("tone.mp3")[:2500], "cut short"),
    "cut OGG": ("sound", lambda: sent("tone.ogg")[:-500], "cut short"),
    "a long, small OGG": ("sound", lambda: sent("long.ogg"), "longer than the 30 s"),
    "an hour of MP3": ("sound", lambda: sent("bare.mp3") * 3600, "longer than the 30 s"),
    "a little long": ("sound", lambda: tone(31, rate=8000), "longer than the 30 s"),
    "silent": ("sound", lambda: tone(level=0), "silent"),
}


def screen_from(content):
    return Image.open(BytesIO(convert("picture", "idle", content)))


def wave_from(content, name):
    with wave.open(BytesIO(convert("sound", name, content))) as stored:
        assert stored.getparams()[:3] == (1, 2, SAMPLE_RATE)
        return np.frombuffer(stored.readframes(stored.getnframes()), "<i2") / 32768


@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_comes_out_upright_and_without_its_tags(kind):
    screen = screen_from(PICTURES[kind]())
    assert (screen.size, screen.mode, dict(screen.getexif())) == (SCREEN_SIZE, "RGB", {})
    assert near(screen.getpixel((200, 20)), RED)
    assert near(screen.getpixel((120, 220)), BLUE)


def test_sixteen_bit_gray_stays_gray():
    assert screen_from(saved(Image.new("I;16", (64, 48), 0x8000), "PNG")).getpixel((9, 9)) == (128,) * 3


@pytest.mark.parametrize(("ink", "ground"), [((0, 0, 0), PARCHMENT), ((255, 255, 255), NIGHT)])
def test_a_logo_is_put_on_a_color_that_shows_it(ink, ground):
    logo = Image.new("RGBA", (500, 500))
    logo.paste(ink, (100, 100, 400, 400))
    screen = screen_from(saved(logo, "PNG"))
    assert (screen.getpixel((160, 110)), screen.getpixel((5, 5))) == (ink, ground)


def test_art_of_the_screens_shape_fills_it_despite_a_transparent_border():
    art = Image.new("RGBA", SCREEN_SIZE)
    art.paste(RED, (10, 10, 310, 230))
    screen = screen_from(saved(art, "PNG"))
    assert (screen.getpixel((20, 20)), screen.getpixel((5, 5))) == (RED, NIGHT)


@pytest.mark.parametrize("kind", TONES)
def test_a_sound_keeps_its_pitch_and_length_and_is_as_loud_as_ours(kind):
    clip = wave_from(TONES[kind](), "answer")
    hertz = np.abs(np.fft.rfft(clip)).argmax() * SAMPLE_RATE / len(clip)
    assert (hertz, len(clip) / SAMPLE_RATE) == (pytest.approx(440, abs=3), pytest.approx(1, abs=0.1))
    assert loudness(clip) == pytest.approx(loudness(OURS["answer"] / 32768), rel=0.05)
    assert (clip[0], clip[-1]) == (0, 0)


@pytest.mark.parametrize("unknown", [b"\xff\xff\xff\xff", b"\x00\xf0\xff\x7f"])
def test_a_wav_whose_recorder_could_not_state_its_length_is_taken_whole(unknown):
    whole = tone()
    streamed = whole[:4] + unknown + whole[8:40] + unknown + whole[44:]
    assert convert("sound", "win", streamed) == convert("sound", "win", whole)


def test_the_loop_runs_into_its_own_start_with_no_click_and_no_gap():
    clip = wave_from(tone(1.0025, hertz=100), "static")
    seam = np.concatenate([clip[-200:], clip[:200]])
    assert np.abs(np.diff(seam)).max() < 0.05 * clip.max()
    assert np.abs(seam[150:250]).max() > 0.5 * clip.max()


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_names_its_cause(case):
    kind, make, cause = REFUSED[case]
    with pytest.raises(InputError, match=cause):
        convert(kind, "win", make())


def test_a_conversion_that_takes_too_long_is_ended(monkeypatch):
    monkeypatch.setattr(converting, "MOST_SECONDS", 0)
    with pytest.raises(InputError, match="took over"):
        convert("sound", "win", tone())


def test_every_sound_can_be_replaced():
    assert sorted(slot.name for slot in SOUNDS) == sorted(OURS)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits the converter's memory")
def test_a_conversion_that_needs_too_much_memory_is_refused():
    with pytest.raises(InputError, match="more memory"):
        convert("sound", "win", tone(30, rate=96000, channels=8, width=1))
