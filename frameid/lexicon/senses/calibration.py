"""Whether a ranked frame really fits a synset.

The ranker learns from listed units, which all have a frame. Of WordNet's other senses most have none, so its
scores are calibrated on a labelled sample of them. The best sign is that the synset's neighbours agree.
"""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import logit

from frameid.errors import FrameIdError
from frameid.lexicon.relations import HYPERNYM, NONE, SYNONYM
from frameid.lexicon.sparse import incidence, related, scale_rows
from frameid.wordnet.graph import WordNet

LABELS = Path(__file__).with_name("fit_labels.tsv")
"""Model-labelled without sight of the scores: unlinked synsets, each with the ranker's first frame. They were
drawn by the square root of their tag counts."""
_NEIGHBOURS = ("hyponym", "similar_to", "verb_group", "also_see", "derivation", "pertainym", "antonym")
_FOLDS = 10


def features(pairs: pd.DataFrame, beliefs: pd.DataFrame, wordnet: WordNet) -> np.ndarray:
    """A row for each of the ranked `pairs`. `beliefs` holds every synset's frames as they stand so far."""
    shape = len(wordnet), beliefs["frame"].max() + 1
    believed = incidence(beliefs["synset"], beliefs["frame"], shape, beliefs["score"])

    def agreement(*kinds: str) -> np.ndarray:
        links = related(wordnet, *kinds)
        mean = scale_rows(links, 1 / np.maximum(links.sum(axis=1), 1)) @ believed
        mean.sort_indices()
        return np.sqrt(mean[pairs["synset"].to_numpy(), pairs["frame"].to_numpy()])

    return np.column_stack(
        [
            logit(pairs["score"].clip(1e-6, 1 - 1e-6)),
            pairs["likeness"],
            *(pairs["relation"] == relation for relation in (SYNONYM, HYPERNYM, NONE)),
            agreement("hypernym"),
            agreement("hypernym", *_NEIGHBOURS),
        ]
    )


def read_labels(frames: list[str], wordnet: WordNet, path: Path = LABELS) -> pd.DataFrame:
    """`synset` and `frame` become positions, and `fits` a truth value."""
    table = pd.read_csv(path, sep="\t", dtype=str)
    numbers = {frame: number for number, frame in enumerate(frames)}
    columns = {"synset": table["synset"].map(wordnet.index), "frame": table["frame"].map(numbers)}
    return (
        pd.DataFrame(columns).assign(fits=table["fits"] == "yes").dropna().astype(dict.fromkeys(columns, int))
    )


def chances(
    pairs: pd.DataFrame, signs: np.ndarray, labels: pd.DataFrame
) -> tuple[np.ndarray, dict[str, Any]]:
    """The chance that each pair fits, and cross-validated figures for the labelled ones."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import roc_auc_score
    from sklearn.model_selection import cross_val_predict
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    labelled = labels.merge(pairs[["synset", "frame"]].assign(row=np.arange(len(pairs))))
    examples, fits = signs[labelled["row"]], labelled["fits"].to_numpy()
    if (folds := min(_FOLDS, fits.sum(), (~fits).sum())) < 2:
        raise FrameIdError("The labels need frames that fit and frames that do not; use FrameNet 1.7.")
    model = make_pipeline(StandardScaler(), LogisticRegression(alpha=2))
    held_out = cross_val_predict(model, examples, fits, cv=folds, method="predict_proba")[:, 1]

    def part(chosen: np.ndarray) -> dict[str, float]:
        return {
            "cases": int(chosen.sum()),
            "precision": round(100 * fits[chosen].sum() / max(chosen.sum(), 1), 2),
        }

    figures = {
        "all": part(held_out >= 0),
        "likely": part(held_out >= 0.5),
        "unlikely_fit": round(100 * fits[held_out < 0.2].sum() / max((held_out < 0.2).sum(), 1), 2),
        "roc_auc": round(roc_auc_score(fits, held_out), 3),
        "ranker_roc_auc": round(roc_auc_score(fits, examples[:, 0]), 3),
    }
    return model.fit(examples, fits).predict_proba(signs)[:, 1], figures
