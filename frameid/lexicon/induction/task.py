"""Lexical unit induction by the paper's models, and its leave-one-out evaluation."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from frameid.embeddings.vectors import Vectors
from frameid.inventory import Lexicon, split_lu
from frameid.lexicon.induction import distributional
from frameid.lexicon.induction.density import Hierarchy
from frameid.lexicon.induction.paradigmatic import Paradigmatic
from frameid.lexicon.lemmas import Word, words_by_frame
from frameid.lexicon.settings import FilterSettings, PaperSettings
from frameid.lexicon.sparse import incidence, matches
from frameid.wordnet.graph import WordNet

DEPTH = 20
POS = ("n", "v", "a")
type Rankings = list[list[str]]
"""For each held-out unit, the best frames in order."""


@dataclass(frozen=True)
class Task:
    """To choose among `frames`, given with their known words, a right frame for each unit of `gold`."""

    frames: dict[str, list[Word]]
    gold: dict[str, set[str]]

    @property
    def words(self) -> list[Word]:
        return [Word.of(lu) for lu in self.gold]

    def accuracy(
        self,
        rankings: Rankings,
        only: Collection[str] | None = None,
        depths: Iterable[int] = range(1, DEPTH + 1),
    ) -> dict[str, float]:
        """The percentage of units with a right frame among the first k, for each k of `depths`."""
        firsts = np.array(
            [
                next((place for place, frame in enumerate(ranking) if frame in right), DEPTH)
                for (lu, right), ranking in zip(self.gold.items(), rankings, strict=True)
                if only is None or lu in only
            ]
        )
        return {f"top{k}": round(100 * int((firsts < k).sum()) / max(len(firsts), 1), 2) for k in depths}

    def summary(self, methods: Mapping[str, Rankings]) -> dict[str, Any]:
        accuracies = {name: self.accuracy(rankings) for name, rankings in methods.items()}
        return {"frames": len(self.frames), "units": len(self.gold), "methods": accuracies}

    def table(self, methods: Mapping[str, Rankings]) -> pd.DataFrame:
        rows = [
            (name, lu, frames[:10])
            for name, rankings in methods.items()
            for lu, frames in zip(self.gold, rankings, strict=True)
        ]
        return pd.DataFrame(rows, columns=["method", "lu", "frames"])


def english_task(lexicon: Lexicon, filters: FilterSettings, frequent: Collection[str] | None = None) -> Task:
    """The nouns, verbs and adjectives of the larger frames whose lemma is letters only.

    With `frequent`, the paper's filter, all other units go before the frames are counted.
    """

    def asked(lu: str) -> bool:
        lemma, pos = split_lu(lu)
        return pos in POS and lemma.isalpha() and (frequent is None or lemma.lower() in frequent)

    units = [unit for unit in lexicon.units if frequent is None or asked(unit.lu)]
    sizes = Counter(unit.frame for unit in units)
    units = [unit for unit in units if sizes[unit.frame] >= filters.min_units]
    gold: dict[str, set[str]] = {}
    for unit in sorted(unit for unit in units if asked(unit.lu)):
        gold.setdefault(unit.lu, set()).add(unit.frame)
    return Task(words_by_frame(units), gold)


def sizes_without(frames: Mapping[str, Sequence[Word]], lemmas: Sequence[str]) -> np.ndarray:
    """[lemmas, frames]: how many words each frame has once the lemma has left it."""
    sizes = np.array([len(words) for words in frames.values()])
    rows, entries = matches(lemmas, [word.lemma for words in frames.values() for word in words])
    columns = np.repeat(np.arange(len(sizes)), sizes)[entries]
    return sizes - incidence(rows, columns, (len(lemmas), len(sizes))).toarray()


def _ranked(names: Sequence[str], scores: np.ndarray, sizes: np.ndarray) -> Rankings:
    """By score, then by size, then in the order of `names`.

    The three are packed into one integer, which sorts many times faster than three keys do. Floats that are
    not negative have the same order as their bits.
    """
    keys = scores.astype(np.float32).view(np.int32).astype(np.int64) << 32
    keys |= np.minimum(sizes, 0xFFFF).astype(np.int64) << 16 | (0xFFFF - np.arange(len(names)))
    keys.sort()
    return np.array(names, dtype=object)[0xFFFF - (keys[:, ::-1][:, :DEPTH] & 0xFFFF)].tolist()


def paper_rankings(
    names: Sequence[str], sizes: np.ndarray, near: np.ndarray, akin: np.ndarray, settings: PaperSettings
) -> dict[str, Rankings]:
    """The baseline, the two models and their product, from sim_LSF (`near`) and sim_WN (`akin`)."""
    near = np.where(near >= settings.min_similarity, near, 0)
    # Frames that are near no cluster come last, in the paradigmatic order.
    combined = np.where(near > 0, near * np.maximum(akin, settings.epsilon), akin * 1e-20)
    scores = {"largest": sizes, "distributional": near, "paradigmatic": akin, "combined": combined}
    return {method: _ranked(names, score, sizes) for method, score in scores.items()}


def leave_one_out(
    task: Task, wordnet: WordNet, hierarchy: Hierarchy, space: Vectors, settings: PaperSettings
) -> dict[str, Rankings]:
    """Each unit is ranked by models from which its lemma has gone, under every part of speech."""
    words = task.words
    lemmas = [word.lemma for word in words]
    akin = np.zeros((len(words), len(task.frames)))
    for pos in POS:
        rows = [row for row, word in enumerate(words) if word.pos == pos]
        model = Paradigmatic(task.frames, pos, wordnet, hierarchy, settings.tau)
        akin[rows] = model.similarity(
            [words[row].synsets(wordnet) for row in rows], [lemmas[row] for row in rows]
        )
    members = {frame: [word.lemma for word in known] for frame, known in task.frames.items()}
    near = distributional.similarity(members, space, lemmas, settings.cluster_threshold)
    return paper_rankings(list(task.frames), sizes_without(task.frames, lemmas), near, akin, settings)
