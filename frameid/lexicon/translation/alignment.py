"""How a language's words are translated into English, counted in parallel documents."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

type Sentence = list[str]
type Translations = dict[str, Counter[str]]
"""For each foreign word, how often each English word stands for it."""

_LONGEST = 50
_LEAST_COSINE = 0.15
_ROUNDS = 5
_TENSION = 2.0
"""How much words at like places in their sentences are preferred."""
_UNALIGNED = 0.1
_LONELY = 0.15  # the support of a link that has no neighbour
_AGREED = 0.3


def pair_sentences(
    foreign: Sequence[Sentence], english: Sequence[Sentence], dictionary: Mapping[str, Iterable[str]]
) -> Iterator[tuple[int, int]]:
    """The places of the sentences of a document's two versions that are each other's best match."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    if not any(english) or not any(foreign):
        return
    glossed = [[gloss for word in words for gloss in (word, *dictionary.get(word, ()))] for words in foreign]
    vectorizer = TfidfVectorizer(analyzer=list, binary=True, dtype=np.float32).fit(english)
    cosines = (vectorizer.transform(glossed) @ vectorizer.transform(english).T).toarray()
    best, back = cosines.argmax(axis=1), cosines.argmax(axis=0)
    for row, column in enumerate(best.tolist()):
        if back[column] == row and cosines[row, column] >= _LEAST_COSINE:
            yield row, column


def _tokens(sentences: Sequence[Sentence]) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The distinct words, each token's word, and each token's place in its sentence from 0 to 1."""
    numbers: dict[str, int] = {}
    words = [numbers.setdefault(word, len(numbers)) for sentence in sentences for word in sentence]
    places = [(place + 0.5) / len(sentence) for sentence in sentences for place in range(len(sentence))]
    return list(numbers), np.array(words), np.array(places)


def _posteriors(token: np.ndarray, pair: np.ndarray, source: np.ndarray, prior: np.ndarray) -> np.ndarray:
    """IBM Model 1 with a prior. Each cell offers a `pair` of words for a `token`; `source` is by pair."""
    chance = np.ones(len(source))
    for _ in range(_ROUNDS):
        weights = chance[pair] * prior
        weights /= np.bincount(token, weights)[token]
        counts = np.bincount(pair, weights)
        chance = counts / (np.bincount(source, counts)[source] + _UNALIGNED)
    return weights


class _Cells(NamedTuple):
    """Every pair of a foreign and an English token in one sentence pair, row after row."""

    foreign: list[str]
    english: list[str]
    row: np.ndarray  # the foreign token, counted through all sentences
    column: np.ndarray
    pair: np.ndarray  # its pair of words, which is `ours` of `foreign` and `theirs` of `english`
    ours: np.ndarray
    theirs: np.ndarray
    nearness: np.ndarray

    @classmethod
    def of(cls, pairs: Sequence[tuple[Sentence, Sentence]]) -> _Cells:
        (foreign, left, left_places), (english, right, right_places) = map(_tokens, zip(*pairs, strict=True))
        widths, heights = np.array([list(map(len, pair)) for pair in pairs]).T
        row = np.repeat(np.arange(len(left)), sizes := np.repeat(heights, widths))
        column = np.arange(len(row)) + (np.repeat(heights.cumsum(), widths) - sizes.cumsum())[row]
        codes, pair = np.unique(left[row] * len(english) + right[column], return_inverse=True)
        nearness = np.exp(-_TENSION * np.abs(left_places[row] - right_places[column]))
        ours, theirs = np.divmod(codes, len(english))
        return cls(foreign, english, row, column, pair, ours, theirs, nearness)

    def agreement(self, prior: np.ndarray) -> np.ndarray:
        """The product of the alignments in both directions."""
        forward = _posteriors(self.row, self.pair, self.theirs, prior)
        return forward * _posteriors(self.column, self.pair, self.ours, prior)


def alignable(pair: tuple[Sentence, Sentence]) -> bool:
    return all(0 < len(side) <= _LONGEST for side in pair)


def count_translations(pairs: Iterable[tuple[Sentence, Sentence]]) -> Translations:
    """Two words count as translations as far as the alignments in both directions agree on them."""
    if not (pairs := list(filter(alignable, pairs))):
        return {}
    cells = _Cells.of(pairs)
    counts = np.bincount(cells.pair, cells.agreement(cells.nearness))
    translations: Translations = defaultdict(Counter)
    for at in np.flatnonzero(counts >= 0.5).tolist():
        seen = translations[cells.foreign[cells.ours[at]]]
        seen[cells.english[cells.theirs[at]]] = counts[at]  # type: ignore[assignment]  # a fractional count
    return dict(translations)


def link_words(pairs: Sequence[tuple[Sentence, Sentence]]) -> list[list[tuple[int, int]]]:
    """For each `alignable` pair, the places of the words that translate each other.

    A second round favours links beside those of the first, which tells apart a sentence's articles.
    """
    cells = _Cells.of(pairs)
    ends = np.cumsum([len(ours) * len(theirs) for ours, theirs in pairs])[:-1]

    def tables(values: np.ndarray) -> Iterator[np.ndarray]:
        return (
            part.reshape(len(pair[0]), -1) for part, pair in zip(np.split(values, ends), pairs, strict=True)
        )

    def support(table: np.ndarray) -> np.ndarray:
        wide = np.zeros((len(table) + 2, table.shape[1] + 2))
        wide[1:-1, 1:-1], wide[0, 0], wide[-1, -1] = np.sqrt(table), 1, 1
        return (_LONELY + wide[:-2, :-2] + wide[2:, 2:] + (wide[:-2, 2:] + wide[2:, :-2]) / 3).ravel()

    prior = cells.nearness * np.concatenate([support(t) for t in tables(cells.agreement(cells.nearness))])
    return [[(i, j) for i, j in np.argwhere(t >= _AGREED).tolist()] for t in tables(cells.agreement(prior))]
