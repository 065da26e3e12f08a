"""A whole model in torch: the encoder with its frames, the role labeller and the word network."""

from pathlib import Path
from typing import Self

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from frameid.errors import FrameIdError
from frameid.network.role_table import FEWEST_WORDS, RoleTable
from frameid.network.roles import RoleNetwork, mean_of
from frameid.network.words import WordNetwork
from frameid.text.windows import Case
from frameid.training.compression.sentences import Lesson
from frameid.training.frames.network import FrameNetwork
from frameid.training.weights import FrameWeights, RoleWeights, WordWeights


class Parser(nn.Module):
    """`vectors` are the rows of `table`, in the width of `labeller`."""

    vectors: Tensor
    rows: Tensor
    present: Tensor

    def __init__(
        self, frames: FrameNetwork, labeller: RoleNetwork, words: WordNetwork | None, table: RoleTable
    ) -> None:
        super().__init__()
        self.frames, self.labeller, self.words, self.table = frames, labeller, words, table
        rows, present = table.rows_of(np.arange(len(table.lines)))
        for name, array in ("vectors", table.vectors()), ("rows", rows), ("present", present):
            self.register_buffer(name, torch.from_numpy(array))

    @classmethod
    def from_stored(cls, folder: Path, encoder: FrameWeights) -> Self:
        if not (roles := RoleWeights.from_stored(folder)):
            raise FrameIdError(f"The teacher {folder} has no role labeller; train it with `roles`.")
        frames = FrameNetwork.of_member(encoder.architecture, encoder.members[0])
        words = WordWeights.from_stored(folder)
        return cls(frames, roles.network, words and words.network, RoleTable.load(folder / "roles.npz"))

    def role_vectors(self) -> Tensor:
        return self.vectors

    def roles_of(self, frames: Tensor) -> tuple[Tensor, Tensor]:
        return functional.embedding(self.rows[frames], self.role_vectors()), self.present[frames]

    def read_for_roles(self, states: Tensor, lesson: Lesson) -> Tensor:
        """The sentences' words, padded as in tagging, and without the garbled rows."""
        count, lacking = len(lesson.batch.ids), max(FEWEST_WORDS - states.shape[1], 0)
        cases = functional.pad(lesson.cases[:count], (0, lacking), value=Case.NONE)
        return self.labeller.read(functional.pad(states[:count], (0, 0, 0, lacking)), cases)


def by_word(pieces: Tensor, lesson: Lesson) -> Tensor:
    """From the states of some first rows' pieces to those of their words."""
    numbers = torch.arange(lesson.cases.shape[1], device=pieces.device)
    return mean_of(pieces, (lesson.words[: len(pieces), None] == numbers[:, None]).to(pieces.dtype))
