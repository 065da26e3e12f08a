"""The best frames of many words or synsets at once, each with the units that speak for it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from frameid.hardware import side_by_side
from frameid.lexicon.ranking.comparison import WORD, Comparison, by_frame
from frameid.lexicon.ranking.inputs import Senses
from frameid.lexicon.ranking.ranker import MOST_AT_ONCE, Ranker, batches
from frameid.lexicon.ranking.units import ListedUnits
from frameid.lexicon.ranking.walks import PATHS
from frameid.lexicon.relations import NONE, RELATIONS
from frameid.lexicon.word_senses import Sense
from frameid.progress import progress

KEPT = 12
NEAREST = 3


def _nearest(comparison: Comparison, rows: np.ndarray, frames: np.ndarray) -> dict[str, np.ndarray]:
    """For each pair of sense and frame, the closest units (as many as there are) and the best likeness."""
    listed = comparison.listed
    nearest, best = np.full((NEAREST, len(rows)), NONE, np.int32), np.zeros(len(rows), np.float32)
    for frame, cells in by_frame(frames):
        units, senses = listed.rows_of(frame), rows[cells]
        likeness = listed.gloss_vectors[units] @ comparison.gloss_vectors[senses].T
        likeness += listed.large_vectors[units] @ comparison.large_vectors[senses].T
        likeness[~comparison.seen(units, senses)] = -np.inf
        order = np.argsort(-likeness, axis=0, kind="stable")[:NEAREST]
        values = np.take_along_axis(likeness, order, axis=0)
        nearest[: len(order), cells] = np.where(values > -np.inf, units.start + order, NONE)
        best[cells] = np.maximum(values[0], 0) / 2
    return {f"near{place}": units for place, units in enumerate(nearest, 1)} | {"likeness": best}


def _related(comparison: Comparison, rows: np.ndarray, frames: np.ndarray) -> dict[str, np.ndarray]:
    """For each pair, the closest relation to a unit of the frame and the unit that it best fits."""
    listed = comparison.listed
    relation, unit = np.full(len(rows), NONE, np.int8), np.full(len(rows), NONE, np.int32)
    for number, (_, path, _) in reversed(list(enumerate(RELATIONS))):
        ties = comparison.ties[PATHS.index(path)].tocoo()
        order = np.argsort(ties.data, kind="stable")
        strongest = np.full((len(comparison.senses), len(listed.frames)), NONE, np.int32)
        strongest[ties.row[order], listed.frame[ties.col[order]]] = ties.col[order]
        found = strongest[rows, frames]
        relation[found >= 0], unit[found >= 0] = number, found[found >= 0]
    return {"relation": relation, "related": unit}


def rank_with_evidence(
    listed: ListedUnits, ranker: Ranker, items: Sequence[Sequence[Sense]], candidates: int
) -> pd.DataFrame:
    """`KEPT` rows for each item, best first. No sense sees the units of its own word.

    `frame` is a position in `listed.frames`; `near1` to `near3` and `related` are positions in
    `listed.units`. `synset` is that of the sense which speaks most for the frame.
    """

    def rank(senses: Senses) -> pd.DataFrame:
        comparison = Comparison(listed, senses, WORD)
        frames, scores, rows = (table[:, :KEPT] for table in ranker.rank(comparison, candidates=candidates))
        frames, rows = frames.ravel(), rows.ravel()
        columns = {"frame": frames, "score": scores.ravel().astype(np.float32), "synset": senses.synset[rows]}
        return pd.DataFrame(columns | _nearest(comparison, rows, frames) | _related(comparison, rows, frames))

    parts = batches(items)
    ranked = progress(side_by_side(rank, parts, MOST_AT_ONCE), "Ranking", len(parts), unit=" batches")
    table = pd.concat(ranked, ignore_index=True)
    table.insert(0, "item", np.repeat(np.arange(len(items)), len(table) // len(items)))
    return table
