"""Which words each step of role training sees, and those words as tensors.

The sentences of a batch have one length, so that nothing is padded or masked.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import batched
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from frameid.training.recipe import RoleRecipe
from frameid.training.roles.examples import RoleExamples
from frameid.training.roles.loss import Fillers
from frameid.training.states import States

_MARGIN = 5  # words, on average, that an exemplar keeps on either side of its target and roles


class Slices(NamedTuple):
    """`length` words of each of `windows`, from its word `firsts` on."""

    windows: np.ndarray
    firsts: np.ndarray
    length: int
    exemplars: bool


class RoleBatch(NamedTuple):
    states: Tensor  # (sentences, words, width)
    cases: Tensor
    sentences: Tensor  # (targets,)
    marks: Tensor  # (targets, words)
    frames: np.ndarray
    fillers: Fillers


def _extents(examples: RoleExamples) -> np.ndarray:
    """For each window, the first and the last word of its targets and their roles."""
    places = (
        [
            place
            for one in found
            for place in (*one.words, *(end for filler in one.fillers for end in filler[:2]))
        ]
        for found in examples.annotations
    )
    return np.array([(min(each), max(each)) for each in places])


def _batches(
    windows: np.ndarray,
    firsts: np.ndarray,
    lengths: np.ndarray,
    targets: np.ndarray,
    words: int,
    exemplars: bool,
) -> Iterator[Slices]:
    by_length = defaultdict(list)
    for place, length in enumerate(lengths.tolist()):
        by_length[length].append(place)
    for length, places in by_length.items():
        cost = length * (1 + targets[windows[places]]).sum() / 2
        for part in np.array_split(places, min(max(round(cost / words), 1), len(places))):
            yield Slices(windows[part], firsts[part], length, exemplars)


def plan_roles(examples: RoleExamples, lengths: np.ndarray, recipe: RoleRecipe) -> list[tuple[Slices, ...]]:
    """Two batches for every step, so that a step sees more than one length."""
    chance, extents = np.random.default_rng(recipe.seed), _extents(examples)
    targets, words = np.array([len(found) for found in examples.annotations]), recipe.batch_words // 2
    order: list[Slices] = []
    for share in recipe.exemplars:
        drawn = chance.permutation(np.arange(examples.taught, len(lengths)))
        drawn = drawn[: round(share * len(drawn))]
        margins = chance.geometric(1 / _MARGIN, (2, len(drawn)))
        firsts = np.maximum(extents[drawn, 0] - margins[0], 0)
        ends = np.minimum(extents[drawn, 1] + 1 + margins[1], lengths[drawn])
        batches = list(_batches(drawn, firsts, ends - firsts, targets, words, True))
        for count in (examples.taught, *[examples.fulltext] * (recipe.repeats - 1)):
            whole = chance.permutation(count)
            batches += _batches(whole, np.zeros_like(whole), lengths[whole], targets, words, False)
        order += [batches[index] for index in chance.permutation(len(batches))]
    return list(batched(order, 2))


def make_role_batch(
    examples: RoleExamples, states: States, slices: Slices, device: torch.device
) -> RoleBatch:
    windows, firsts, length, _ = slices
    found = [
        (row, first, annotation)
        for row, (window, first) in enumerate(zip(windows.tolist(), firsts.tolist(), strict=True))
        for annotation in examples.annotations[window]
    ]
    marks = np.zeros((len(found), length), np.float32)
    gold = np.zeros((3, len(found), max(len(annotation.fillers) for *_, annotation in found)), np.int64)
    for target, (_, first, annotation) in enumerate(found):
        marks[target, [word - first for word in annotation.words]] = 1
        for place, filler in enumerate(annotation.fillers):
            gold[:, target, place] = (filler.first - first) * length + filler.last - first, filler.role, 1
    spans, roles, shares = torch.from_numpy(gold).to(device)
    return RoleBatch(
        *states.take((states.starts[windows] + firsts)[:, None] + np.arange(length), device),
        torch.tensor([row for row, _, _ in found], device=device),
        torch.from_numpy(marks).to(device),
        np.array([annotation.frame for _, _, annotation in found]),
        Fillers(spans, roles, shares.float()),
    )
