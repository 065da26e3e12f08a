"""From the vectors of candidates to the logits of their frames, and of their being targets.

Every sum here runs over one candidate alone, so that a score does not depend on the rest of the batch.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from frameid.network.scale import SCALE
from frameid.text.candidates import Candidate


@dataclass(frozen=True, eq=False)
class Head:
    """With several `members`, vectors and rows have a stretch of equal width for each."""

    table: np.ndarray  # (frames, width)
    detectors: np.ndarray  # (shapes, width + 2): weights for the vector, the lexicon's best cosine and 1
    members: int = 1

    @classmethod
    def mean(cls, members: Sequence[tuple[np.ndarray, np.ndarray]]) -> Head:
        """The head whose logits are the mean of those of several tables and detectors."""
        tables, each = zip(*members, strict=True)
        detectors = np.hstack([*(one[:, :-2] for one in each), np.sum([one[:, -2:] for one in each], 0)])
        return cls(np.hstack(tables) / len(members), detectors / len(members), len(members))

    def normalise(self, vectors: np.ndarray) -> None:
        stretches = vectors.reshape(-1, vectors.shape[1] // self.members)
        stretches /= np.sqrt(np.einsum("ij,ij->i", stretches, stretches))[:, None]

    def __call__(
        self, vectors: np.ndarray, candidates: Sequence[Candidate]
    ) -> tuple[list[list[float]], list[float]]:
        """For each candidate: the logits of its listed frames, and the logit that it is a target."""
        sizes = np.array([len(candidate.entry.frames) for candidate in candidates], np.intp)
        frames = np.array([frame for candidate in candidates for frame in candidate.entry.frames], np.intp)
        owners = np.repeat(np.arange(len(candidates)), sizes)
        cosines = np.einsum("ij,ij->i", vectors[owners], self.table[frames])
        fit = np.full(len(candidates), -1, np.float32)
        np.maximum.at(fit, owners, cosines)
        detectors = self.detectors[[candidate.shape for candidate in candidates]]
        evokes = np.einsum("ij,ij->i", vectors, detectors[:, :-2]) + fit * detectors[:, -2] + detectors[:, -1]
        logits = (cosines * SCALE).tolist()
        return [logits[start:end] for start, end in pairwise([0, *sizes.cumsum().tolist()])], evokes.tolist()

    def all_frames(self, vectors: np.ndarray) -> np.ndarray:
        """(candidates, frames) logits. A matrix product's BLAS threads would compete with the tagger's."""
        return np.vecdot(vectors[:, None], self.table).astype(np.float64) * SCALE
