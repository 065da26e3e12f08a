"""What the teacher says of English text."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from frameid.records import Record
from frameid.training.weights import RoleWeights

FRAMES_KEPT = 4
_WORDS, _STATES, _TABLE, _TAGGED = "words.json", "states.npy", "table.npy", "tagged.json"
_LABELLER = "labeller.safetensors"


class TaughtWord(NamedTuple):
    """`row` is that of its states. `target` is where the target starts that it belongs to, if any."""

    row: int
    end: int
    target: int | None = None
    lu: str | None = None
    ranking: Sequence[tuple[int, float]] = ()
    chance: float = 0.0  # that it is a target


class Taught(NamedTuple):
    words: dict[str, dict[int, TaughtWord]]  # by text, and by where the word starts
    states: np.ndarray
    table: np.ndarray  # the teacher's row for each frame
    tagged: dict[str, Record]  # by text, with roles
    labeller: RoleWeights | None

    def save(self, folder: Path) -> None:
        words = {text: [(start, *word) for start, word in own.items()] for text, own in self.words.items()}
        (folder / _WORDS).write_bytes(orjson.dumps(words))
        (folder / _TAGGED).write_bytes(orjson.dumps([record.to_dict() for record in self.tagged.values()]))
        np.save(folder / _STATES, self.states)
        np.save(folder / _TABLE, self.table)
        if self.labeller:
            self.labeller.save(folder / _LABELLER)

    @classmethod
    def load(cls, folder: Path) -> Taught:
        words, tagged = (orjson.loads((folder / name).read_bytes()) for name in (_WORDS, _TAGGED))
        return cls(
            {text: {start: TaughtWord(*word) for start, *word in own} for text, own in words.items()},
            np.load(folder / _STATES, "c"),
            np.load(folder / _TABLE),
            {fields["text"]: Record.from_dict(fields) for fields in tagged},
            RoleWeights.load(folder / _LABELLER) if (folder / _LABELLER).exists() else None,
        )
