"""Sense disambiguation on this machine, with a model learnt from SemCor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError
from safetensors.torch import load_file, save_file

from frameid.disambiguation.features import Encoded, Encoder, Features
from frameid.disambiguation.prototypes import Prototypes
from frameid.disambiguation.scorer import Scorer, best_rows, vote
from frameid.disambiguation.tags import Tag, without_overlaps
from frameid.errors import FrameIdError
from frameid.files import atomic_folder
from frameid.wordnet.graph import WordNet
from frameid.wordnet.mentions import Dictionary

FORMAT = "1"
_CHUNK = 12_000  # sentences at a time, which bounds the memory

type Lemmas = Sequence[Sequence[str] | None]


@dataclass(frozen=True, eq=False)
class Disambiguator:
    features: Features
    scorers: Sequence[Scorer]

    def _tags(self, encoded: Encoded, first: int) -> Iterator[Tag]:
        """A mention is tagged unless NO_SENSE is likelier than all its candidates together."""
        bounds, keys = encoded.bounds(), self.features.wordnet.keys
        probabilities = vote(self.scorers, self.features(encoded), bounds)
        meaningful = probabilities[bounds[1:] - 1] < 0.5
        probabilities[bounds[1:] - 1] = -1
        best = best_rows(probabilities, bounds)
        for row in np.flatnonzero(meaningful):
            sentence, start, end, _, candidates = encoded.mentions[row]
            synset = candidates[best[row] - bounds[row]].synset
            yield Tag(first + sentence, start, end, keys[synset], float(probabilities[best[row]]))

    def tag(self, texts: Sequence[str], dictionary: Dictionary, lemmas: Lemmas | None = None) -> list[Tag]:
        """The synsets of the content words and phrases of `texts`, whose tokens are parted by spaces."""
        tags = []
        for first in range(0, len(texts), _CHUNK):
            part = texts[first : first + _CHUNK]
            mentions = [
                mention
                for row, text in enumerate(part)
                for mention in dictionary.mentions(row, text, lemmas[first + row] if lemmas else None)
            ]
            if mentions:
                tags += without_overlaps(self._tags(Encoded.of(mentions, part, self.features.encoder), first))
        return tags

    def save(self, folder: Path) -> None:
        glosses = self.features.glosses
        with atomic_folder(folder) as draft:
            (draft / "format").write_text(FORMAT, "ascii")
            self.features.prototypes.save(draft)
            for number, scorer in enumerate(self.scorers):
                save_file(scorer.state_dict(), draft / f"scorer-{number}.safetensors")
            np.save(draft / "gloss_synsets.npy", np.array(list(glosses)), allow_pickle=False)
            np.save(draft / "glosses.npy", np.array(list(glosses.values())), allow_pickle=False)

    @classmethod
    def load(cls, folder: Path, wordnet: WordNet, encoder: Encoder) -> Self:
        """`wordnet` and `encoder` must be those with which it was learnt."""
        try:
            if (found := (folder / "format").read_text("ascii")) != FORMAT:
                raise ValueError(f"it has format {found}, not {FORMAT}")
            scorers = [Scorer() for _ in folder.glob("scorer-*")] or [Scorer()]
            for number, scorer in enumerate(scorers):
                scorer.load_state_dict(load_file(folder / f"scorer-{number}.safetensors"))
            synsets, vectors = (np.load(folder / f"{name}.npy") for name in ("gloss_synsets", "glosses"))
            glosses = dict(zip(synsets.tolist(), vectors, strict=True))
            return cls(Features(wordnet, Prototypes.load(folder), encoder, glosses), scorers)
        except (OSError, EOFError, ValueError, RuntimeError, SafetensorError) as error:
            raise FrameIdError(f"{folder} is not a whole sense model ({error}); train it again.") from error
