"""A whole model in torch: the encoder with its frames, the role labeller and the word network."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from frameid.errors import FrameIdError
from frameid.inventory import Lexicon
from frameid.network.role_table import FEWEST_WORDS, RoleTable
from frameid.network.roles import mean_of
from frameid.network.words import WordNetwork
from frameid.text.windows import Case
from frameid.training.compression.sentences import Lesson
from frameid.training.frames.network import FrameNetwork
from frameid.training.weights import FrameWeights, RoleWeights, WordWeights


class Weights(NamedTuple):
    encoder: FrameWeights
    roles: RoleWeights | None
    words: WordWeights | None


class Parser(nn.Module):
    """`vectors` has a row for each of the lexicon's frames and roles; a frame's `rows` point there."""

    vectors: Tensor
    rows: Tensor
    present: Tensor

    def __init__(
        self, frames: FrameNetwork, roles: RoleWeights, words: WordNetwork | None, lexicon: Lexicon
    ) -> None:
        super().__init__()
        self.frames, self.labeller, self.words = frames, roles.network, words
        table = RoleTable.of(roles.vectors.numpy(), lexicon)
        if len(table.rows) != table.starts[-1]:
            raise FrameIdError(
                "A teacher has other frames or roles than the lexicon; train all on one corpus."
            )
        rows, present = map(torch.from_numpy, table.rows_of(np.arange(len(lexicon.frames))))
        for name, tensor in ("vectors", roles.vectors), ("rows", rows), ("present", present):
            self.register_buffer(name, tensor)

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
