"""Every language has every sentence, and nothing else, with the right placeholders."""

import re
from collections import Counter

import pytest

from firmware import languages
from firmware.languages import FOLDER, language, parse_language, read_catalog
from rules import Direction, InputError
from rules.language import ENGLISH, PLACEHOLDER, all_of, one_of, speaking, tr, tr_plural, word
from rules.words import squashed
from tests.languages.sentences import WORDS, sentences
from tests.languages.update import forms_of, updated

CODES = sorted(path.stem for path in FOLDER.glob("*.po"))
BUTTONS = re.compile("SELECT|ATTACK|DEFEND|PASS")


def entries(catalog):
    """Scripts are sent only their own sentences, so it matters which those are."""
    return {
        (each.context, forms_of(each.id), any(place.endswith(".js") for place, _ in each.locations))
        for each in catalog
        if each.id
    }


def faults(english, translated):
    """A singular may spell its count out."""

    def placeholders(text):
        return {name.lower() for name in PLACEHOLDER.findall(text)}

    source, forms = forms_of(english), forms_of(translated)
    offered = placeholders(" ".join(source)) | ({"count"} if len(source) > 1 else set())
    for number, form in enumerate(forms):
        model = source[min(number, len(source) - 1)]
        needed = placeholders(model) - ({"count"} if len(source) > 1 and not number else set())
        if not form:
            yield "it is empty"
        elif not needed <= placeholders(form) <= offered or re.search("[{}]", PLACEHOLDER.sub("", form)):
            yield "its placeholders differ"
        elif Counter(re.findall("<[^>]*>?", form)) != Counter(re.findall("<[^>]*>?", model)):
            yield "its tags differ"
        elif form.count('"') > model.count('"'):
            yield "a straight quotation mark would end an attribute"
        elif not set(BUTTONS.findall(model)) <= set(BUTTONS.findall(form)):
            yield "it lacks a button's printed name"


@pytest.mark.parametrize("code", CODES)
def test_no_sentence_is_missing_or_stale(code):
    catalog = read_catalog(code)
    assert entries(catalog) == entries(sentences()), "Run: python -m tests.languages.update"
    assert [each.id for each in catalog if each.id and each.fuzzy] + [*catalog.obsolete] == []


@pytest.mark.parametrize("code", CODES)
def test_every_translation_fits_its_english(code):
    messages = (each for each in read_catalog(code) if each.id)
    assert [(each.id, fault) for each in messages for fault in faults(each.id, each.string)] == []


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("Tilt {way}.", "{Way} kippen.", None),
        ("Tilt {way}.", "", "empty"),
        ("Tilt {way}.", "Kippen.", "placeholders"),
        ("Tilt {way}.", "{weg} kippen.", "placeholders"),
        ("Tilt {way}.", "{way} {kippen.", "placeholders"),
        ("<b>Tilt</b>", "<b>Kippen", "tags"),
        ("Say go", 'Sag "los"', "quotation"),
        ("Press PASS", "Drück Passen", "printed name"),
        (("{count} ally", "{count} allies"), ("Ein Freund", "{count} Freunde"), None),
        (("{count} ally", "{count} allies"), ("Ein Freund", "Freunde"), "placeholders"),
    ],
)
def test_a_wrong_translation_is_noticed(english, translated, fault):
    assert [fault in each for each in faults(english, translated)] == [True] * bool(fault)


@pytest.mark.parametrize("code", CODES)
def test_no_two_words_of_a_kind_are_alike(code):
    with speaking(language(code)):
        assert [kind for kind in WORDS if len({squashed(word(each)) for each in kind}) < len(kind)] == []


def test_words_lists_and_typed_values_within_a_sentence():
    with speaking(language("de")):
        assert tr("{Way}: {name}", way=Direction.UP, name="{way}") == "Oben: {way}"
        assert (all_of("ABC"), one_of("AB")) == ("A, B und C", "A oder B")
        assert tr("{seconds} s", seconds=0.7) == "0,7 s"
    assert [all_of("ABC"[:count]) for count in range(4)] == ["", "A", "A and B", "A, B and C"]


@pytest.mark.parametrize("typed", ["de", " DE ", "de-AT", "de_DE", "deutsch"])
def test_a_language_is_known_as_people_write_it(typed):
    assert parse_language(typed) == "de"


def test_an_unknown_language_is_refused_with_those_that_there_are():
    with pytest.raises(InputError, match=r"no language 'xx'\. Use one of: en, de, es"):
        parse_language("xx")


@pytest.fixture
def add_file(pseudo, monkeypatch):
    monkeypatch.setattr(languages, "_loaded", {ENGLISH.code: ENGLISH})

    def add(name, content):
        languages.language_files()[pseudo].with_name(name).write_bytes(content)
        languages.language_files.cache_clear()

    return add


def test_one_file_adds_a_language_with_its_own_plurals(add_file):
    days = 'msgid "{count} day"\nmsgid_plural "{count} days"\n'
    days += "".join(f'msgstr[{number}] "{{count}} {form}"\n' for number, form in enumerate("ABC"))
    add_file("pl.po", updated("pl") + b"\n" + days.encode())
    assert (parse_language("Polski"), languages.language_names()["pl"]) == ("pl", "Polski")
    with speaking(language("pl")):
        assert [tr_plural("{count} day", "{count} days", n) for n in (1, 3, 5)] == ["1 A", "3 B", "5 C"]
        assert tr("Cancel") == "Cancel"


def test_a_file_that_cannot_be_read_gives_english_and_says_so(add_file, caplog):
    add_file("fr.po", b"\xff not a catalog")
    assert (language("fr"), language("gone")) == (ENGLISH, ENGLISH)
    assert "The language fr cannot be used" in caplog.text
