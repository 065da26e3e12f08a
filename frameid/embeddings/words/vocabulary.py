"""Vectors for the words that an experiment meets, and the order in which a word is looked up."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from frameid.datasets.corpus import Corpus
from frameid.embeddings.vectors import Vectors
from frameid.inventory import Lexicon, split_lu, without_remarks

type Forms = tuple[str, ...]
"""The spellings under which a word is looked up, best first."""


def sentence_forms(corpus: Corpus) -> Iterator[list[Forms]]:
    """For each word of each sentence: the word, its lower case, and its lemma where the corpus has one."""
    for text, lemmas in zip(*corpus.sentences.select(["text", "lemmas"]).to_pydict().values(), strict=True):
        yield [
            (word, word.lower(), lemma) if lemma else (word, word.lower())
            for word, lemma in zip_longest(text.split(), lemmas or ())
            if word
        ]


def predicate_forms(lu: str) -> Forms:
    """A unit's lemma without its remarks, so "tell_((on)).v" gives "tell"; last, its first word alone."""
    phrase = without_remarks(split_lu(lu)[0])
    words = phrase.split() or [phrase]
    return phrase, phrase.lower(), "_".join(words), words[0], words[0].lower()


def find(vectors: Vectors, forms: Forms) -> int:
    """The row of the first form that has a vector, or -1."""
    return next((vectors.index[form] for form in forms if form in vectors.index), -1)


def words_needed(corpora: Sequence[Corpus], lexicons: Sequence[Lexicon], lemmas: Iterable[str]) -> set[Forms]:
    """The words of the corpora, all predicates, and those of a wordnet's `lemmas` that are one word."""
    units = {unit.lu for lexicon in lexicons for unit in lexicon.units}
    units.update(lu for corpus in corpora for lu in corpus.annotations["lu"].to_pylist() if lu)
    single = {lemma for lemma in lemmas if " " not in lemma}
    return (
        {forms for corpus in corpora for sentence in sentence_forms(corpus) for forms in sentence}
        | {predicate_forms(lu) for lu in units}
        | {(form, form.lower()) for lemma in single for form in (lemma, lemma.lower())}
    )
