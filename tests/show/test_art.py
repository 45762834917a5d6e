from itertools import combinations

import numpy as np
import pytest

from firmware.puzzles.alliances.art.banners import BANNER_RGB, banner_art
from firmware.puzzles.alliances.art.emblems import emblem_art
from firmware.puzzles.alliances.art.patterns import pattern_art
from firmware.puzzles.alliances.art.ports import port_art
from firmware.show.screens.checking import screen_card
from rules import BannerColor, Castle, Emblem, Pattern, Port
from tests.show.gallery import contact_sheet


def brightness(color, emblem, pattern):
    """In gray, since nothing may rely on color alone."""
    return np.asarray(banner_art(Castle(color, emblem, pattern, 7)).convert("L"), dtype=int)


def least_difference(pictures):
    return min((np.abs(one - other) > 40).sum() for one, other in combinations(pictures, 2))


@pytest.mark.parametrize("color", BannerColor)
def test_on_every_color_all_patterns_differ_under_every_emblem(color):
    for emblem in Emblem:
        assert least_difference([brightness(color, emblem, pattern) for pattern in Pattern]) > 400, emblem


@pytest.mark.parametrize("color", BannerColor)
def test_on_every_color_all_emblems_differ_over_every_pattern(color):
    for pattern in Pattern:
        assert least_difference([brightness(color, emblem, pattern) for emblem in Emblem]) > 300, pattern


@pytest.mark.parametrize("size", [(1, 1), (40, 50), (100, 122), (300, 366), (500, 200), (120, 400)])
def test_art_comes_at_the_size_asked_for(size):
    side = size[0]
    pictures = {
        size: banner_art(Castle(BannerColor.RED, Emblem.BOMB, Pattern.X, 99), size),
        (side, side): emblem_art(Emblem.SKULL, side),
        (side + 1, side + 1): pattern_art(Pattern.CROSS, side + 1),
        (4 * side, 2 * side): port_art(Port.DVI, 4 * side),
    }
    assert all((picture.mode, picture.size) == ("RGBA", asked) for asked, picture in pictures.items())


def test_print_art_has_no_color_and_no_two_pieces_alike():
    pictures = [
        *(emblem_art(emblem, 64, for_print=True) for emblem in Emblem),
        *(pattern_art(pattern, 64) for pattern in Pattern),
        *(port_art(port, 128) for port in Port),
    ]
    assert len({picture.tobytes() for picture in pictures}) == len(pictures)
    for pixels in map(np.asarray, pictures):
        assert np.ptp(pixels[pixels[..., 3] == 255][:, :3], axis=1).max(initial=0) < 10


def test_the_contact_sheet_shows_every_banner_color():
    colors = {color for _, color in contact_sheet().getcolors(1 << 20)}
    assert colors > set(BANNER_RGB.values())


def test_the_test_card_marks_all_four_edges_and_the_color_order():
    card = np.asarray(screen_card())
    assert card.shape == (240, 320, 3)
    assert all((edge == 255).all() for edge in (card[0], card[-1], card[:, 0], card[:, -1]))
    assert card[80, [60, 160, 260]].tolist() == [[255, 0, 0], [0, 255, 0], [0, 0, 255]]
