from dataclasses import replace

import numpy as np
import pytest

from frameid.errors import FrameIdError
from frameid.lexicon.lemmas import Word, fold_of
from frameid.lexicon.ranking import fitting
from frameid.lexicon.ranking.comparison import Comparison
from frameid.lexicon.ranking.inputs import Senses
from frameid.lexicon.ranking.ranker import Ranker
from frameid.lexicon.ranking.units import ListedUnits
from frameid.lexicon.settings import RankerSettings
from frameid.lexicon.word_senses import senses_of
from tests.toy_lexicon import LEXICON, UNITS

SETTINGS = RankerSettings(folds=3, members=1, epochs=60)


def changed(listed, change):
    lexicon = replace(LEXICON, units=tuple(filter(None, map(change, LEXICON.units))))
    return lexicon, ListedUnits(lexicon, listed.walks, listed.embed)


@pytest.mark.parametrize("lu", ["win.v", "tie.n", "stroll.v", "tasty.a"])
def test_holding_a_lemma_out_equals_deleting_it(listed, lu):
    word = Word.of(lu)
    _, without = changed(listed, lambda unit: unit if Word.of(unit.lu).lemma != word.lemma else None)
    hidden, deleted = (
        Comparison(units, Senses.of([senses_of(word, listed.wordnet)])) for units in (listed, without)
    )
    shortlist = hidden.shortlist(5)
    assert shortlist.tolist() == deleted.shortlist(5).tolist()
    assert hidden.features(shortlist) == pytest.approx(deleted.features(shortlist), abs=1e-5)


def test_a_word_s_own_entries_never_reach_its_score(listed):
    """Neither through its features nor through the fitting."""
    wrong = {"frame": "Food", "definition": "stuff to eat"}
    moved = changed(listed, lambda unit: unit._replace(**wrong) if unit.lu in ("win.v", "win.n") else unit)
    other = next(word for word in listed.words if fold_of(word.lemma, 3) != fold_of("win", 3))
    before, after = (
        fitting.rank_in_folds(lexicon, units, [Word("win", "v"), other], UNITS, SETTINGS)[0]
        for lexicon, units in ((LEXICON, listed), moved)
    )
    assert after[0] == pytest.approx(before[0], rel=1e-3)
    assert after[1] != pytest.approx(before[1], rel=1e-3)


def test_folds_give_the_same_side_by_side_as_in_turn(listed, two_cores, monkeypatch):
    together, _ = fitting.rank_in_folds(LEXICON, listed, listed.words, UNITS, SETTINGS)
    monkeypatch.setattr(fitting, "MOST_AT_ONCE", 1)
    assert fitting.rank_in_folds(LEXICON, listed, listed.words, UNITS, SETTINGS)[0] == together


def test_it_learns_and_survives_saving(listed, tmp_path):
    fitting.fit(listed, SETTINGS).save(tmp_path / "ranker.npz")
    words = [senses_of(Word.of(lu), listed.wordnet) for lu in ("scarf.n", "cake.n", "stride.v", "boil.v")]
    ranking = Ranker.load(tmp_path / "ranker.npz").rank(Comparison(listed, Senses.of(words)))
    assert [listed.frames[n] for n in ranking.frames[:, 0]] == [
        "Clothing",
        "Food",
        "Self_motion",
        "Apply_heat",
    ]
    assert (np.diff(ranking.scores) <= 0).all()
    assert (ranking.scores.sum(axis=1) < 1).all()


def test_a_wrong_file_names_the_remedy(tmp_path):
    np.savez(tmp_path / "newer.npz", format=99)
    (tmp_path / "cut.npz").write_bytes((tmp_path / "newer.npz").read_bytes()[:50])
    for name, message in (("newer.npz", "format 99"), ("cut.npz", "not a whole ranker")):
        with pytest.raises(FrameIdError, match=f"{message}.*fit it again"):
            Ranker.load(tmp_path / name)
