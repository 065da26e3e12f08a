"""The trainable model: an encoder, a table of frames, and a decision whether a word is a target."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from frameid.hardware import fast_dtype
from frameid.network.scale import SCALE
from frameid.network.transformer import Architecture, Transformer
from frameid.text.candidates import SHAPES
from frameid.training.frames.batches import Batch
from frameid.training.weights import Member


class Output(NamedTuple):
    frames: Tensor  # (candidates, frames) logits
    offered: Tensor  # (candidates, frames), true where the lexicon lists the frame
    evokes: Tensor  # (candidates,) logits

    @classmethod
    def mean(cls, outputs: Sequence[Output]) -> Output:
        frames, offered, evokes = zip(*outputs, strict=True)
        return cls(torch.stack(frames).mean(0), offered[0], torch.stack(evokes).mean(0))


def least_squares(inputs: Tensor, outputs: Tensor) -> Tensor:
    gram = inputs.T @ inputs
    ridge = 0.1 * gram.diagonal().mean() * torch.eye(len(gram), device=gram.device)
    return torch.linalg.solve(gram + ridge, inputs.T @ outputs)


def pooled(pieces: Tensor, batch: Batch) -> Tensor:
    """A row for each candidate: the mean of its pieces' states."""
    return functional.embedding_bag(batch.pieces, pieces.flatten(0, 1), batch.piece_starts)


class FrameNetwork(nn.Module):
    """`extra`, if given, has a row per word piece (its visual vectors), which joins the piece's embedding."""

    extra: Tensor | None
    taught: Tensor | None

    def __init__(self, transformer: Transformer, frames: int, extra: Tensor | None = None) -> None:
        super().__init__()
        width = transformer.shape.width
        self.transformer = transformer
        self.table = nn.Parameter(torch.zeros(frames, width))
        # The last two columns weigh how well the lexicon's best frame fits, and a constant.
        self.detector = nn.Parameter(torch.zeros(width + 2))
        self.detector_by_shape = nn.Parameter(torch.zeros(SHAPES, width + 2))
        self.register_buffer("taught", None)
        self.register_buffer("extra", extra)
        if extra is not None:
            self.projection = nn.Parameter(torch.zeros(extra.shape[1], width))

    @classmethod
    def of_member(cls, shape: Architecture, member: Member) -> FrameNetwork:
        network = cls(Transformer.from_weights(shape, member.encoder), len(member.table))
        network.table.data, network.detector_by_shape.data = member.table, member.detectors / SCALE
        return network

    def borrow_table(self, taught: Tensor) -> None:
        """Add a teacher's table, turned into this network's space, so rare frames learn from common ones."""
        self.taught = taught.to(self.table.device)
        self.turn = nn.Parameter(self.table.new_zeros(taught.shape[1], self.table.shape[1]))

    @torch.no_grad()
    def fit_turn(self, ours: Tensor, theirs: Tensor) -> None:
        """From the last states that this network and the teacher give to the same words."""
        assert self.taught is not None
        turn = least_squares(ours, theirs).T
        self.turn.copy_(turn / (self.taught @ turn).norm(dim=1).mean())

    def added(self, ids: Tensor) -> Tensor | None:
        """What joins the embeddings of these pieces."""
        return None if self.extra is None else self.extra[ids] @ self.projection

    def rows(self) -> Tensor:
        return functional.normalize(self.table + (0 if self.taught is None else self.taught @ self.turn))

    def encode(self, ids: Tensor, dropout: float = 0.0) -> Tensor:
        """(windows, pieces, 2 * width): the states of the middle layer and of the last."""
        added, device = self.added(ids), self.table.device
        with torch.autocast(device.type, torch.bfloat16, fast_dtype(device) == torch.bfloat16):
            return torch.cat(self.transformer(ids, dropout, added), 2).float()

    def states(self, batch: Batch, dropout: float = 0.0) -> Tensor:
        return pooled(self.encode(batch.ids, dropout), batch)

    def vectors(self, states: Tensor) -> Tensor:
        """(candidates, width): the last states, at length 1."""
        return functional.normalize(states[:, self.transformer.shape.width :])

    def _detectors(self) -> Tensor:
        """Scaled so that all columns can share the table's learning rate."""
        return (self.detector + self.detector_by_shape) * SCALE

    def forward(self, batch: Batch, dropout: float = 0.0) -> Output:
        return self.judge(self.states(batch, dropout), batch)

    def judge(self, states: Tensor, batch: Batch) -> Output:
        vectors = self.vectors(states)
        cosines = vectors @ self.rows().T
        offered = torch.zeros_like(cosines, dtype=torch.bool)
        offered[batch.offered_candidate, batch.offered_frame] = offered.new_ones(())
        fit = cosines.detach().masked_fill(~offered, -1).amax(1, keepdim=True)
        features = torch.cat([vectors, fit, torch.ones_like(fit)], 1)
        evokes = (features @ self._detectors().T).gather(1, batch.shape[:, None])[:, 0]
        return Output(cosines * SCALE, offered, evokes)

    @torch.no_grad()
    def member(self) -> Member:
        """The finished weights, with what is `added` folded into the embeddings."""
        weights = self.transformer.state_dict()
        if (added := self.added(torch.arange(len(weights["words"]), device=self.table.device))) is not None:
            weights["words"] = weights["words"] + added
        encoder = {name: weight.cpu() for name, weight in weights.items()}
        return Member(encoder, self.rows().cpu(), self._detectors().cpu())
