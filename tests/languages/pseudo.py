"""A stretched pseudo-language, in which plain English stands out: python -m tests.languages.pseudo DIR

With TILTYARD_LANGUAGE_DIR=DIR it is the language `eo`.
"""

import re
import sys
from functools import cache
from pathlib import Path

from tests.languages.update import updated

PSEUDO = "eo"
STRETCH = 0.3
ACCENTS = str.maketrans("aeiouyAEIOUY", "àéîöüÿÀÉÎÖÜŸ")
KEPT = re.compile(r"(\{\w+\}|<[^>]*>|&#?\w+;)")


def stretched(sentence):
    """Every vowel gets an accent, and every word grows by about a third."""
    if not isinstance(sentence, str):
        return tuple(map(stretched, sentence))

    def longer(word):
        return word[0].translate(ACCENTS) + "ë" * round(STRETCH * len(word[0]))

    parts = KEPT.split(sentence)
    return "".join(part if n % 2 else re.sub("[A-Za-z]+", longer, part) for n, part in enumerate(parts))


def english_in(text, allowed=()):
    """The words that did not come through the catalog: those with a plain vowel."""
    words = re.findall(r"[^\W\d_]{2,}", text)
    return sorted({each for each in words if re.search("[aeiouy]", each, re.IGNORECASE)} - set(allowed))


@cache
def _po_file():
    return updated(PSEUDO, translate=stretched)


def write_pseudo(folder):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{PSEUDO}.po").write_bytes(_po_file())
    return folder


if __name__ == "__main__":
    write_pseudo(Path(sys.argv[1]))
