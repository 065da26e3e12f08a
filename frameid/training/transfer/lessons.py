"""Pairs as training examples: a row for each linked word, with what the teacher said of its translation."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from frameid.progress import progress
from frameid.text.candidates import Candidate, Entry
from frameid.training.frames.examples import ExampleColumns, Examples, Row, Source
from frameid.training.transfer.pairs import Pair
from frameid.training.transfer.projection import Side
from frameid.training.transfer.taught import FRAMES_KEPT, Taught

_GLOSS, _FUNCTION_WORD = 0.25, 0.5  # the weights of their states


class Lesson(NamedTuple):
    pair: Pair
    source: Source  # FULLTEXT for natural text, and EXEMPLAR for switched
    glosses: Collection[int] = ()


class Labels(NamedTuple):
    """A row for each candidate of the examples. A weight of 0 says that nothing is known."""

    rows: np.ndarray  # of the teacher's states
    state_weights: np.ndarray
    frames: np.ndarray
    shares: np.ndarray  # they sum to the frames' weight
    chances: np.ndarray
    chance_weights: np.ndarray


def build_lessons(
    lessons: Iterable[Lesson], taught: Taught, sides: Mapping[str, Side]
) -> tuple[Examples, Labels]:
    columns, rows = ExampleColumns(), []
    for pair, source, glosses in progress(lessons, "Preparing lessons"):
        side, words = sides[pair.lang], taught.words[pair.english]
        targets = {start: word.target for start, word in words.items() if word.target is not None}
        pair = pair._replace(links=[link for link in pair.links if link[1] in words])
        for window, links in side.windows(pair):
            found = [(*each, True) for each in side.sources(window, links, targets)]
            single = {candidate.words[0] for candidate, *_ in found if len(candidate.words) == 1}
            found += [(Candidate((w,), Entry()), links[w][-1], True, False) for w in links if w not in single]
            for candidate, start, whole, judged in found:
                word, gloss = words[start], window.spans[candidate.words[0]][0] in glosses
                ranking = [*word.ranking, *[(0, 0.0)] * FRAMES_KEPT][:FRAMES_KEPT]
                weight = (word.chance + 0.25) * (judged and whole and not gloss)
                scale = weight / (sum(share for _, share in ranking) or 1)
                rows.append(
                    (
                        word.row,
                        (_GLOSS if gloss else 1 if judged else _FUNCTION_WORD) * whole,
                        [frame for frame, _ in ranking],
                        [share * scale for _, share in ranking],
                        word.chance * whole,
                        # Every switched word is listed, which would overstate what that says.
                        (judged and not gloss) * (1.0 if source is Source.FULLTEXT else 0.3),
                    )
                )
            if found:
                columns.add(window, side.splitter.marks, [Row(candidate) for candidate, *_ in found], source)
    arrays = (np.array(column) for column in zip(*rows, strict=True))
    return columns.examples(), Labels._make(
        a.astype(np.float32) if a.dtype.kind == "f" else a for a in arrays
    )
