"""The learned ranking: small networks that score a sense for a frame."""

import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from frameid.errors import FrameIdError
from frameid.files import atomic_file
from frameid.lexicon.ranking.comparison import Comparison
from frameid.lexicon.ranking.inputs import Senses
from frameid.lexicon.word_senses import Sense
from frameid.streams import chunks

FORMAT = 1
CANDIDATES = 48
MOST_SENSES = 12
MOST_AT_ONCE = 4
"""Batches or folds side by side. Each takes much memory, and more would wait for Python's lock."""
_BATCH = 2000
_LAYERS = 3


class Ranking(NamedTuple):
    """`frames` [items, candidates] are positions in `ListedUnits.frames`, best first. An item's `scores` sum
    to less than 1: the rest is the chance that no frame fits. `rows` holds the sense behind each."""

    frames: np.ndarray
    scores: np.ndarray
    rows: np.ndarray


def batches(items: Sequence[Sequence[Sense]]) -> list[Senses]:
    """A few items at a time, which bounds the memory. Each item's senses come commonest first."""
    return [Senses.of([item[:MOST_SENSES] for item in part]) for part in chunks(items, _BATCH)]


@dataclass(frozen=True, eq=False)
class Ranker:
    """The mean of several networks. A layer's weights are [members, in, out], its bias [members, out]."""

    weights: list[np.ndarray]
    biases: list[np.ndarray]

    @classmethod
    def join(cls, rankers: Sequence[Self]) -> Self:
        return cls(
            [np.concatenate(layer) for layer in zip(*(ranker.weights for ranker in rankers), strict=True)],
            [np.concatenate(layer) for layer in zip(*(ranker.biases for ranker in rankers), strict=True)],
        )

    def logits(self, features: np.ndarray) -> np.ndarray:
        """The log odds of each sense and frame against "no frame"."""
        outputs = []
        for member in range(len(self.weights[0])):
            values = features.reshape(-1, features.shape[-1])
            for layer, (weights, bias) in enumerate(zip(self.weights, self.biases, strict=True)):
                values = (np.maximum(values, 0, out=values) if layer else values) @ weights[member]
                values += bias[member]
            outputs.append(values)
        return np.mean(outputs, axis=0).reshape(features.shape[:-1])

    def rank(
        self, comparison: Comparison, allowed: np.ndarray | None = None, candidates: int = CANDIDATES
    ) -> Ranking:
        senses, frames = comparison.senses, comparison.shortlist(candidates, allowed)
        odds = np.exp(self.logits(comparison.features(frames)).astype(np.float64))
        totals = np.add.reduceat(odds, senses.starts)
        rows = np.maximum.reduceat(
            (odds == senses.peak(odds)) * np.arange(len(senses))[:, None], senses.starts
        )
        order = np.argsort(-totals, axis=1, kind="stable")
        scores = totals / (1 + totals.sum(axis=1, keepdims=True))
        return Ranking(*(np.take_along_axis(table, order, axis=1) for table in (frames, scores, rows)))

    def save(self, path: Path) -> None:
        with atomic_file(path) as draft, draft.open("wb") as file:
            np.savez(file, *self.weights, *self.biases, format=FORMAT)

    @classmethod
    def load(cls, path: Path) -> Self:
        remedy = "fit it again."
        try:
            with np.load(path, allow_pickle=False) as stored:
                if stored["format"] != FORMAT:
                    raise FrameIdError(f"{path} has format {stored['format']}, not {FORMAT}; {remedy}")
                arrays = [stored[f"arr_{number}"] for number in range(2 * _LAYERS)]
        except (OSError, EOFError, ValueError, KeyError, zipfile.BadZipFile) as error:
            raise FrameIdError(f"{path} is not a whole ranker ({error}); {remedy}") from error
        return cls(arrays[:_LAYERS], arrays[_LAYERS:])
