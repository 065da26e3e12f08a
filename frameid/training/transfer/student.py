"""The student: an encoder that learns the teacher's frames, and its states too, which say far more."""

from collections.abc import Iterator
from itertools import batched
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from frameid.network.transformer import Transformer
from frameid.training.checkpoint import Checkpoint, signature
from frameid.training.frames.batches import Batch, by_length, make_batch
from frameid.training.frames.examples import Examples, Source
from frameid.training.frames.fitting import layer_rates
from frameid.training.frames.network import FrameNetwork, least_squares
from frameid.training.loop import adamw, optimise
from frameid.training.recipe import FrameRecipe
from frameid.training.transfer.lessons import Labels
from frameid.training.transfer.taught import Taught

_HEAD_RATE, _MAP_RATE = 5e-4, 3e-4
_STATE_WEIGHT = 5.0
_FIRST_BATCHES = 30
_NATURAL_END = 0.1  # the last share of the steps, in which no text is switched


class Student(FrameNetwork):
    """`bridge` leads from its states to the teacher's.

    The lower layers should be frozen: they tie a word to its translations, and most words are seldom shown.
    """

    def __init__(self, transformer: Transformer, taught: Taught) -> None:
        super().__init__(transformer, len(taught.table))
        self.borrow_table(torch.from_numpy(taught.table))
        self.bridge = nn.Linear(2 * transformer.shape.width, taught.states.shape[1])


def _plan(examples: Examples, recipe: FrameRecipe) -> list[tuple[np.ndarray, ...]]:
    """Two batches for every step, so that a step sees more than one length."""
    chance = np.random.default_rng(recipe.seed)
    natural, switched = (
        by_length(
            examples, chance.permutation(np.flatnonzero(examples.source == source)), recipe.batch_pieces // 2
        )
        for source in (Source.FULLTEXT, Source.EXEMPLAR)
    )
    late = min(_NATURAL_END * (1 + len(switched) / len(natural)), 1)
    times = np.concatenate([chance.random(len(natural)), chance.random(len(switched)) * (1 - late)])
    order = [[*natural, *switched][index] for index in times.argsort()]
    return list(batched(order, 2))


def train_student(
    student: Student, examples: Examples, labels: Labels, taught: Taught, recipe: FrameRecipe, state: Path
) -> None:
    """Train on the student's device, going on from the checkpoint `state` if it is of this very run."""
    device, steps, half = student.table.device, _plan(examples, recipe), taught.table.shape[1]
    spread = torch.from_numpy(taught.states[:50_000]).float().var(0).view(2, half).mean(1).to(device)

    def labelled(windows: np.ndarray) -> tuple[Batch, Tensor, list[Tensor]]:
        batch = make_batch(examples, windows, device)
        rows, *others = (column[batch.candidates.cpu().numpy()] for column in labels)
        wanted = torch.from_numpy(taught.states[rows]).to(device).float()
        return batch, wanted, [torch.from_numpy(column).to(device) for column in others]

    @torch.no_grad()
    def start() -> None:
        sample = [labelled(windows) for step in steps[:_FIRST_BATCHES] for windows in step]
        ours, theirs = torch.cat([student.states(s[0]) for s in sample]), torch.cat([s[1] for s in sample])
        weight = least_squares(ours - ours.mean(0), theirs - theirs.mean(0))
        student.bridge.weight.copy_(weight.T)
        student.bridge.bias.copy_(theirs.mean(0) - ours.mean(0) @ weight)
        student.fit_turn(ours[:, ours.shape[1] // 2 :], theirs[:, half:])

    def losses(step: int) -> Iterator[Tensor]:
        for windows in steps[step]:
            batch, wanted, (state_weights, frames, shares, chances, chance_weights) = labelled(windows)
            states = student.states(batch, recipe.dropout)
            output = student.judge(states, batch)
            errors = (student.bridge(states) - wanted).square().view(-1, 2, half).mean(2) / spread
            evokes = functional.binary_cross_entropy_with_logits(output.evokes, chances, reduction="none")
            loss = (
                _STATE_WEIGHT * errors.mean(1) @ state_weights
                - (output.frames.log_softmax(1).gather(1, frames) * shares).sum()
                + evokes @ chance_weights
            )
            yield loss * 4 / recipe.batch_pieces

    heads = student.table, student.detector, student.detector_by_shape
    maps = student.turn, *student.bridge.parameters()
    run = signature([recipe, *student.transformer.state_dict().values(), *examples.arrays(), *labels])
    optimise(
        losses,
        len(steps),
        [adamw([*layer_rates(student.transformer, recipe), (heads, _HEAD_RATE), (maps, _MAP_RATE)])],
        seed=recipe.seed,
        checkpoint=Checkpoint(state, run),
        label="Learning languages",
        start=start,
    )
