"""The texts that stand for words, units, frames and synsets, and their vectors."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from frameid.embeddings.vectors import Vectors, normalise
from frameid.inventory import Frame, Lexicon, Unit
from frameid.lexicon.lemmas import Word
from frameid.wordnet.graph import WordNet

type Encode = Callable[[Sequence[str], str], np.ndarray]
"""From texts and the name of an encoder to their vectors."""

MAX_TOKENS = 64


class Encoders(NamedTuple):
    """Glosses are many and long, so they get a small encoder; single words gain from a large one."""

    texts: str = "sentence-transformers/all-MiniLM-L6-v2"
    words: str = "sentence-transformers/all-mpnet-base-v2"


def word_text(word: Word) -> str:
    return f"to {word.lemma}" if word.pos == "v" else word.lemma


def unit_text(unit: Unit) -> str:
    return f"{Word.of(unit.lu).lemma}: {unit.definition}"


def name_text(frame: Frame) -> str:
    return frame.name.replace("_", " ")


def frame_text(frame: Frame) -> str:
    return f"{frame.name}: {frame.definition}".replace("_", " ")


def synset_text(wordnet: WordNet, synset: int) -> str:
    return f"{', '.join(wordnet.lemmas[synset][:4])}: {wordnet.glosses[synset]}"


def encode_with_torch(texts: Sequence[str], model: str) -> np.ndarray:
    from frameid.embeddings import hub

    return hub.encode(texts, model, max_tokens=MAX_TOKENS)


@dataclass(frozen=True)
class Embedder:
    """Unit vectors of texts: the stored ones, and fresh ones for the rest."""

    stored: Vectors
    model: str
    encode: Encode

    @classmethod
    def build(cls, texts: Iterable[str], model: str, encode: Encode) -> Self:
        keys = sorted(set(texts))
        return cls(Vectors(keys, normalise(encode(keys, model))), model, encode)

    def __call__(self, texts: Iterable[str]) -> np.ndarray:
        texts = list(texts)
        rows = self.stored.rows(texts)
        matrix = self.stored.matrix[rows]
        if new := [texts[at] for at in np.flatnonzero(rows < 0)]:
            matrix[rows < 0] = normalise(self.encode(new, self.model))
        return matrix


class Embedders(NamedTuple):
    texts: Embedder
    words: Embedder

    @classmethod
    def build(
        cls, lexicon: Lexicon, wordnet: WordNet, encoders: Encoders, encode: Encode = encode_with_torch
    ) -> Self:
        """Encode all that the lexicon's own words need."""
        words = {Word.of(unit.lu) for unit in lexicon.units}
        synsets = {synset for word in words for synset in word.synsets(wordnet).tolist()}
        short = {*map(word_text, words), *map(name_text, lexicon.frames)}
        long = {*map(unit_text, lexicon.units), *map(frame_text, lexicon.frames)}
        long |= {synset_text(wordnet, synset) for synset in synsets}
        return cls(
            Embedder.build(short | long, encoders.texts, encode),
            Embedder.build(short, encoders.words, encode),
        )

    def save(self, folder: Path) -> None:
        for name, embedder in self._asdict().items():
            embedder.stored.save(folder / name)

    @classmethod
    def load(cls, folder: Path, encoders: Encoders, encode: Encode = encode_with_torch) -> Self:
        return cls(
            *(
                Embedder(Vectors.load(folder / name), model, encode)
                for name, model in encoders._asdict().items()
            )
        )
