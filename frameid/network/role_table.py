"""The vector of each frame and of each of its roles."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from frameid.inventory import Lexicon
from frameid.network.quantisation import quantise

FEWEST_WORDS = 4
"""A shorter sentence is padded for the labeller, so that there are spans enough to propose."""


@dataclass(frozen=True, eq=False)
class RoleTable:
    """Frame `i` has the rows `starts[i]:starts[i + 1]`: its own, then one for each role.

    `lines[i]` has the names of those roles, parted by tabs.
    """

    rows: np.ndarray  # int8
    scales: np.ndarray
    starts: np.ndarray
    lines: list[str]

    @classmethod
    def of(cls, vectors: np.ndarray, lexicon: Lexicon) -> Self:
        starts = np.cumsum([0, *(1 + len(frame.roles) for frame in lexicon.frames)])
        return cls(*quantise(vectors), starts, ["\t".join(r.name for r in f.roles) for f in lexicon.frames])

    @cached_property
    def names(self) -> list[list[str]]:
        return [line.split("\t") if line else [] for line in self.lines]

    def vectors(self, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        return self.rows[rows] * self.scales[rows][..., None]

    def rows_of(self, frames: list[int] | np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """(frames, 1 + roles) rows, and (frames, roles), true where the frame has that role."""
        starts = self.starts[frames][:, None]
        sizes = self.starts[1:][frames][:, None] - starts
        places = np.arange(max(sizes.max(), 2))
        present = places < sizes
        return starts + places * present, present[:, 1:]

    def save(self, path: Path) -> None:
        names = np.frombuffer("\n".join(self.lines).encode(), np.uint8)
        np.savez(path, rows=self.rows, scales=self.scales, starts=self.starts, names=names)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as arrays:
            lines = arrays["names"].tobytes().decode().split("\n")
            return cls(arrays["rows"], arrays["scales"], arrays["starts"], lines)
