"""What the role labeller is trained to lower."""

from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from frameid.network.roles import PROPOSALS, RoleNetwork

_LIKELY = 0.3


class Fillers(NamedTuple):
    """(targets, some): a span, as `first word * words + last word`, a role, and the chance of the pair."""

    spans: Tensor
    roles: Tensor
    shares: Tensor


def with_none(logits: Tensor, present: Tensor) -> Tensor:
    """The proposals' logits for no role, and then for each role that the frame has."""
    return functional.pad(logits.masked_fill(~present[:, None], -1e4), (1, 0))


def role_loss(
    network: RoleNetwork,
    words: Tensor,
    marks: Tensor,
    roles: Tensor,
    present: Tensor,
    fillers: Fillers,
    dropout: float = 0.0,
) -> Tensor:
    """Summed over the targets: whether each span fills a role, and which role each proposal fills.

    The likely fillers are always among the proposals.
    """
    view = network.view(words, marks, roles[:, 0], dropout)
    spans = network.spans(view)
    flat = spans.flatten(1)
    filled = torch.zeros_like(flat).scatter_add(1, fillers.spans, fillers.shares)
    chosen = (flat.detach() + 100 * (filled > _LIKELY)).topk(min(PROPOSALS, flat.shape[1])).indices
    logits = with_none(network.classify(view, marks, roles, spans, chosen, dropout).logits, present)
    shares = (chosen[:, :, None] == fillers.spans[:, None]) * fillers.shares[:, None]
    true = torch.zeros_like(logits).scatter_add(2, 1 + fillers.roles[:, None].expand_as(shares), shares)
    true[:, :, 0] = 1 - shares.sum(2)
    found = functional.binary_cross_entropy_with_logits(flat, filled, reduction="sum")
    return found - (logits.log_softmax(2) * true).sum()
