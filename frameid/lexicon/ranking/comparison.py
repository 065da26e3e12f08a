"""What speaks for putting a sense of a word into a frame."""

from collections.abc import Callable, Hashable
from operator import attrgetter

import numpy as np
from scipy.sparse import csr_array

from frameid.embeddings.vectors import normalise
from frameid.lexicon.lemmas import Word, stems
from frameid.lexicon.ranking.form_features import form_features
from frameid.lexicon.ranking.inputs import Senses
from frameid.lexicon.ranking.units import ListedUnits
from frameid.lexicon.sparse import incidence
from frameid.lexicon.vectors.embedders import word_text
from frameid.lexicon.word_senses import NO_SYNSET

type Identity = Callable[[Word], Hashable]
"""A sense does not see the units whose word has the same identity as its own."""
LEMMA: Identity = attrgetter("lemma")
WORD: Identity = tuple

_FAR = np.float32(-0.1)
"""The cosine that stands for "no such unit". It is also the floor, or a hidden unit would leave a trace."""


def by_frame(frames: np.ndarray) -> list[tuple[int, np.ndarray]]:
    """Each frame that occurs, with its positions."""
    order = np.argsort(frames, kind="stable")
    return [
        (frames[cells[0]], cells) for cells in np.split(order, np.flatnonzero(np.diff(frames[order])) + 1)
    ]


class Comparison:
    """Senses beside the listed units. A change to the features needs a new `ranker.FORMAT`."""

    def __init__(self, listed: ListedUnits, senses: Senses, hide: Identity = LEMMA) -> None:
        self.listed, self.senses = listed, senses
        codes: dict[Hashable, int] = {}
        self._theirs, self._mine = (
            np.array([codes.setdefault(hide(word), len(codes)) for word in words])
            for words in (listed.words, senses.words)
        )
        self.pos = np.array([word.pos for word in senses.words])
        words, glosses = list(map(word_text, senses.words)), senses.texts(listed.wordnet)
        self.word_vectors, self.large_vectors = listed.embed.texts(words), listed.embed.words(words)
        self.gloss_vectors = listed.embed.texts(glosses)
        self._stems = [stems(word.lemma) for word in senses.words], list(map(stems, glosses))
        self._form_features = form_features(senses.words, senses.synset, listed.wordnet)
        self._patterns = listed.synset_patterns[senses.synset].toarray()
        self.ties = [self._without_hidden(tie) for tie in listed.ties(senses, *self._stems)]
        self._tie_totals = [tie @ listed.members for tie in self.ties]

    def _without_hidden(self, tie: csr_array) -> csr_array:
        tie.data[np.repeat(self._mine, np.diff(tie.indptr)) == self._theirs[tie.indices]] = 0
        tie.eliminate_zeros()
        return tie

    def seen(self, units: slice, rows: np.ndarray) -> np.ndarray:
        """Whether each of `units` is visible to each of the senses `rows`."""
        return self._theirs[units, None] != self._mine[rows]

    def shortlist(self, size: int, allowed: np.ndarray | None = None) -> np.ndarray:
        """For each item, `size` of the `allowed` frames that are worth a closer look."""
        listed, senses = self.listed, self.senses
        allowed = np.arange(len(listed.frames)) if allowed is None else allowed
        weights = np.sqrt(senses.prior)
        shape = len(senses.starts), len(senses)
        blend = incidence(senses.item, np.arange(len(senses)), shape, weights / senses.total(weights))
        queries = normalise(blend @ (self.word_vectors + 1.5 * self.gloss_vectors))
        units = np.flatnonzero(np.isin(listed.frame, allowed))
        seen = self._theirs[units, None] != self._mine[senses.starts]
        near = np.exp(listed.summary_vectors[units] @ (12 * queries.T)) * seen
        members = listed.members[units].T
        closeness = (members @ near) / np.maximum(members @ seen, 1) ** 0.3
        scores = closeness.T * ((blend @ sum(self._tie_totals)).toarray() + 0.1)
        return allowed[np.argsort(-scores[:, allowed], axis=1, kind="stable")[:, :size]]

    def _likeness(self, frame: int, rows: np.ndarray) -> np.ndarray:
        """How the senses `rows` resemble one frame's name, definition and units, shape [rows, n]."""
        listed, units = self.listed, self.listed.rows_of(frame)
        seen = self.seen(units, rows)
        alike = seen & (listed.pos[units, None] == self.pos[rows])
        count, same = seen.sum(0, dtype=np.float32), alike.sum(0, dtype=np.float32)
        words, large, glosses = (
            vectors[rows].T for vectors in (self.word_vectors, self.large_vectors, self.gloss_vectors)
        )
        described = np.stack([listed.name_vectors[frame], listed.frame_vectors[frame]])
        cosines = np.stack(
            [
                listed.large_vectors[units] @ large,
                *(
                    theirs[units] @ mine
                    for theirs in (listed.word_vectors, listed.definition_vectors)
                    for mine in (words, glosses)
                ),
                listed.gloss_vectors[units] @ glosses,
            ]
        )
        shared = (
            (listed.form_features[units].T[:, :, None] == self._form_features[rows].T[:, None]) & alike
        ).sum(1, dtype=np.float32)
        return np.vstack(
            [
                np.where(seen, cosines, _FAR).max(1, initial=_FAR),
                np.where(alike, cosines, _FAR).max(1, initial=_FAR),
                (cosines * seen).sum(1) / np.maximum(count, 1),
                np.log1p((np.exp(10 * cosines) * seen).sum(1)) / 10,
                described @ words,
                described @ glosses,
                listed.large_name_vectors[frame] @ large,
                shared / (same + 1),
                ((listed.patterns[units] @ self._patterns[rows].T) * alike).sum(0) / (same + 1),
                np.log1p([count, same, shared[-1]]),
                same / (count + 1),
            ]
        ).T

    def _own_features(self) -> np.ndarray:
        senses = self.senses
        return np.column_stack(
            [
                np.log(senses.prior),
                np.log(senses.total(np.ones(len(senses)))),
                senses.synset == NO_SYNSET,
                *(self.pos == pos for pos in "nva"),
                np.vecdot(self.word_vectors, self.gloss_vectors),
            ]
        )

    def features(self, shortlist: np.ndarray) -> np.ndarray:
        """For the frames `shortlist` [items, candidates]: float32 of shape [senses, candidates, features]."""
        listed, frames = self.listed, shortlist[self.senses.item].ravel()
        rows = np.arange(len(frames)) // shortlist.shape[1]
        groups = by_frame(frames)
        likeness = np.vstack([self._likeness(frame, rows[cells]) for frame, cells in groups])
        order = np.concatenate([cells for _, cells in groups])
        mentions = [
            bags.match(words) for bags in (listed.name_stems, listed.frame_stems) for words in self._stems
        ]
        tied = np.column_stack([table.toarray()[rows, frames] for table in (*self._tie_totals, *mentions)])
        parts = [np.log1p(8 * tied), likeness[np.argsort(order)], self._own_features()[rows]]
        return np.hstack(parts, dtype=np.float32).reshape(len(self.senses), shortlist.shape[1], -1)
