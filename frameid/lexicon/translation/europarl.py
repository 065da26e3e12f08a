"""Sentence pairs and word translations from NLTK's sample of Europarl, whose lines are not parallel."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from frameid.inventory import split_lu
from frameid.lexicon.lemmatiser import lemmatiser, short_code
from frameid.lexicon.translation.alignment import (
    Sentence,
    Translations,
    alignable,
    count_translations,
    link_words,
    pair_sentences,
)
from frameid.lexicon.translation.wordnets import WordSenses
from frameid.records import Span
from frameid.wordnet.graph import WordNet

CORPUS = "europarl_raw"
_WORD = re.compile(r"[^\W_]+")

type Dictionary = Mapping[str, Iterable[str]]


class Line(NamedTuple):
    text: str
    lemmas: Sentence


def _reader(lemma_of: Callable[[str], str]) -> Callable[[str], Line]:
    lemma_of = cache(lemma_of)
    return lambda text: Line(text, list(map(lemma_of, _WORD.findall(text))))


class ParallelText:
    """One language beside English. For a language that the sample lacks, it has no `pairs`."""

    def __init__(self, corpus: Path, lang: str, words: WordSenses, wordnet: WordNet) -> None:
        foreign, english = lemmatiser(lang), lemmatiser("en")
        self.foreign = _reader(lambda form: foreign(form).replace("_", ""))  # Dutch lemmas have "op_nemen"
        self.english = _reader(lambda form: english(form).lower())
        self._documents = [
            (list(map(self.foreign, _lines(path))), list(map(self.english, _lines(other))))
            for path in sorted(corpus.glob(f"*/*.{short_code(lang)}"))
            if (other := corpus / "english" / f"{path.stem}.en").is_file()
        ]
        self._dictionary = _dictionary(words, wordnet)
        # The wordnet pairs half of the sentences; what those teach pairs three quarters.
        first = _translations(self._paired(self._dictionary))
        learnt = {lemma: [word for word, _ in counts.most_common(2)] for lemma, counts in first.items()}
        self.pairs = list(self._paired(learnt))

    def _paired(self, dictionary: Dictionary) -> Iterator[tuple[Line, Line]]:
        for ours, theirs in self._documents:
            found = pair_sentences([x.lemmas for x in ours], [x.lemmas for x in theirs], dictionary)
            yield from ((ours[row], theirs[column]) for row, column in found)

    def translations(self) -> Translations:
        """From lemmas to English lemmas."""
        return _translations(self.pairs)

    def linked(
        self, further: Sequence[tuple[str, str]]
    ) -> Iterator[tuple[str, str, list[tuple[Span, Span]]]]:
        """The `further` pairs of texts, then the sample's, each with the words that translate each other."""
        pairs = [*((self.foreign(ours), self.english(theirs)) for ours, theirs in further), *self.pairs]
        pairs = [pair for pair in pairs if alignable((pair[0].lemmas, pair[1].lemmas))]
        # A rare word is placed by the dictionary, or by a spelling that both languages share.
        hints = {
            (lemma, word)
            for ours, theirs in pairs
            for lemma in ours.lemmas
            for word in theirs.lemmas
            if word in self._dictionary.get(lemma, ()) or word[:5] == lemma[:5].lower()
        }
        sentences = [(ours.lemmas, theirs.lemmas) for ours, theirs in pairs]
        links = link_words([*sentences, *(([lemma], [word]) for lemma, word in sorted(hints))])
        for (ours, theirs), own in zip(pairs, links, strict=False):
            left, right = ([word.span() for word in _WORD.finditer(line.text)] for line in (ours, theirs))
            yield ours.text, theirs.text, [(left[i], right[j]) for i, j in own]


def _lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8", errors="ignore").split("\n")


def _translations(pairs: Iterable[tuple[Line, Line]]) -> Translations:
    return count_translations((ours.lemmas, theirs.lemmas) for ours, theirs in pairs)


def _dictionary(words: WordSenses, wordnet: WordNet) -> dict[str, set[str]]:
    """The first English words of each lemma's likelier synsets."""
    glosses: dict[str, set[str]] = defaultdict(set)
    for lu, senses in words.items():
        for synset in sorted(senses, key=senses.__getitem__)[-4:]:
            glosses[split_lu(lu)[0]].update(map(str.lower, wordnet.lemmas[synset][:2]))
    return glosses
