from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from frameid.inventory import BUNDLED, Lexicon, Unit
from frameid.model.folder import ModelFolder
from frameid.network.encoding import encode_words
from frameid.records import Record, Target
from frameid.spans import joined
from frameid.text.forms import build_forms
from frameid.text.sentences import sentence_spans
from frameid.text.windows import MAX_PIECES, Splitter
from frameid.text.words import phrase, word_spans
from frameid.training.augmentation import made_up
from frameid.training.data import TrainingData

TEXTS = st.lists(
    st.sampled_from(["Go", "it", ". ", "!", "\n\n", " ", "n't", "\u00a0"]) | st.text(max_size=9)
).map("".join)


@pytest.fixture(scope="module")
def splitter():
    return Splitter(ModelFolder.open(BUNDLED).tokenizer)


def pieces(text, spans):
    return [text[start:end] for start, end in spans]


def test_raw_text_splits_like_framenets_tokenised_text():
    assert phrase("I don’t know, she won't (John’s).") == phrase("I do n't know , she wo n't ( John 's ) .")
    assert phrase("U\u0308ber co\u00adoperation") == "über cooperation"


def test_sentences_do_not_end_at_abbreviations():
    text = 'Dr. Lee saw the U.S. Army. "Why?" she asked. It rained\n\nall day'
    expected = ["Dr. Lee saw the U.S. Army. ", '"Why?" she asked. ', "It rained\n\n", "all day"]
    assert pieces(text, sentence_spans(text)) == expected


def test_a_given_target_that_joins_sentences_or_splits_a_word_is_read_on_its_own(splitter):
    targets = [Target(((0, 4), (9, 11))), Target(((0, 4),)), Target(((0, 2),))]
    windows = splitter(Record("Give it. Up we go. Yes", targets))
    assert {window.given[0][0]: " ".join(window.keys) for window in windows} == {
        0: "give it . up we go .",
        1: "give it .",
        2: "gi ve it .",
    }


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        (
            "See https://example.org/a/kill-switch, or",
            ["see", "https://example.org/a/kill-switch", ",", "or"],
        ),
        ("(www.fire.com) @fire_sale #attack", ["(", "www.fire.com", ")", "@fire_sale", "#attack"]),
        ("to kill.bill@war.org. war.com/run", ["to", "kill.bill@war.org", ".", "war.com/run"]),
        ("in /usr/kill/run.sh or C:\\fire\\x", ["in", "/usr/kill/run.sh", "or", "c:\\fire\\x"]),
        ("buy/sell/hold #1 left.It", ["buy", "/", "sell", "/", "hold", "#", "1", "left", ".", "it"]),
        ("fi\u200bred at\u2060tacked\u200e so\u00adld", ["fired", "attacked", "sold"]),
        ("pur-\nchased de-  \r\n  stroyed so\u00ad\nld", ["purchased", "destroyed", "sold"]),
        ("well-\nknown state-\nowned", ["well", "-", "known", "state", "-", "owned"]),
        ("won´t won`t wonʼt wont DIDNT", ["wo", "n't"] * 4 + ["did", "n't"]),
        ("gave it 👍🏽 up", ["gave", "it", "up"]),
    ],
)
def test_text_as_people_write_it_is_read_as_its_words(splitter, text, keys):
    assert [key for window in splitter(Record(text)) for key in window.keys] == keys


def test_a_word_of_countless_accents_is_read_only_in_part():
    assert len(phrase("a" + "\u0301\u0316" * 50_000)) <= 200


def test_the_other_spelling_of_a_listed_word_leads_to_it():
    lus = "analyse.v", "tumor.n", "centre.n", "four.num", "travel.v"
    spellings = build_forms([Unit(lu, "F") for lu in lus], ["F"], "en", []).spellings
    assert [spellings.get(word) for word in ("analyzed", "tumours", "center", "for")] == [
        "analysed",
        "tumors",
        "centre",
        None,
    ]


@given(TEXTS)
def test_sentences_tile_the_text_and_words_hold_every_letter(text):
    assert "".join(pieces(text, sentence_spans(text))) == text
    words = word_spans(text, 0, len(text))
    assert all(one[1] <= other[0] for one, other in pairwise(words))
    assert [c for c in "".join(pieces(text, words)) if c.isalnum()] == [c for c in text if c.isalnum()]


@given(st.lists(st.sampled_from(["walk", "antidisestablishmentarianism", "x7q" * 40]), max_size=400))
def test_each_word_of_a_long_sentence_belongs_to_one_window(splitter, words):
    text = " ".join(words)
    windows = list(splitter(Record(text)))
    assert [window.spans[word] for window in windows for word in window.own] == word_spans(text, 0, len(text))

    def numbered(ids, lengths):
        assert lengths.max() <= MAX_PIECES
        return ids[:, None].astype(float)

    if windows:  # each word gets the states of its own pieces, however many passes its window takes
        sums, _ = encode_words(numbered, windows, splitter.marks)
        assert sums[:, 0].tolist() == [sum(word) for window in windows for word in window.pieces]


def test_a_target_inside_a_compound_gets_its_own_word(splitter):
    (window,) = splitter(Record("Regierungschef", [Target(((10, 14),))]))
    assert window.keys == ("regierungs", "chef")
    assert window.given == [(0, (1,))]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("She gave the keys up", {"gave": "give.v", "gave|up": "give up.v"}),
        ("Giving up", {"Giving": "give.v", "Giving up": "give up.v"}),
        ("She gave, and went up", {"gave": "give.v"}),
        (
            "They stopped the attorneys general",
            {"stopped": "stop.v", "attorneys general": "attorney general.n"},
        ),
        ("She abides by its aids", {"abides": "abide (by).v", "aids": "aid [act].n"}),
    ],
)
def test_inflected_multiword_and_separated_units_are_spotted(splitter, text, expected):
    lus = ["give.v", "give up.v", "stop.v", "attorney general.n", "abide (by).v", "aid [act].n"]
    forms = build_forms([Unit(lu, "F") for lu in lus], ["F"], "en", [])
    (window,) = splitter(Record(text))
    found = {
        "|".join(
            pieces(text, joined(text, [window.spans[word] for word in candidate.words]))
        ): candidate.entry.lus[0][0]
        for candidate in forms.candidates(window)
    }
    assert found == expected


def test_german_forms_come_from_the_dictionary():
    assert build_forms([Unit("kaufen.v", "F")], ["F"], "de", []).forms["gekauft"] == ["kaufen.v"]


def test_made_up_sentences_keep_their_targets():
    source = Record("Then he gave up the keys .", [Target(((8, 12), (13, 15)), "give up.v", "Surrendering")])
    records = list(made_up([], [source] * 50, []))
    assert "Then he gave the keys up ." in {record.text for record in records}
    assert {record.targets[0].words(record.text) for record in records} == {"gave up"}
    names = [record.targets[1].words(record.text) for record in records if len(record.targets) > 1]
    assert names
    assert all(name.istitle() for name in names)


def test_held_out_sentences_leave_full_text_and_exemplars():
    copy, other = (Record(text, [Target(((0, 2),), "it.n", "F")]) for text in ("IT rains.", "It snows ."))
    data = TrainingData(Lexicon((), ()), [copy, other], [copy, other]).without([Record("It rains .")])
    assert (data.fulltext, data.exemplars) == ([other], [])
