"""Each language's own forms."""

from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from frameid.inventory import BUNDLED, Unit
from frameid.model.folder import ModelFolder
from frameid.records import Record
from frameid.text import forms as building
from frameid.text.languages import LANGUAGES, language
from frameid.text.sentences import sentence_spans
from frameid.text.windows import Splitter

UNITS = {
    "de": ["aufgeben.v", "geben.v", "anrufen.v", "Essen.n", "essen.v", "Minister.n", "sich erheben.v"],
    "nl": ["opgeven.v", "geven.v", "minister.n"],
    "it": ["vendere.v", "portare.v", "porta.n", "alzarsi.v", "acqua.n"],
    "es": ["vender.v", "ponerse.v"],
    "fr": ["eau.n", "se lever.v", "marcher.v"],
}
DICTIONARIES = {
    "de": {"gab": "geben", "rief": "rufen", "aufgab": "aufgeben", "anrief": "anrufen", "erhob": "erheben"}
    | {"abgab": "abgeben", "isst": "essen", "Ministers": "Minister"},
    "nl": {"gaf": "geven", "opgegeven": "op_geven"},
    "it": {"vendendo": "vendere"},
    "es": {"vendiendo": "vender", "puso": "poner"},
    "fr": {},
}


@cache
def table(lang):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(building, "_dictionary", DICTIONARIES.get)
        return building.build_forms([Unit(lu, "F") for lu in UNITS[lang]], ["F"], lang, ())


@cache
def splitter(lang):
    return Splitter(ModelFolder.open(BUNDLED).tokenizer, language(lang))


def found(lang, text, **changes):
    forms = replace(table(lang), **changes)
    return {
        " ".join(window.keys[word] for word in candidate.words): candidate.entry.units(0)
        for window in splitter(lang)(Record(text))
        for candidate in forms.candidates(window)
    }


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("de", "Sie gab das alte Haus nach vielen langen Jahren auf.", {"gab auf": ("aufgeben.v",)}),
        ("de", "Er gab, als er kam, auf und ging.", {"gab auf": ("aufgeben.v",)}),
        ("de", "Sie gab es ihm auf der Straße.", {"gab": ("geben.v",)}),
        ("de", "Sie gab es ihm, er stand auf.", {"gab": ("geben.v",)}),
        ("de", "Sie rief ihn an", {"rief an": ("anrufen.v",)}),
        ("de", "Sie rief ihn.", {}),
        ("de", "Wir essen das Essen.", {"essen": ("Essen.n",)}),
        ("de", "Wir essen.", {"essen": ("essen.v",)}),
        ("de", "Ein Wort des Finanzministers", {"finanzministers": ("Minister.n",)}),
        ("de", "Er erhob sich.", {"erhob": ("sich erheben.v",)}),
        ("nl", "Ze gaf het huis op.", {"gaf op": ("opgeven.v",)}),
        ("nl", "Ze gaf het op de markt.", {"gaf": ("geven.v",)}),
        (
            "nl",
            "De staatsminister heeft opgegeven.",
            {"staatsminister": ("minister.n",), "opgegeven": ("opgeven.v",)},
        ),
        (
            "it",
            "Vuole vendergliela, vendendolo.",
            dict.fromkeys(["vendergliela", "vendendolo"], ("vendere.v",)),
        ),
        ("it", "Porta dell’acqua", {"porta": ("portare.v", "porta.n"), "acqua": ("acqua.n",)}),
        ("it", "Si è alzata.", {"alzata": ("alzarsi.v",)}),
        ("es", "vendérselo y vendiéndola", dict.fromkeys(["vendérselo", "vendiéndola"], ("vender.v",))),
        ("es", "Se puso triste.", {"puso": ("ponerse.v",)}),
        (
            "fr",
            "Il s'est levé et marche vers l'eau.",
            {"levé": ("se lever.v",), "marche": ("marcher.v",), "eau": ("eau.n",)},
        ),
    ],
)
def test_a_form_leads_to_its_units(lang, text, expected):
    assert found(lang, text) == expected


def test_in_an_open_class_every_content_word_is_a_candidate():
    assert found("de", "Sie gab den Zettel ab.", open_class=True) == {"gab ab": (), "zettel": ()}


def test_a_given_verb_has_the_units_of_its_particle_too():
    (window,) = splitter("de")(Record("Sie gab das Haus auf."))
    assert (
        table("de").of_words(window, (1,))
        == table("de").of_words(window, (1, 4))
        != table("de").of_unit("geben.v")
    )


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("de", "Das sog. Haus kostet 3 Mio. Euro, z. B. am 3. Oktober."),
        ("it", "Il dott. Rossi parla."),
        ("es", "La Sra. Pérez habla."),
        ("fr", "Il voit Mme. Roux."),
        ("nl", "Hij ziet dhr. Bakker."),
    ],
)
def test_a_languages_abbreviations_end_no_sentence(lang, text):
    assert len(list(sentence_spans(text, language(lang)))) == 1 < len(list(sentence_spans(text)))


@given(st.sampled_from(LANGUAGES[1:]), st.data())
def test_candidates_are_words_of_their_window_in_order(rules, data):
    words = [*table(rules.code).forms, *sorted(rules.particles)[:20], ",", ".", "Xyz"]
    text = " ".join(data.draw(st.lists(st.sampled_from(words), max_size=12)))
    for window in splitter(rules.code)(Record(text)):
        for candidate in replace(table(rules.code), open_class=True).candidates(window):
            assert list(candidate.words) == sorted(set(candidate.words) & set(range(len(window.keys))))
