"""A BERT-style encoder, reduced to what tagging needs. Its weights map one to one onto the ONNX graph."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from frameid.text.windows import MAX_PIECES


class Architecture(NamedTuple):
    vocabulary: int
    width: int
    layers: int
    heads: int
    inner: int
    epsilon: float
    relative: bool  # whether attention has a bias by distance, as in MPNet

    @property
    def middle(self) -> int:
        """After so many layers the states still hold the syntax, which the last ones give up for frames."""
        return self.layers // 2


class Layer(nn.Module):
    def __init__(self, shape: Architecture) -> None:
        super().__init__()
        self.heads = shape.heads
        self.qkv = nn.Linear(shape.width, 3 * shape.width)
        self.mix = nn.Linear(shape.width, shape.width)
        self.mix_norm = nn.LayerNorm(shape.width, shape.epsilon)
        self.up = nn.Linear(shape.width, shape.inner)
        self.down = nn.Linear(shape.inner, shape.width)
        self.down_norm = nn.LayerNorm(shape.width, shape.epsilon)

    def forward(self, states: Tensor, bias: Tensor, dropout: float) -> Tensor:
        """`states` is (batch, pieces, width); `bias` broadcasts to (batch, heads, pieces, pieces)."""
        heads = self.qkv(states).view(*states.shape[:2], 3 * self.heads, -1).transpose(1, 2)
        query, key, value = heads.split(self.heads, 1)
        mixed = _attend(query, key, value, bias).transpose(1, 2).flatten(2)
        states = self.mix_norm(states + drop(self.mix(mixed), dropout))
        return self.down_norm(states + drop(self.down(functional.gelu(self.up(states))), dropout))


def _attend(query: Tensor, key: Tensor, value: Tensor, bias: Tensor) -> Tensor:
    if query.is_cuda:
        return functional.scaled_dot_product_attention(query, key, value, bias.to(query.dtype))
    # On the CPU, at a sentence's length, the fused kernel's backward pass is several times slower than this.
    with torch.autocast("cpu", enabled=False):
        query, key, value = (part.float().contiguous() for part in (query, key, value))
        return torch.add(bias, query @ key.transpose(2, 3), alpha=query.shape[-1] ** -0.5).softmax(-1) @ value


def drop(states: Tensor, rate: float) -> Tensor:
    if not rate or states.is_cuda:
        return functional.dropout(states, rate)
    # torch draws one number per element on the CPU; here one 64-bit draw serves eight.
    draws = torch.empty(-(-states.numel() // 8), dtype=torch.int64).random_(-(2**63), None)
    limit = round(rate * 256)
    kept = draws.view(torch.uint8)[: states.numel()].view(states.shape) >= limit
    return states * kept.to(states.dtype).mul_(256 / (256 - limit))


class Transformer(nn.Module):
    """The embeddings are buffers, not parameters: training leaves them as they are."""

    words: Tensor
    positions: Tensor
    distance_bias: Tensor

    def __init__(self, shape: Architecture) -> None:
        super().__init__()
        self.shape = shape
        self.register_buffer("words", torch.empty(shape.vocabulary, shape.width))
        self.register_buffer("positions", torch.empty(MAX_PIECES, shape.width))
        if shape.relative:
            self.register_buffer("distance_bias", torch.empty(1, shape.heads, MAX_PIECES, MAX_PIECES))
        self.norm = nn.LayerNorm(shape.width, shape.epsilon)
        self.layers = nn.ModuleList(Layer(shape) for _ in range(shape.layers))

    @classmethod
    def from_weights(cls, shape: Architecture, weights: dict[str, Tensor]) -> Transformer:
        with torch.device("meta"):
            transformer = cls(shape)
        transformer.load_state_dict({name: w.float().clone() for name, w in weights.items()}, assign=True)
        return transformer

    def forward(
        self, ids: Tensor, dropout: float = 0.0, added: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """(batch, pieces) ids, padded with -1, to the middle and the last (batch, pieces, width) states.

        `added` joins the embeddings.
        """
        states, bias = self.words[ids] + self.positions[: ids.shape[1]], self._bias(ids)
        states = drop(self.norm(states if added is None else states + added), dropout)
        for layer in self.layers[: self.shape.middle]:
            states = layer(states, bias, dropout)
        return states, self.upper(states, ids, dropout)

    def upper(self, states: Tensor, ids: Tensor, dropout: float = 0.0) -> Tensor:
        """From the middle states to the last."""
        bias = self._bias(ids)
        for layer in self.layers[self.shape.middle :]:
            states = layer(states, bias, dropout)
        return states

    def _bias(self, ids: Tensor) -> Tensor:
        bias, length = torch.where(ids < 0, -1e4, 0.0)[:, None, None, :], ids.shape[1]
        return bias + self.distance_bias[..., :length, :length] if self.shape.relative else bias
