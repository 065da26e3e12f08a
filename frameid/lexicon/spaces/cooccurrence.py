"""A semantic space from running text: windows, pointwise mutual information, SVD."""

import re
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import IO, Self

import numpy as np
from scipy.sparse import csr_array

from frameid.embeddings.vectors import Vectors, normalise
from frameid.errors import FrameIdError
from frameid.lexicon.settings import SpaceSettings
from frameid.lexicon.sparse import incidence
from frameid.progress import progress

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_CHUNK = 2_000_000
"""Tokens in memory at a time."""


@dataclass(frozen=True)
class Space:
    """`counts[i]` is how often `vectors.keys[i]` occurs in the text."""

    vectors: Vectors
    counts: np.ndarray

    def frequent(self, least: int) -> set[str]:
        return {lemma for lemma, seen in zip(self.vectors.keys, self.counts, strict=True) if seen >= least}

    def save(self, folder: Path) -> None:
        self.vectors.save(folder)
        np.save(folder / "counts.npy", self.counts)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(Vectors.load(folder), np.load(folder / "counts.npy"))


def _spool(texts: Iterable[str], window: int, file: IO[bytes]) -> list[str]:
    """Write a number for each token, and return the forms by number. Form 0 keeps texts a window apart."""
    numbers: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    gap = [0] * window
    waiting: list[int] = []
    for text in progress(texts, "Reading", unit=" texts"):
        waiting += map(numbers.__getitem__, _WORD.findall(text.lower()))
        waiting += gap
        if len(waiting) > _CHUNK:
            file.write(np.array(waiting, np.int32).tobytes())
            waiting.clear()
    file.write(np.array(waiting, np.int32).tobytes())
    return list(numbers)


def _chunks(file: IO[bytes], overlap: int = 0) -> Iterator[np.ndarray]:
    """Each chunk begins with the last `overlap` tokens of the one before."""
    file.seek(0)
    tokens = np.zeros(overlap, np.int32)
    while block := file.read(4 * _CHUNK):
        tokens = np.concatenate([tokens[len(tokens) - overlap :], np.frombuffer(block, np.int32)])
        yield tokens


def _count_pairs(
    file: IO[bytes], rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int], window: int
) -> csr_array:
    """`rows` [n, forms] and `columns` [forms] give the cells that a form counts for; -1 is none."""
    total = csr_array(shape, dtype=np.float32)
    for tokens in progress(_chunks(file, window), "Counting", unit=" chunks"):
        row, column, cells = rows[:, tokens], columns[tokens], []
        for distance in range(1, window + 1):
            later, earlier = slice(window, None), slice(window - distance, -distance)
            for target, context in ((later, earlier), (earlier, later)):
                both = (row[:, target] >= 0) & (column[context] >= 0)
                cells.append((row[:, target] * np.int64(shape[1]) + column[context])[both])
        codes, counts = np.unique(np.concatenate(cells), return_counts=True)
        total += incidence(
            (codes // shape[1]).astype(np.int32), (codes % shape[1]).astype(np.int32), shape, counts
        )
    return total


def positive_pmi(counts: csr_array, min_context_count: int) -> csr_array:
    """In place. Contexts seen in fewer than `min_context_count` windows are dropped."""
    counts.data *= (counts.sum(axis=0) >= min_context_count)[counts.indices]
    counts.eliminate_zeros()
    by_row, by_column = counts.sum(axis=1), counts.sum(axis=0)
    counts.data /= np.repeat(by_row / max(by_row.sum(), 1), np.diff(counts.indptr))
    counts.data /= by_column[counts.indices]
    np.log(np.maximum(counts.data, 1, out=counts.data), out=counts.data)
    counts.eliminate_zeros()
    return counts


def build_space(
    texts: Iterable[str], targets: Sequence[str], lemmatise: Callable[[str], str], settings: SpaceSettings
) -> Space:
    """The vectors of those `targets` that occur. A token counts for its lemma, and for itself if a target.

    The text is read once and never held whole. Windows do not reach from one of `texts` into the next.
    """
    from sklearn.utils.extmath import randomized_svd

    with tempfile.TemporaryFile() as file:
        forms = _spool(texts, settings.window, file)
        seen: np.ndarray = sum(
            (np.bincount(tokens, minlength=len(forms)) for tokens in _chunks(file)), np.zeros(len(forms))
        )
        seen[0] = 0
        lemmas = ["", *(lemmatise(form).lower() for form in forms[1:])]
        row_of = {target: row for row, target in enumerate(targets)}
        rows = np.array([[row_of.get(word, -1) for word in words] for words in (lemmas, forms)], np.int32)
        rows[1, rows[0] == rows[1]] = -1
        columns = _context_columns(lemmas, seen, settings.contexts)
        pairs = _count_pairs(file, rows, columns, (len(targets), int(columns.max()) + 1), settings.window)
    matrix = positive_pmi(pairs, settings.min_context_count)
    kept = np.flatnonzero(np.diff(matrix.indptr))
    if len(kept) < 2:
        raise FrameIdError(
            f"The text has {int(seen.sum()):,} words, too few for a semantic space; name a larger corpus."
        )
    left, strengths, _ = randomized_svd(matrix, settings.dimensions, n_iter=4, random_state=0)
    counts = np.bincount(rows[rows >= 0], np.broadcast_to(seen, rows.shape)[rows >= 0], len(targets))
    return Space(
        Vectors([targets[row] for row in kept.tolist()], normalise(left[kept] * strengths)),
        counts[kept].astype(np.int64),
    )


def _context_columns(lemmas: list[str], seen: np.ndarray, most: int) -> np.ndarray:
    """For each form, the rank of its lemma among the `most` frequent ones, or -1."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    lemma = np.array([numbers[word] for word in lemmas])
    ranks = np.argsort(np.argsort(-np.bincount(lemma, seen), kind="stable"))[lemma]
    return np.where((ranks < most) & (seen > 0), ranks, -1).astype(np.int32)
