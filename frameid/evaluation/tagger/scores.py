"""Percentages that the scorers of frames and of roles share."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

_BINS = 10

type Items = Mapping[Any, float]
"""Things that were found or wanted, each with the points that it is worth."""


def percent(right: Sequence[bool] | np.ndarray) -> float | None:
    return round(100 * float(np.mean(right)), 2) if len(right) else None


def overlap(found: Items, gold: Items) -> dict[str, float]:
    right = sum(points for item, points in gold.items() if item in found)
    given, wanted = sum(found.values()), sum(gold.values())
    shares = {"precision": (right, given), "recall": (right, wanted), "f1": (2 * right, given + wanted)}
    return {name: round(100 * part / whole, 2) if whole else 0.0 for name, (part, whole) in shares.items()}


def calibration_error(scores: Sequence[float | None], right: Sequence[bool] | np.ndarray) -> float | None:
    """The mean gap, in points, between score and accuracy over ten bins of the score."""
    if not scores:
        return None
    values = np.array(scores, float)
    gaps = np.bincount(np.minimum(values * _BINS, _BINS - 1).astype(int), values - right)
    return round(100 * float(np.abs(gaps).sum()) / len(values), 2)
