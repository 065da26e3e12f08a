"""Running the role labeller."""

from collections.abc import Sequence
from itertools import batched
from pathlib import Path
from typing import NamedTuple

import numpy as np

from frameid.network.role_table import FEWEST_WORDS, RoleTable
from frameid.network.sessions import by_sentence
from frameid.text.windows import Case, Words

_TARGETS_AT_ONCE = 32


class Proposal(NamedTuple):
    """Words that may fill a role, which is named by its place among the frame's."""

    share: float
    first: int
    last: int
    role: int


class RoleQuery(NamedTuple):
    """One window, with the words and the frame of each target."""

    states: np.ndarray
    cases: Sequence[Case]
    targets: Sequence[tuple[Words, int]]


class RoleLabeller:
    def __init__(self, graph: Path, table: RoleTable, device: str) -> None:
        self.table, self._run = table, by_sentence(graph, device, "roles")

    def __call__(self, queries: Sequence[RoleQuery]) -> list[list[list[Proposal]]]:
        """For each window and each of its targets, the proposals."""
        inputs, owners = [], []
        for number, (states, cases, targets) in enumerate(queries):
            if (lacking := FEWEST_WORDS - len(cases)) > 0:
                states, cases = np.pad(states, ((0, lacking), (0, 0))), [*cases, *[Case.NONE] * lacking]
            for some in batched(targets, _TARGETS_AT_ONCE):
                marks = np.zeros((len(some), len(cases)), np.float32)
                for row, (words, _) in zip(marks, some, strict=True):
                    row[words[0] if len(words) == 1 else list(words)] = 1
                rows, present = self.table.rows_of([frame for _, frame in some])
                inputs.append((states, np.array(cases, np.int64), marks, self.table.vectors(rows)))
                owners.append((number, present))
        found: list[list[list[Proposal]]] = [[] for _ in queries]
        for (number, present), (firsts, lasts, logits) in zip(owners, self._run(inputs), strict=True):
            odds = np.exp(np.minimum(logits, 80), dtype=np.float64) * present[:, None]
            shares = odds.max(2) / (1 + odds.sum(2)) * (lasts < len(queries[number].cases))
            columns = (column.tolist() for column in (shares, firsts, lasts, odds.argmax(2)))
            for target in zip(*columns, strict=True):
                found[number].append(
                    [Proposal(*span) for span in zip(*target, strict=True) if span[0] > 0.02]
                )
        return found
