"""The model-written glossary, and how it corrects a generated lexicon."""

import csv

import pytest

import frameid
from frameid.training.transfer.switching import Translation
from stages.training import glossary, lexicons

SENSES = {"sell.v": {"Commerce_sell": 1.0}, "leave.v": {"Departing": 0.75, "Quitting": 0.25}}


@pytest.fixture
def corrected(tmp_path, monkeypatch):
    def run(generated, labels=""):
        (words := tmp_path / "glossary.tsv").write_text("en\tde\nsell.v\tverkaufen\nleave.v\tverlassen\n")
        (labelled := tmp_path / "labelled.tsv").write_text(f"lang\tframe\tshare\tlus\n{labels}")
        monkeypatch.setattr(glossary, "GLOSSARY", words)
        monkeypatch.setattr(lexicons, "LABELLED", labelled)
        entries = glossary.corrected("de", [Translation(*entry) for entry in generated], SENSES)
        return {(entry.lu, entry.frame): entry.score for entry in entries}

    return run


def test_a_translation_takes_the_frames_of_its_english_word_and_outweighs_the_generated_ones(corrected):
    scores = corrected([("verkaufen.v", "Suasion", 0.9, "talk.v"), ("Haus.n", "Buildings", 0.9, "house.n")])
    assert scores["verkaufen.v", "Commerce_sell"] > scores["verkaufen.v", "Suasion"]
    assert scores["verlassen.v", "Departing"] == pytest.approx(3 * scores["verlassen.v", "Quitting"])
    assert scores["Haus.n", "Buildings"] == 0.9


def test_labelled_frames_replace_all_others_of_their_lemma(corrected):
    scores = corrected([("verlassen.a", "Alone", 0.9, "alone.a")], "de\tAbandonment\t0.8\tverlassen.v\n")
    assert {key: score for key, score in scores.items() if "verlassen" in key[0]} == {
        ("verlassen.v", "Abandonment"): 0.8
    }


def test_the_glossary_has_whole_rows_and_mostly_framenets_words():
    rows = list(csv.DictReader(glossary.GLOSSARY.read_text("utf-8").splitlines(), delimiter="\t"))
    listed = {unit.lu for unit in frameid.load().lexicon.units}
    assert all(None not in (*row, *row.values()) for row in rows)
    assert sum(row["en"] in listed for row in rows) > 0.7 * len(rows)
