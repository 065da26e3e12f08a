"""Distillation: a trained model labels every possible target in the training text for the next one.

An exemplar marks one word of its sentence. The model-labelled rest is over ten times as much supervision.
"""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from frameid.errors import FrameIdError
from frameid.progress import progress
from frameid.training.frames.batches import by_length, make_batch
from frameid.training.frames.examples import Examples
from frameid.training.frames.network import FrameNetwork, Output
from frameid.training.weights import FrameWeights

_KEPT = 6
_TEMPERATURE = 2.0
_LEXICON_BONUS = 6.0  # in the teacher's logits, so that the student learns the lexicon by heart


class TeacherLabels(NamedTuple):
    """A row per candidate: its likeliest frames, their probabilities, and its chance to be a target."""

    frames: Tensor
    shares: Tensor
    evokes: Tensor

    @classmethod
    def of(cls, output: Output, bonus: float = _LEXICON_BONUS) -> TeacherLabels:
        best = (output.frames + bonus * output.offered).topk(min(_KEPT, output.frames.shape[1]))
        shares, chances = (best.values / _TEMPERATURE).softmax(1), output.evokes.sigmoid()
        return cls(best.indices.int(), shares.half(), chances.half())

    def loss(self, output: Output, candidates: Tensor | slice = slice(None)) -> Tensor:
        guessed = (output.frames / _TEMPERATURE).log_softmax(1).gather(1, self.frames[candidates].long())
        evokes = self.evokes[candidates].float()
        weights = evokes + 0.25  # a frame matters less for a word that is hardly a target
        frames = -((guessed * self.shares[candidates]).sum(1) * weights).sum() / weights.sum()
        return frames * _TEMPERATURE**2 + functional.binary_cross_entropy_with_logits(output.evokes, evokes)


class Teacher:
    """`examples` are the student's, under the teacher's own tokenizer."""

    def __init__(self, weights: FrameWeights, examples: Examples, device: torch.device) -> None:
        self.networks = [FrameNetwork.of_member(weights.architecture, m).to(device) for m in weights.members]
        self.examples, self.device = examples, device

    def _batches(self, candidates: np.ndarray) -> list[np.ndarray]:
        windows = np.unique(self.examples.candidates.starts.searchsorted(candidates, "right") - 1)
        return by_length(self.examples, windows, 32768 if self.device.type == "cuda" else 2048)

    def check(self, student: FrameNetwork, examples: Examples) -> None:
        if len(student.table) != len(self.networks[0].table):
            raise FrameIdError("The teacher has other frames; train it on this model's corpus.")
        if not np.array_equal(examples.frame, self.examples.frame):
            raise FrameIdError("The teacher's tokenizer leads to other candidates than this model's.")

    @torch.no_grad()
    def vectors(self, candidates: np.ndarray) -> Tensor:
        """Those of the first network."""
        network, batches = self.networks[0], self._batches(candidates)
        found = [make_batch(self.examples, windows, self.device) for windows in batches]
        rows = torch.cat([batch.candidates for batch in found]).cpu().numpy()
        order = rows.argsort()
        vectors = torch.cat([network.vectors(network.states(batch)) for batch in found])
        return vectors[order[rows[order].searchsorted(candidates)]]

    @torch.no_grad()
    def label(self, candidates: np.ndarray) -> TeacherLabels:
        """The rows of other candidates may stay empty."""
        count, kept = len(self.examples.frame), min(_KEPT, len(self.networks[0].table))
        frames = torch.zeros(count, kept, dtype=torch.int32, device=self.device)
        shares = torch.zeros(count, kept, dtype=torch.float16, device=self.device)
        evokes = torch.zeros(count, dtype=torch.float16, device=self.device)
        for windows in progress(self._batches(candidates), "Labelling"):
            batch = make_batch(self.examples, windows, self.device)
            rows, output = batch.candidates, Output.mean([network(batch) for network in self.networks])
            frames[rows], shares[rows], evokes[rows] = TeacherLabels.of(output)
        return TeacherLabels(frames, shares, evokes)
