"""What sense-tagged text teaches: how often each sense is used, and the centroid of its contexts."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from scipy import sparse

from frameid.wordnet.graph import WordNet
from frameid.wordnet.mentions import NO_SENSE, Candidate

POS_OF_CLASS = np.array([2, 2, 3, *[0] * 26, *[1] * 15, 2, 4])
"""For WordNet's 45 lexicographer files and for NO_SENSE: noun 0, verb 1, adjective 2, adverb 3, none 4."""

_SHRINKAGE = 0.05
_MATRICES = ("sums", "centre", "whitening", "classifier")


def classes_of(wordnet: WordNet) -> np.ndarray:
    """The lexicographer file of each synset; NO_SENSE's class is at -1."""
    return np.concatenate([wordnet.synsets["supersense"].to_numpy(), [len(POS_OF_CLASS) - 1]])


def sums_by(labels: Sequence[Hashable], matrix: np.ndarray) -> tuple[dict, np.ndarray]:
    """A row for each distinct label, with the sum of its rows of `matrix`. One more, at -1, is zero."""
    index: dict[Hashable, int] = {}
    rows = [index.setdefault(label, len(index)) for label in labels]
    members = (np.ones(len(rows), np.float32), (rows, np.arange(len(rows))))
    return index, sparse.csr_array(members, (len(index) + 1, len(rows))) @ matrix


def _discriminant(words: np.ndarray, classes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Linear discriminant analysis of centred vectors: the whitening, and the classifier that follows it."""
    sizes = np.bincount(classes, minlength=len(POS_OF_CLASS))[:, None]
    index, sums = sums_by(classes.tolist(), words)
    means = sums[[index.get(number, -1) for number in range(len(sizes))]] / np.maximum(sizes, 1)
    values, axes = np.linalg.eigh((words.T @ words - (means * sizes).T @ means) / len(words))
    values = np.maximum(values, 1e-6)
    whitening = axes / np.sqrt(values + _SHRINKAGE * values.mean())
    means = means @ whitening
    classifier = np.vstack([means.T, np.log(sizes[:, 0] + 0.1) - (means**2).sum(1) / 2])
    return whitening.astype(np.float32), classifier.astype(np.float32)


@dataclass(frozen=True, eq=False)
class Prototypes:
    tally: Counter[tuple[str, Candidate]]  # uses by word form and sense
    sums: np.ndarray  # of the whitened vectors of each of `senses`
    centre: np.ndarray
    whitening: np.ndarray
    classifier: np.ndarray  # from a whitened vector to the classes; the last row is the bias

    @classmethod
    def learn(cls, wordnet: WordNet, forms: list[str], words: np.ndarray, answers: list[Candidate]) -> Self:
        """The word `forms[i]`, whose vector in its sentence is `words[i]`, means `answers[i]`."""
        centre = words.mean(0)
        words = words - centre
        whitening, classifier = _discriminant(words, classes_of(wordnet)[[sense.synset for sense in answers]])
        sums = sums_by(answers, words)[1][:-1] @ whitening
        return cls(Counter(zip(forms, answers, strict=True)), sums, centre, whitening, classifier)

    @cached_property
    def senses(self) -> list[Candidate]:
        return list(dict.fromkeys(sense for _, sense in self.tally))

    @cached_property
    def uses(self) -> Counter[Candidate | int]:
        """How often each sense and each synset is tagged."""
        uses: Counter[Candidate | int] = Counter()
        for (_, sense), count in self.tally.items():
            if sense != NO_SENSE:
                uses[sense] += count
                uses[sense.synset] += count
        return uses

    def save(self, folder: Path) -> None:
        rows = [{"form": form, **sense._asdict(), "count": n} for (form, sense), n in self.tally.items()]
        pq.write_table(pa.Table.from_pylist(rows), folder / "tally.parquet")
        for name in _MATRICES:
            np.save(folder / f"{name}.npy", getattr(self, name), allow_pickle=False)

    @classmethod
    def load(cls, folder: Path) -> Self:
        rows = zip(*pq.read_table(folder / "tally.parquet").to_pydict().values(), strict=True)
        tally = Counter({(form, Candidate(lemma, synset)): count for form, lemma, synset, count in rows})
        return cls(tally, *(np.load(folder / f"{name}.npy", allow_pickle=False) for name in _MATRICES))
