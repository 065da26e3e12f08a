"""Links from lexical units to WordNet senses, by a logistic model of definitions and neighbours."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np

from frameid.corpora.reading import read_rows
from frameid.errors import FrameIdError
from frameid.lexicon.lemmas import stems
from frameid.lexicon.ranking.comparison import Comparison
from frameid.lexicon.ranking.ranker import Ranker
from frameid.lexicon.ranking.units import ListedUnits
from frameid.lexicon.sparse import matches
from frameid.lexicon.word_senses import NO_SYNSET

LABELS = Path(__file__).with_name("link_labels.tsv")
"""Model-labelled senses of FrameNet 1.7 units, none of them in a frame on which the links are evaluated."""
type Labels = Mapping[tuple[str, str], set[str]]
"""The right synset keys of each (frame, lu)."""


class Link(NamedTuple):
    frame: str
    lu: str
    synset: str
    score: float


def read_labels(path: Path = LABELS) -> Labels:
    """A table with the columns frame, lu and synsets; the last holds keys parted by spaces."""
    labels: dict[tuple[str, str], set[str]] = {}
    columns = ("frame", "lu", "synsets")
    for place, row in read_rows(path, columns):
        if absent := [name for name in columns if name not in row]:
            raise FrameIdError(f"{place}: the column '{absent[0]}' is missing; give {', '.join(columns)}.")
        frame, lu, synsets = (str(row[name] or "").strip() for name in columns)
        if frame and lu:
            labels.setdefault((frame, lu), set()).update(synsets.split())
    return labels


def _rival_likeness(listed: ListedUnits) -> np.ndarray:
    """How like each sense's gloss is to the word's best-fitting definition in another frame, or 0."""
    senses = listed.senses
    rows, units = matches(senses.words, listed.words)
    other = listed.frame[units] != listed.frame[senses.item[rows]]
    rows, units = rows[other], units[other]
    best = np.zeros(len(senses), np.float32)
    np.maximum.at(best, rows, np.vecdot(listed.sense_vectors[rows], listed.definition_vectors[units]))
    return best


def link_features(listed: ListedUnits, ranker: Ranker) -> np.ndarray:
    """A row for each sense of each unit."""
    senses, frames = listed.senses, listed.frame[listed.senses.item]
    fit = (
        ranker.logits(Comparison(listed, senses).features(listed.frame[:, None]))[:, 0]
        - np.log(senses.prior) / 2
    )
    defined = np.vecdot(listed.sense_vectors, listed.definition_vectors[senses.item])
    framed = np.vecdot(listed.sense_vectors, listed.frame_vectors[frames])
    glosses = [stems(text.partition(": ")[2]) for text in senses.texts(listed.wordnet)]
    shared = listed.definition_stems.match(glosses)[np.arange(len(senses)), senses.item]
    signs = np.column_stack([fit, defined, framed, shared, np.log(senses.prior)])
    rival = _rival_likeness(listed)
    return np.column_stack(
        [
            signs,
            signs - senses.peak(signs),
            np.log(senses.total(np.ones(len(senses)))),
            np.sqrt(listed.sense_weights),
            np.maximum(rival - defined, 0),
            rival > 0,
            listed.pos[senses.item] == "v",
        ]
    )


def link_senses(listed: ListedUnits, ranker: Ranker, labels: Labels) -> list[Link]:
    """Every sense of every unit, with the probability that it is the unit's."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    in_wordnet = listed.senses.synset != NO_SYNSET
    features = link_features(listed, ranker)[in_wordnet]
    pairs = zip(
        listed.senses.item[in_wordnet].tolist(), listed.senses.synset[in_wordnet].tolist(), strict=True
    )
    links = [
        (listed.units[unit].frame, listed.units[unit].lu, listed.wordnet.keys[synset])
        for unit, synset in pairs
    ]
    right = {
        row: key in labels[frame, lu] for row, (frame, lu, key) in enumerate(links) if (frame, lu) in labels
    }
    if len(set(right.values())) < 2:
        raise FrameIdError(
            "The sense labels need right and wrong senses of this lexicon's units; use FrameNet 1.7."
        )
    model = make_pipeline(StandardScaler(), LogisticRegression(alpha=1 / 0.3)).fit(
        features[list(right)], list(right.values())
    )
    scores = model.predict_proba(features)[:, 1].round(4).tolist()
    return [Link(*link, score) for link, score in sorted(dict(zip(links, scores, strict=True)).items())]
