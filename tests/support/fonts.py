"""The system's fonts, for tests that need them there or need them gone."""

from contextlib import contextmanager
from unittest.mock import patch

import pytest

from firmware.show import lettering, reading_order, runs, typefaces

NO_FONT_HAS = "\U0010fffd"
NOTO_PACKAGES = {
    "fonts-noto-cjk": "NotoSansCJK-Bold.ttc",
    "fonts-noto-color-emoji": "NotoColorEmoji.ttf",
    "fonts-noto-core": "NotoSansDevanagari-Bold.ttf",
}


def need_noto():
    found = {each.path.name for each in typefaces.system_typefaces()}
    if not (found >= {*NOTO_PACKAGES.values()} and reading_order.can_shape()):
        pytest.skip(f"fontconfig, libfribidi0 or one of {', '.join(NOTO_PACKAGES)} is not installed")


def forget_fonts():
    for module in (lettering, runs, typefaces):
        for each in vars(module).values():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


@contextmanager
def changed(module, name, value):
    """With nothing remembered from before the change, or after it."""
    forget_fonts()
    try:
        with patch.object(module, name, value):
            yield
    finally:
        forget_fonts()
