"""From an owner's picture to one that fills the screen. It runs in the converter's process."""

from contextlib import suppress
from io import BytesIO
from typing import IO

from PIL import ExifTags, Image, ImageFilter, ImageOps, ImageStat

from firmware.room.limits import LONGEST_SIDE, MOST_MEGAPIXELS, RefusedError
from firmware.shared_types import SCREEN_SIZE
from firmware.show.palette import NIGHT, PARCHMENT

WIDTH, HEIGHT = SCREEN_SIZE
ROUGH_SIDE = 3 * WIDTH
CLEAR_OF_WORDS = (WIDTH - 16, 104), (WIDTH // 2, 108)
"""The size and the middle of the room that a logo has."""
_SIGNATURES = {"JPEG": (0, b"\xff\xd8\xff"), "PNG": (0, b"\x89PNG"), "WebP": (8, b"WEBP")}
_HEIC_BRANDS = (b"heic", b"heix", b"mif1", b"msf1")


def screen_from(file: IO[bytes], start: bytes) -> bytes:
    """A PNG file, with none of the original's tags."""
    kind = next((kind for kind, (at, sign) in _SIGNATURES.items() if start.startswith(sign, at)), None)
    if start[8:] in _HEIC_BRANDS:
        raise RefusedError("That is a HEIC photo, which the box cannot read. Save or share it as a JPEG.")
    if not kind:
        raise RefusedError("That is not a JPEG, PNG or WebP picture. Save it as one of those.")
    Image.MAX_IMAGE_PIXELS = None  # Our own limits are lower, and say more.
    try:
        picture = _upright_and_small(Image.open(file, formats=[kind.upper()]), kind)
    except (OSError, ValueError, SyntaxError, EOFError):
        raise RefusedError(f"That {kind} is damaged or cut short. Save it again, and send that.") from None
    _framed(picture).save(stored := BytesIO(), "PNG")
    return stored.getvalue()


def _upright_and_small(picture: Image.Image, kind: str) -> Image.Image:
    _check_size(*picture.size, "progressive JPEG" if picture.info.get("progressive") else kind)
    picture.draft(None, (ROUGH_SIDE // 2, ROUGH_SIDE // 2))
    picture.load()
    small = _reduced(picture)
    with suppress(Exception):  # A photo with damaged tags is still a photo.
        small.getexif()[ExifTags.Base.Orientation] = picture.getexif()[ExifTags.Base.Orientation]
        ImageOps.exif_transpose(small, in_place=True)
    return small


def _check_size(width: int, height: int, kind: str) -> None:
    if width * height > (most := MOST_MEGAPIXELS[kind]) * 1_000_000 or max(width, height) > LONGEST_SIDE:
        raise RefusedError(
            f"That picture is {width} × {height}. A {kind} may have up to {most} megapixels, "
            f"and {LONGEST_SIDE} pixels a side. Make it smaller: the screen is only {WIDTH} × {HEIGHT}."
        )


def _reduced(picture: Image.Image) -> Image.Image:
    """As RGBA. It goes a strip at a time, since a second whole copy would double the memory."""
    factor = max(1, max(picture.size) // ROUGH_SIDE)
    small = Image.new("RGBA", (-(-picture.width // factor), -(-picture.height // factor)))
    for top in range(0, picture.height, rows := 4 * factor):
        strip = picture.crop((0, top, picture.width, min(top + rows, picture.height)))
        if strip.mode.startswith("I"):  # Pillow would clip 16-bit grays to white.
            strip = strip.convert("I").point(lambda level: level / 256).convert("L")
        small.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    return small


def _framed(picture: Image.Image) -> Image.Image:
    """A photo fills the screen if that cuts off little. A logo is shown whole, on a color that suits it."""
    alpha = picture.getchannel("A")
    if not (drawn := alpha.getbbox()):
        raise RefusedError("That picture is wholly transparent.")
    shaped_for_the_screen = abs(picture.width / picture.height - WIDTH / HEIGHT) < 0.02
    if ImageStat.Stat(alpha).mean[0] / 255 < (0.6 if shaped_for_the_screen else 0.95):
        dark = ImageStat.Stat(picture.convert("L"), alpha).mean[0] < 80
        screen = Image.new("RGB", SCREEN_SIZE, PARCHMENT if dark else NIGHT)
        return _placed(screen, picture.crop(drawn), *CLEAR_OF_WORDS)
    photo = Image.new("RGB", picture.size, NIGHT)
    photo.paste(picture, mask=alpha)
    screen = ImageOps.fit(photo, SCREEN_SIZE, Image.Resampling.LANCZOS)
    if 1 <= picture.width / picture.height <= 1.8:
        return screen
    blurred = screen.filter(ImageFilter.GaussianBlur(12)).point(lambda level: level // 2)
    return _placed(blurred, picture, SCREEN_SIZE, (WIDTH // 2, HEIGHT // 2))


def _placed(screen: Image.Image, art: Image.Image, room: tuple[int, int], at: tuple[int, int]) -> Image.Image:
    scale = min(room[0] / art.width, room[1] / art.height)
    width, height = (max(1, round(side * scale)) for side in art.size)
    art = art.resize((width, height), Image.Resampling.LANCZOS)
    screen.paste(art, (at[0] - width // 2, at[1] - height // 2), art)
    return screen
