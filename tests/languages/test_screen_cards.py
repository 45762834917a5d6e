"""The box's screens that show no puzzle, in the pseudo-language."""

from firmware.languages import language
from firmware.show.lettering import fitted, width_of
from firmware.show.screens import cards
from rules.language import speaking
from tests.languages.pseudo import english_in

CARDS = (
    cards.Ready(False, ""),
    cards.Ready(True, ""),
    cards.Won(754, ""),
    cards.Lost(True),
    cards.Lost(False),
    cards.HintCard(""),
    cards.Paused(),
    cards.LessonStart(),
    cards.LessonDone(),
)


def test_every_word_is_translated_and_fits_whole(pseudo, monkeypatch):
    lines = []

    def write_block(image, box, text, largest, color):
        wrapped, size = fitted(text, box[2] - box[0], box[3] - box[1], largest)
        lines.extend((line, size) for line in wrapped)

    monkeypatch.setattr(cards, "write", lambda image, at, text, size, color: lines.append((text, size)))
    monkeypatch.setattr(cards, "write_block", write_block)
    with speaking(language(pseudo)):
        for card in CARDS:
            card.paint()
    assert english_in(" ".join(text for text, _ in lines)) == ["TILTYARD"]
    assert [text for text, size in lines if "…" in text or width_of(text, size) > cards.LINE_WIDTH] == []
