import random
from collections import Counter

import pandas as pd
import pytest

from frameid.inventory import Lexicon
from frameid.lexicon.senses import mapping
from frameid.lexicon.settings import TranslationSettings
from frameid.lexicon.translation import gold as foreign
from frameid.lexicon.translation import labels
from frameid.lexicon.translation.alignment import count_translations, link_words, pair_sentences
from frameid.lexicon.translation.entries import english_senses, generate, generate_as_paper, sizes, unlisted
from frameid.lexicon.translation.usage import common_verbs, with_usage
from frameid.lexicon.translation.wordnets import read_word_senses, sense_table
from frameid.lexicon.word_senses import tag_counts
from frameid.records import Record, Target
from frameid.wordnet.languages import SOURCES, read_lemmas, wordnet_files
from tests.toy_lexicon import LEXICON, key

LOOSE = TranslationSettings(min_fit=0.2, max_frames=1)


@pytest.fixture(scope="module")
def files(corpora):
    return wordnet_files("it", [corpora / name for name in SOURCES])


@pytest.fixture(scope="module")
def words(files, wordnet):
    return read_word_senses(files, wordnet.index, tag_counts(wordnet))


def test_a_generated_lexicon(wordnet, listed, frames, words):
    entries = generate(sense_table(words), frames, listed.units, wordnet, LOOSE)
    found = entries.set_index("lu").drop(columns="score")
    assert found.loc["cappotto.n"].tolist() == ["Clothing", key("coat"), "coat.n", "synonym"]
    assert found.loc["torta.n"].tolist() == ["Food", key("cake"), "food.n", "hypernym"]
    assert entries["score"].between(0.1, 1).all() and sizes(entries)["verbs"] == 1


def test_a_common_verb_keeps_its_best_frame_under_any_cut(wordnet, listed, frames, words):
    common = common_verbs(words, {"passeggiare": Counter(stroll=5), "pane": Counter(bread=9)})
    entries = generate(
        sense_table(words), frames, listed.units, wordnet, TranslationSettings(min_score=1), common
    )
    assert entries[["lu", "frame"]].to_numpy().tolist() == [["passeggiare.v", "Self_motion"]]


def test_the_english_lexicon_has_only_what_is_not_listed(wordnet, listed, frames):
    entries = unlisted(generate(english_senses(wordnet), frames, listed.units, wordnet, LOOSE), listed.units)
    found = dict(entries[["lu", "frame"]].to_numpy())
    assert (found["scarf.n"], found["victory.n"]) == ("Clothing", "Finish_competition")
    assert not found.keys() & {"coat.n", "rome.n"}


def test_alignment_learns_a_dictionary_from_documents_whose_lines_do_not_match():
    draw = random.Random(0)
    english = [draw.sample([f"e{n}" for n in range(60)], 8) for _ in range(200)]
    ours = [[word.replace("e", "f") for word in draw.sample(line, 8)] for line in english[7:]]
    places = pair_sentences(ours, english, {f"f{n}": [f"e{n}"] for n in range(45)})
    pairs = [(ours[row], english[column]) for row, column in places]
    learnt = {word: counts.most_common(1)[0][0] for word, counts in count_translations(pairs).items()}
    assert len(pairs) > 170 and learnt == {f"f{n}": f"e{n}" for n in range(60)}
    assert (count_translations([]), list(pair_sentences([[]], english, {}))) == ({}, [])


def test_a_repeated_word_is_linked_by_its_neighbours():
    draw = random.Random(0)
    nouns = [draw.sample(range(20), 2) for _ in range(100)]
    pairs = [([*"xyzw", "der", f"f{a}", "der", f"f{b}"], ["the", f"e{a}", "the", f"e{b}"]) for a, b in nouns]
    dictionary = [([f"f{n}"], [f"e{n}"]) for n in range(20)] * 5 + [(["der"], ["the"])] * 300
    links = link_words(pairs + dictionary)[0]
    assert links[-3:] == [(5, 1), (6, 2), (7, 3)]


def test_translations_weigh_senses_and_add_words(wordnet):
    necktie, draw, boil = (wordnet.index[key(lemma)] for lemma in ("necktie", "draw", "boil"))
    seen = {
        "pari": Counter(draw=20),
        "bollire": Counter(boil=9),
        "bollito": Counter(boil=9),
        "di": Counter(of=90),
    }
    words = with_usage({"pari.n": {necktie: 0.7, draw: 0.3}}, seen, "it", wordnet)
    assert words.keys() == {"pari.n", "bollire.v"}
    assert words["pari.n"][draw] > 0.7 and sum(words["pari.n"].values()) == pytest.approx(1)
    assert 0.5 < words["bollire.v"][boil] < 0.7


def test_labelled_verbs_replace_generated_ones_and_a_sample_gives_the_precision():
    rows = {"frame": ["Sex", "Food", "Food"], "lu": ["fare.v", "pane.n", "re.n"], "score": [0.3, 0.9, 0.2]}
    entries = labels.with_common_verbs(pd.DataFrame(rows), verbs := labels.read(labels.COMMON_VERBS, "ita"))
    assert entries[entries["lu"] == "fare.v"]["frame"].tolist()[:2] == ["Intentionally_act", "Causation"]
    assert set(verbs["frame"]) <= Lexicon.load().definitions.keys() and "Sex" not in set(entries["frame"])
    figures = labels.precision(
        entries, pd.DataFrame(rows).drop(columns="score").assign(fits=["no", "yes", "no"])
    )
    assert figures == {"all": {"cases": 2, "precision": 50}, "high_score": {"cases": 1, "precision": 100}}


def test_the_paper_s_lexicon_against_gold(wordnet, hierarchy, files, words):
    entries = generate_as_paper(mapping.paper_links(LEXICON, wordnet, hierarchy, 2), read_lemmas(files[:1]))
    pairs = [
        ("Cappotto", "Clothing"),
        ("pane", "Apply_heat"),
        ("torta", "Food"),
        ("cibo", "Gone"),
        ("pane", "Food"),
    ]
    task = foreign.gold_task(
        [Record(text, [Target(((0, len(text)),), frame=frame)]) for text, frame in pairs], LEXICON, str
    )
    assert list(task.frames) == ["Apply_heat", "Clothing", "Food"]
    scores = foreign.score_lexicon(entries, task.gold)
    assert [scores[name] for name in ("precision", "recall", "coverage")] == [66.67, 50, 66.67]
    akin = foreign.paradigmatic_similarity(task, words, wordnet, hierarchy, 2)
    assert akin.argmax(axis=1).tolist() == [1, 2, 2]
