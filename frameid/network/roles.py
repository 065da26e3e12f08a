"""The role labeller. It reads a sentence's states once, then each target's view of them.

For a target it proposes the likeliest spans, lets them see each other, and scores each against the roles of
the frame. Frames and roles come in as vectors, so the network itself holds nothing of the inventory.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from frameid.network.transformer import Architecture, Layer, drop
from frameid.text.windows import Case

PROPOSALS = 8
_DISTANCE = 12  # words from the target that are told apart
_LENGTH = 24
_BOUNDARY = 64
_NEVER = -1e4
_GAIN = 3  # an LSTM's output is small beside normalised states


class RoleArchitecture(NamedTuple):
    states: int
    sentence_width: int
    sentence_layers: int
    width: int
    target_layers: int


class Proposals(NamedTuple):
    """`PROPOSALS` spans for each target."""

    firsts: Tensor
    lasts: Tensor
    logits: Tensor  # (targets, spans, roles), against 0 for no role


class _Recurrent(nn.Module):
    """A bidirectional LSTM whose output is added to its input."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.lstm = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.norm = nn.LayerNorm(width)

    def forward(self, states: Tensor, dropout: float) -> Tensor:
        return self.norm(states + _GAIN * drop(self.lstm(drop(states, dropout))[0], dropout))


def _at(states: Tensor, places: Tensor) -> Tensor:
    """(targets, words, width) at (targets, spans)."""
    return states.gather(1, places[:, :, None].expand(-1, -1, states.shape[2]))


class RoleNetwork(nn.Module):
    def __init__(self, architecture: RoleArchitecture) -> None:
        super().__init__()
        self.architecture = architecture
        states, wide, sentence_layers, width, target_layers = architecture
        self.cases = nn.Parameter(torch.randn(len(Case), wide) * 0.2)
        self.join = nn.Linear(states, wide)
        self.join_norm = nn.LayerNorm(wide)
        self.sentence = nn.ModuleList(_Recurrent(wide) for _ in range(sentence_layers))
        self.narrow = nn.Linear(wide, width) if wide != width else nn.Identity()
        self.distances = nn.Parameter(torch.randn(2 * _DISTANCE + 1, width) * 0.3)
        self.marked = nn.Parameter(torch.randn(width))
        self.target = nn.Linear(2 * width, width)
        self.views = nn.ModuleList(_Recurrent(width) for _ in range(target_layers))
        self.boundaries = nn.Linear(width, 2 * _BOUNDARY + 2)
        self.lengths = nn.Parameter(torch.full((_LENGTH + 1,), -4.0))
        self.span = nn.Linear(3 * width, width)
        self.span_target = nn.Linear(2 * width, width)
        self.span_norm = nn.LayerNorm(width)
        self.rivals = Layer(Architecture(0, width, 1, 4, width, 1e-5, False))

    def read(self, states: Tensor, cases: Tensor, dropout: float = 0.0) -> Tensor:
        """The encoder's (sentences, words, 2 * its width) states to (sentences, words, width)."""
        words = self.join_norm(self.join(drop(states, dropout)) + functional.embedding(cases, self.cases))
        for layer in self.sentence:
            words = layer(words, dropout)
        return self.narrow(words)

    def view(self, words: Tensor, marks: Tensor, frames: Tensor, dropout: float = 0.0) -> Tensor:
        """`marks` is (targets, words), 1 at the target's own; `frames` is (targets, width)."""
        places = torch.arange(marks.shape[1], device=marks.device)
        before = (marks.argmax(1, keepdim=True) - places).clamp(0, _DISTANCE)
        after = (places - (marks * places).amax(1, keepdim=True).long()).clamp(0, _DISTANCE)
        target = self.target(torch.cat([mean_of(words, marks[:, None])[:, 0], frames], 1))
        view = words + target[:, None] + marks[:, :, None] * self.marked
        view = view + functional.embedding(_DISTANCE + after - before, self.distances)
        for layer in self.views:
            view = layer(view, dropout)
        return view

    def spans(self, view: Tensor) -> Tensor:
        """(targets, first word, last word): the logit that the span fills some role."""
        firsts, lasts, opens, closes = self.boundaries(view).split([_BOUNDARY, _BOUNDARY, 1, 1], 2)
        places = torch.arange(view.shape[1], device=view.device)
        lengths = places - places[:, None]
        prior = torch.where(lengths < 0, _NEVER, self.lengths[lengths.clamp(0, _LENGTH)])
        return firsts @ lasts.transpose(1, 2) * _BOUNDARY**-0.5 + opens + closes.transpose(1, 2) + prior

    def classify(
        self, view: Tensor, marks: Tensor, roles: Tensor, spans: Tensor, chosen: Tensor, dropout: float = 0.0
    ) -> Proposals:
        """`roles` is (targets, 1 + roles, width), the frame first; `chosen` indexes the flattened `spans`."""
        count = view.shape[1]
        firsts = torch.div(chosen, count, rounding_mode="trunc")
        lasts, logits = chosen - firsts * count, spans.flatten(1).gather(1, chosen)
        places = torch.arange(count, device=view.device)
        inside = ((places >= firsts[:, :, None]) & (places <= lasts[:, :, None])).to(view.dtype)
        own = self.span(
            drop(torch.cat([_at(view, firsts), _at(view, lasts), mean_of(view, inside)], 2), dropout)
        )
        target = self.span_target(torch.cat([mean_of(view, marks[:, None]), roles[:, :1]], 2))
        weights = torch.log(logits.detach().sigmoid() + 1e-3)[:, None, None]  # heed the likely rivals
        vectors = self.rivals(self.span_norm(functional.gelu(own + target)), weights, dropout)
        fit = vectors @ roles[:, 1:].transpose(1, 2) * self.architecture.width**-0.5
        return Proposals(firsts, lasts, fit + logits[:, :, None])

    def propose(self, words: Tensor, marks: Tensor, roles: Tensor) -> Proposals:
        view = self.view(words, marks, roles[:, 0])
        spans = self.spans(view)
        return self.classify(view, marks, roles, spans, spans.flatten(1).topk(PROPOSALS).indices)

    def forward(self, states: Tensor, cases: Tensor, marks: Tensor, roles: Tensor) -> Proposals:
        """One sentence, of at least three words, and its targets."""
        return self.propose(self.read(states[None], cases[None]), marks, roles)


def mean_of(states: Tensor, weights: Tensor) -> Tensor:
    return weights @ states / weights.sum(2, keepdim=True).clamp(min=1)
