"""What the word network learns from: text in which words have a class, and some have a sense.

A sense is a share for each frame, and the rest is "no frame fits". It is FrameNet's own label, or is
model-labelled: a WordNet sense, carried to frames through the induced links.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from frameid.corpora.formats import xml
from frameid.inventory import Unit, split_lu
from frameid.records import Record, Span, Target
from frameid.text.inflection import regular_english
from frameid.text.word_classes import OF_POS, WordClass
from frameid.wordnet.graph import WordNet

type Shares = Mapping[str, float]

_OF_TAG = {"NN": WordClass.NOUN, "VB": WordClass.VERB, "JJ": WordClass.ADJECTIVE, "RB": WordClass.ADVERB}
_OF_WORDNET = {"n": WordClass.NOUN, "v": WordClass.VERB, "a": WordClass.ADJECTIVE, "r": WordClass.ADVERB}
_NOT_IN_HEADLINES = frozenset(
    ["the", "a", "an", "is", "are", "was", "were", "has", "have", "had", "been", "his", "her", "their", "its"]
)
_BESIDE = 7  # words on either side of a disguised name
_AROUND = 45  # characters on either side of an exemplar's target


class Token(NamedTuple):
    """Some text, which may be several words. What is not known of it is None."""

    text: str
    word_class: WordClass | None = None
    sense: Shares | None = None
    lemma: str = ""


type Sentence = list[Token]


def _semcor_tokens(element: xml.Element, senses: Mapping[str, Shares]) -> Iterator[Token]:
    words, tag = (element.text or "").replace("_", " ").split(), element.get("pos", "")
    if element.get("pn") or tag.startswith("NNP"):
        named = element.get("pn") == "person" or (element.get("pn") and len(words) == 1)
        for place, word in enumerate(words, 1 - len(words)):
            kind = WordClass.NAME if named and not place else WordClass.TITLE if len(words) > 1 else None
            yield Token(word, kind if word[0].isupper() else None)
    elif len(words) == 1:
        lemma = element.get("lemma", "").lower()
        sense = senses.get(f"{lemma}%{element.get('lexsn', '').partition(';')[0]}")
        yield Token(words[0], _OF_TAG.get(tag[:2], WordClass.OTHER), sense, lemma)
    elif words:
        yield Token(words[0], WordClass.VERB if tag.startswith("VB") else None)
        yield Token(" ".join(words[1:]))


def from_semcor(folder: Path, wordnet: WordNet, links: Mapping[str, Shares]) -> Iterator[Sentence]:
    """`links` has the frames of each synset."""
    keys = zip(wordnet.senses["sense_key"].to_pylist(), wordnet.sense_synsets.tolist(), strict=True)
    senses = {key: links.get(wordnet.keys[synset], {}) for key, synset in keys}
    for path in sorted(folder.glob("brown[12]/tagfiles/*.xml")):
        for sentence in xml.parse(path.read_bytes(), path).iter("s"):
            yield [token for word in sentence.iter("wf", "punc") for token in _semcor_tokens(word, senses)]


def from_wordnet(wordnet: WordNet, links: Mapping[str, Shares]) -> Iterator[Sentence]:
    """WordNet's own examples, which show the rare senses."""
    for key, lemmas, examples in zip(wordnet.keys, wordnet.lemmas, wordnet.examples, strict=True):
        for words in (example.split() for example in examples):
            for place, word in enumerate(words):
                if word.isalpha() and (found := [x for x in wordnet.morphy(word, key[-1]) if x in lemmas]):
                    token = Token(word, _OF_WORDNET[key[-1]], links.get(key, {}), found[0])
                    yield [Token(" ".join(words[:place])), token, Token(" ".join(words[place + 1 :]))]
                    break


def _single(record: Record) -> Iterator[tuple[Span, Target]]:
    for target in sorted(record.targets or (), key=lambda target: target.spans):
        if len(target.spans) == 1 and target.words(record.text).isalpha() and target.lu and target.frame:
            yield target.spans[0], target


def _token(word: str, lu: str, sense: Shares) -> Token:
    lemma, pos = split_lu(lu)
    return Token(word, OF_POS.get(pos) if word.islower() else None, sense, lemma)


def from_fulltext(records: Iterable[Record]) -> Iterator[Sentence]:
    for record in records:
        sentence: Sentence = []
        done = 0
        for (start, end), target in _single(record):
            if start >= done:
                own = _token(record.text[start:end], target.lu or "", {target.frame or "": 1.0})
                sentence, done = [*sentence, Token(record.text[done:start]), own], end
        if sentence:
            yield [*sentence, Token(record.text[done:])]


def _inflected_like(word: str, lemma: str, other: str, pos: str) -> str:
    """The form of `other` that has the ending of `word`, a form of `lemma`."""
    if word.lower() == lemma or pos not in ("n", "v"):
        return other
    ending = "s" if pos == "n" or word.endswith("s") else "ing" if word.endswith("ing") else "ed"
    return min((form for form in regular_english(other, pos) if form.endswith(ending)), default=other)


def from_exemplars(
    records: Sequence[Record], count: int, chance: random.Random, induced: Iterable[Unit] | None = None
) -> Iterator[Sentence]:
    """Cut to the target's neighbourhood. With `induced`, one of its words for the frame hides the lemma."""
    others: dict[tuple[str, str], list[tuple[str, float]]] = defaultdict(list)
    for unit in induced or ():
        if (lemma := split_lu(unit.lu)[0]).isalpha():
            others[unit.frame, split_lu(unit.lu)[1]].append((lemma, unit.score or 0))
    for record in chance.sample(records, min(count, len(records))):
        for (start, end), target in _single(record):
            word, (lemma, pos), frame, share = (
                record.text[start:end],
                split_lu(target.lu or ""),
                target.frame or "",
                1.0,
            )
            if induced is not None:
                if not (choice := others[frame, pos]):
                    continue
                ((other, score),) = chance.choices(choice, [score for _, score in choice])
                word, lemma, share = _inflected_like(word, lemma, other, pos), other, (1 + score) / 2
            before = (
                record.text[:start]
                if start < _AROUND
                else record.text[start - _AROUND : start].partition(" ")[2]
            )
            after = (
                record.text[end : end + _AROUND + 1].rpartition(" ")[0]
                if len(record.text) > end + _AROUND
                else record.text[end:]
            )
            yield [Token(before), _token(word, f"{lemma}.{pos}", {frame: share}), Token(after)]


def as_headlines(sentences: Iterable[Sentence], chance: random.Random) -> Iterator[Sentence]:
    """The start of some sentences as a headline has it: capitals, the present tense, and no articles."""
    for sentence in sentences:
        kept = [t for t in sentence if t.text.lower() not in _NOT_IN_HEADLINES and t.text[:1].isalpha()]
        kept = kept[: chance.randint(3, 9)]
        verbs = [
            place for place, token in enumerate(kept) if token.word_class == WordClass.VERB and token.lemma
        ]
        if verbs and 0 < verbs[0] < len(kept) - 1:
            verb, subject = kept[verbs[0]], kept[verbs[0] - 1]
            if subject.word_class in (WordClass.NOUN, WordClass.NAME, WordClass.TITLE, None):
                plural = subject.word_class == WordClass.NOUN and subject.text.lower() != subject.lemma
                kept[verbs[0]] = verb._replace(
                    text=verb.lemma if plural else _inflected_like("s", "", verb.lemma, "v")
                )
            yield [t._replace(text=t.text.title()) for t in kept]


def with_disguised_names(sentences: Sequence[Sentence], chance: random.Random) -> Iterator[Sentence]:
    """The neighbourhood of names, with a common word in their place: "She lives in Reading"."""
    common = [
        t.text
        for sentence in sentences
        for t in sentence
        if t.word_class == WordClass.NOUN and t.text.islower()
    ]
    common = sorted(set(common)) + common[::20]
    for sentence in sentences:
        if names := [place for place, token in enumerate(sentence) if token.word_class == WordClass.NAME]:
            place = chance.choice(names)
            name = sentence[place]._replace(text=chance.choice(common).title())
            yield [
                *sentence[max(place - _BESIDE, 0) : place],
                name,
                *sentence[place + 1 : place + 1 + _BESIDE],
            ]
