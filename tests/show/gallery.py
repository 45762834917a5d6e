"""Every screen and all the art, for review by eye: python -m tests.show.gallery DIR [--language CODE]"""

import argparse
from itertools import product
from pathlib import Path

from PIL import Image

from firmware.languages import language, parse_language
from firmware.puzzles.alliances.art.banners import HEIGHT, WIDTH, banner_art
from firmware.puzzles.alliances.art.emblems import emblem_art
from firmware.puzzles.alliances.art.patterns import pattern_art
from firmware.puzzles.alliances.art.ports import port_art
from firmware.show.painting import Painter
from firmware.show.palette import WALL
from firmware.show.scene_choice import scene_of
from firmware.show.screens.checking import screen_card
from rules import BannerColor, Castle, Emblem, InputError, Pattern, Port
from rules.language import speaking
from tests.show.views import PUZZLE, every_screen

IN_THE_DOCS = ("ready", "family", "two-settled", "listening-tilted", "hint", "won")


def one_of_each():
    emblems, patterns = [*Emblem, Emblem.NONE], [*list(Pattern)[1:], Pattern.NONE, Pattern.NONE]
    return map(Castle, BannerColor, emblems, patterns, range(3, 25, 3))


def montage(pictures, columns, ground="dimgray"):
    width, height = (max(picture.size[axis] for picture in pictures) + 8 for axis in (0, 1))
    sheet = Image.new("RGB", (columns * width, -(-len(pictures) // columns) * height), ground)
    for index, picture in enumerate(pictures):
        row, column = divmod(index, columns)
        sheet.paste(picture, (column * width + 4, row * height + 4), picture.convert("RGBA"))
    return sheet


def contact_sheet() -> Image.Image:
    """Each emblem and each pattern on each color, and each emblem over each pattern."""
    colors, emblems, patterns = list(BannerColor), list(Emblem), list(Pattern)
    sheet = Image.new("RGB", (len(colors) * (WIDTH + 4) + 4, len(emblems) * (HEIGHT + 4) + 4), WALL)
    for column, row in product(range(len(colors)), range(len(emblems))):
        pattern = patterns[(row + column) % len(patterns)]
        banner = banner_art(Castle(colors[column], emblems[row], pattern, 1 + row * len(colors) + column))
        sheet.paste(banner, (4 + column * (WIDTH + 4), 4 + row * (HEIGHT + 4)), banner)
    return sheet


def render(folder):
    screens = {name: Painter().paint(scene_of(view)) for name, view in every_screen().items()}
    for_print = [
        *(emblem_art(emblem, 120, for_print=True) for emblem in Emblem),
        *(pattern_art(pattern, 120) for pattern in Pattern),
        *(port_art(port, 120) for port in Port),
    ]
    pictures = {
        **screens,
        "all-screens": montage(list(screens.values()), 4),
        "box-screens": montage([screens[name] for name in IN_THE_DOCS], 3),
        "box-reach": screens["reach-hotspot"],
        "box-banners": montage([banner_art(castle) for castle in one_of_each()], 8, WALL),
        "contact-sheet": contact_sheet(),
        "test-card": screen_card(),
        "print-art": montage(for_print, 7, "white"),
        "large-banners": montage([banner_art(castle, (300, 366)) for castle in PUZZLE.castles], 3, "white"),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, picture in pictures.items():
        picture.save(folder / f"{name}.png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--language", default="en")
    arguments = parser.parse_args()
    try:
        code = parse_language(arguments.language)
    except InputError as error:
        parser.error(str(error))
    with speaking(language(code)):
        render(arguments.folder)
