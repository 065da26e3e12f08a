"""A vector for each frame and role, as the sum of what it shares with others.

Most roles have a handful of examples. They learn from those of the same name, and from those that FrameNet's
relations tie them to: an Assailant is an Agent.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from frameid.inventory import Lexicon

_KINSHIP = ("Inheritance", "Using", "Perspective_on", "Causative_of", "Inchoative_of", "Subframe")
_GENERATIONS = 4

type Key = tuple[str, str]
"""A frame and one of its roles; or "", for the frame itself."""


def keys(lexicon: Lexicon) -> list[Key]:
    """The rows of the table: each frame, followed by its roles."""
    return [(frame.name, name) for frame in lexicon.frames for name in ("", *(r.name for r in frame.roles))]


def _features(lexicon: Lexicon) -> Iterator[list[Hashable]]:
    parents: dict[Key, list[Key]] = defaultdict(list)
    for relation in lexicon.relations:
        for above, below in (("", ""), *relation.roles) if relation.kind in _KINSHIP else ():
            parents[relation.child, below].append((relation.parent, above))
    for frame, role in keys(lexicon):
        family = generation = [(frame, role)]
        for _ in range(_GENERATIONS):
            generation = [parent for key in generation for parent in parents[key]]
            family = family + generation
        features: list[Hashable] = [
            *family,
            *(("word", bool(role), w) for w in (role or frame).lower().split("_")),
        ]
        if role:
            features += [
                ("type", lexicon.roles_of[frame][role].core_type),
                role,
                *(name for _, name in family),
            ]
        yield list(dict.fromkeys(features))


class RoleVectors(nn.Module):
    """`base`, if given, holds earlier vectors, to which training adds."""

    base: Tensor

    def __init__(self, lexicon: Lexicon, width: int, base: Tensor | None = None) -> None:
        super().__init__()
        numbers: dict[Hashable, int] = {}
        rows = [[numbers.setdefault(feature, len(numbers)) for feature in row] for row in _features(lexicon)]
        self._features = [np.array(row) for row in rows]
        self._sizes = np.array([1 + len(frame.roles) for frame in lexicon.frames])
        self._starts = self._sizes.cumsum() - self._sizes
        self.features = nn.Parameter(torch.zeros(len(numbers), width))
        self.exemplar = nn.Parameter(torch.zeros(width))  # lexicographers chose these sentences: they differ
        self.register_buffer("base", torch.zeros(len(rows), width) if base is None else base)

    def rows(self, rows: np.ndarray) -> Tensor:
        sizes = np.array([len(self._features[row]) for row in rows])
        features, offsets, chosen = (
            torch.from_numpy(array).to(self.base.device)
            for array in (np.concatenate([self._features[row] for row in rows]), sizes.cumsum() - sizes, rows)
        )
        return self.base[chosen] + functional.embedding_bag(
            features, self.features, offsets, mode="sum", sparse=True
        )

    def forward(self, frames: np.ndarray, exemplars: bool = False) -> tuple[Tensor, Tensor]:
        """(frames, 1 + roles, width) vectors, and (frames, roles), true where the frame has that role."""
        sizes = self._sizes[frames][:, None]
        places = np.arange(sizes.max())
        rows, back = np.unique(
            self._starts[frames][:, None] + np.where(places < sizes, places, 0), return_inverse=True
        )
        vectors = functional.embedding(torch.from_numpy(back).to(self.base.device), self.rows(rows))
        if exemplars:
            vectors = torch.cat([vectors[:, :1] + self.exemplar, vectors[:, 1:]], 1)
        return vectors, torch.from_numpy(places[1:] < sizes).to(self.base.device)

    @torch.no_grad()
    def table(self) -> Tensor:
        return self.rows(np.arange(len(self.base)))
