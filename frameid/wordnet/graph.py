"""WordNet as arrays. A synset is a row number; `keys[row]` is its name, written `02084071-n`.

Lemmas are looked up in lower case, with spaces between their words. The parts of speech are n, v,
a (satellites included) and r. The columns of the tables are given in `frameid.wordnet.database`.
"""

from collections import defaultdict
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from frameid.files import atomic_folder

POS = "nvar"
_ENDINGS = {
    "n": "s: ses:s ves:f xes:x zes:z ches:ch shes:sh men:man ies:y",
    "v": "s: ies:y es:e es: ed:e ed: ing:e ing:",
    "a": "er: est: er:e est:e",
    "r": "",
}
_DETACHMENTS = {pos: [rule.split(":") for rule in rules.split()] for pos, rules in _ENDINGS.items()}


@dataclass(frozen=True, eq=False)
class WordNet:
    synsets: pa.Table
    senses: pa.Table
    relations: pa.Table
    exceptions: pa.Table

    def __len__(self) -> int:
        return len(self.synsets)

    @cached_property
    def keys(self) -> list[str]:
        return self.synsets["key"].to_pylist()

    @cached_property
    def index(self) -> dict[str, int]:
        return {key: row for row, key in enumerate(self.keys)}

    @cached_property
    def pos(self) -> np.ndarray:
        return np.array([key[-1] for key in self.keys])

    @cached_property
    def lemmas(self) -> list[list[str]]:
        """The words of each synset, in WordNet's own letter case."""
        return self.synsets["lemmas"].to_pylist()

    @cached_property
    def glosses(self) -> list[str]:
        return self.synsets["gloss"].to_pylist()

    @cached_property
    def examples(self) -> list[list[str]]:
        return self.synsets["examples"].to_pylist()

    @cached_property
    def sense_synsets(self) -> np.ndarray:
        return self.senses["synset"].to_numpy()

    @cached_property
    def sense_counts(self) -> np.ndarray:
        """How often each sense is tagged in the semantic concordances, of which SemCor is one."""
        return self.senses["count"].to_numpy()

    @cached_property
    def words(self) -> dict[tuple[str, str], slice]:
        """For each lemma and part of speech, its rows of `senses`."""
        starts = np.flatnonzero(self.senses["rank"].to_numpy() == 0)
        firsts = self.senses.select(["lemma", "pos"]).take(starts).to_pydict()
        spans = map(slice, starts.tolist(), [*starts[1:].tolist(), len(self.senses)], strict=True)
        return dict(zip(zip(firsts["lemma"], firsts["pos"], strict=True), spans, strict=True))

    def synsets_of(self, lemma: str, pos: str) -> np.ndarray:
        """The synsets of a lemma, commonest first; empty if WordNet lacks it."""
        return self.sense_synsets[self.words.get((lemma.lower(), pos), slice(0))]

    def counts_of(self, lemma: str, pos: str) -> np.ndarray:
        """The tag count of each of `synsets_of(lemma, pos)`."""
        return self.sense_counts[self.words.get((lemma.lower(), pos), slice(0))]

    def pairs(self, *kinds: str) -> np.ndarray:
        """The distinct (source, target) synsets, shape [n, 2], that any of the relations `kinds` links."""
        links = self.relations.filter(pc.is_in(self.relations["kind"], pa.array(kinds, pa.string())))
        codes = np.unique(
            links["source"].to_numpy().astype(np.int64) * len(self) + links["target"].to_numpy()
        )
        return np.column_stack(np.divmod(codes, len(self)))

    @cached_property
    def _irregular(self) -> dict[tuple[str, str], list[str]]:
        bases = defaultdict(list)
        for form, pos, lemma in zip(*self.exceptions.to_pydict().values(), strict=True):
            bases[form, pos].append(lemma)
        return dict(bases)

    def morphy(self, word: str, pos: str) -> list[str]:
        """The lemmas that `word` can be a form of: itself first, then by the exception list or by rule."""
        word = word.lower()
        bases = self._irregular.get((word, pos)) or [
            word.removesuffix(ending) + stem for ending, stem in _DETACHMENTS[pos] if word.endswith(ending)
        ]
        return [lemma for lemma in dict.fromkeys([word, *bases]) if (lemma, pos) in self.words]

    def save(self, folder: Path) -> None:
        with atomic_folder(folder) as draft:
            for table in fields(self):
                pq.write_table(getattr(self, table.name), draft / f"{table.name}.parquet", compression="zstd")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(*(pq.ParquetFile(folder / f"{table.name}.parquet").read() for table in fields(cls)))
