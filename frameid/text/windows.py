"""What the model reads at once: a sentence, or an overlapping part of a very long one."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import accumulate, chain
from typing import NamedTuple

from tokenizers import Tokenizer

from frameid.errors import FrameIdError
from frameid.records import Record, Span, Target
from frameid.text.languages import ENGLISH, Language
from frameid.text.sentences import sentence_spans
from frameid.text.words import LINE_END, plain, word_spans

MAX_PIECES = 128
"""In one pass of the encoder, with its opening and closing marks."""
_WORD_PIECES = 12  # a longer word is cut: it is an address or noise
_CACHED_WORDS = 100_000
_GIVEN_AT_ONCE = 64
_REACH = 1500  # characters on either side of a given target that is read on its own

type Words = tuple[int, ...]
"""Positions of words in a window."""


class Size(NamedTuple):
    """The most pieces in a part of a long sentence, and how many on either side are only context."""

    pieces: int
    context: int


ONE_PASS = Size(MAX_PIECES - 2, 20)
WHOLE_SENTENCE = Size(320, 80)


class Case(IntEnum):
    LOWER = 0
    TITLE = 1
    UPPER = 2
    NONE = 3


class Cut(NamedTuple):
    """A part of a long sentence, in words. It runs from `start` to `end`, and answers for `own`."""

    start: int
    end: int
    own: range


class _Word(NamedTuple):
    key: str
    pieces: list[int]
    case: Case
    parts: tuple[tuple[int, int, str], ...] | None = None  # if it is read as other words, or as none


@dataclass(slots=True)
class Window:
    """Word `i` lies at `spans[i]`, is looked up as `keys[i]`, and is encoded as `pieces[i]`.

    A target belongs to the one window that has its first word in `own`; the other words are context.
    `given` holds the record's targets that belong here: their number, and their words.
    """

    spans: Sequence[Span]
    keys: tuple[str, ...]
    pieces: tuple[list[int], ...]
    cases: tuple[Case, ...]
    own: range
    given: list[tuple[int, Words]]

    def words_in(self, start: int, end: int) -> range:
        """The words that overlap these characters."""
        return _overlapping(self.spans, start, end)


def _overlapping(spans: Sequence[Span], start: int, end: int) -> range:
    return range(bisect_right(spans, start, key=lambda span: span[1]), bisect_left(spans, (end,)))


def cut_up(pieces: Sequence[list[int]], size: Size) -> Iterator[Cut]:
    """Parts of at most `size`. Each word is the own of one."""
    count = len(pieces)
    if sum(map(len, pieces)) <= size.pieces:
        yield Cut(0, count, range(count))
        return
    firsts, own = [0, *accumulate(map(len, pieces))], 0
    while own < count:
        start = bisect_left(firsts, firsts[own] - size.context)
        end = bisect_right(firsts, firsts[start] + size.pieces) - 1
        own_end = count if end == count else bisect_right(firsts, firsts[end] - size.context) - 1
        yield Cut(start, end, range(own, own_end))
        own = own_end


def _case(word: str) -> Case:
    if word[0].isupper():
        return Case.UPPER if len(word) > 1 and word.isupper() else Case.TITLE
    return Case.LOWER if word[0].isalpha() else Case.NONE


def _words_of(target: Target, spans: Sequence[Span]) -> Words:
    found = chain.from_iterable(_overlapping(spans, *span) for span in sorted(target.spans))
    if not (words := tuple(dict.fromkeys(found))):
        raise FrameIdError(
            f"the target at {[list(span) for span in target.spans]} covers no word; correct its spans"
        )
    return words


class Splitter:
    """Cuts records into windows. `spellings` maps a word to the spelling that the lexicon has."""

    def __init__(
        self,
        tokenizer: Tokenizer,
        language: Language = ENGLISH,
        spellings: Mapping[str, str] | None = None,
        size: Size = WHOLE_SENTENCE,
    ) -> None:
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self._tokenizer, self._language, self._spellings, self._size = (
            tokenizer,
            language,
            spellings or {},
            size,
        )
        self.marks: list[int] = tokenizer.encode("").ids
        """The pieces that open and close a pass of the encoder."""
        self._word = lru_cache(_CACHED_WORDS)(self._look_up)

    def _pieces(self, spelling: str) -> list[int]:
        ids = self._tokenizer.encode(" " + spelling[:100], add_special_tokens=False).ids
        return ids[:_WORD_PIECES] or self.marks[1:]

    def _look_up(self, word: str) -> _Word:
        spelling = plain(word).encode(errors="replace").decode()
        if usual := self._spellings.get(spelling.lower()):
            spelling = spelling[0] + usual[1:]
        key, pieces = spelling.lower(), self._pieces(spelling)
        return _Word(key, pieces, _case(word), self._parts(word, key, len(pieces)))

    def _parts(self, word: str, key: str, pieces: int) -> tuple[tuple[int, int, str], ...] | None:
        if len(word) == 1 and word > "\u2190" and unicodedata.category(word) in ("So", "Sk"):
            return ()  # an emoji, which the encoder does not know
        if fused := self._language.fused.get(key):
            cut = len(fused[0])
            return (0, cut, word[:cut]), (cut, len(word), fused[1])
        if (hyphen := LINE_END.search(word)) and word[hyphen.start()] != "\u00ad":
            # The vocabulary tells "pur-chased" from "well-known": a whole word takes fewer pieces.
            (start, end), size = hyphen.span(), len(word)
            apart = len(self._pieces(plain(word[:start]))) + len(self._pieces(plain(word[end:])))
            if apart < pieces or apart == pieces == 2:
                return (0, start, word[:start]), (start, start + 1, "-"), (end, size, word[end:])
        return None

    def _read(
        self, text: str, start: int, end: int, cuts: Sequence[int] = ()
    ) -> tuple[list[Span], list[_Word]]:
        """With `cuts`, the words are taken as they stand, so that a given target is sure to cover some."""
        spans = word_spans(text, start, end, cuts)
        words = [self._word(text[first:last]) for first, last in spans]
        if cuts or all(word.parts is None for word in words):
            return spans, words
        found: list[tuple[Span, _Word]] = []
        for span, word in zip(spans, words, strict=True):
            if word.parts is None:
                found.append((span, word))
            found += [((span[0] + a, span[0] + b), self._word(part)) for a, b, part in word.parts or ()]
        return [span for span, _ in found], [word for _, word in found]

    def __call__(self, record: Record) -> Iterator[Window]:
        """All windows of a record without targets; else those that have one."""
        if record.targets is None:
            for start, end in sentence_spans(record.text, self._language):
                yield from self._windows(*self._read(record.text, start, end))
        else:
            yield from self._around_targets(record.text, record.targets)

    def _around_targets(self, text: str, targets: list[Target]) -> Iterator[Window]:
        """A target that splits a word or joins sentences is read on its own, so that it changes no other."""
        sentences = list(sentence_spans(text, self._language))
        ends, numbers = [end for _, end in sentences], defaultdict(list)
        for number, target in enumerate(targets):
            numbers[bisect_right(ends, min(target.spans)[0])].append(number)
        for index, here in sorted(numbers.items()):
            spans, words = self._read(text, *sentences[index])
            whole: list[int] = []
            apart: dict[tuple[Span, ...], list[int]] = defaultdict(list)
            for number in here:
                own = tuple(sorted(targets[number].spans))
                fits = own[-1][1] <= ends[index] and all(_whole_words(spans, *span) for span in own)
                (whole if fits else apart[own]).append(number)
            yield from self._windows(spans, words, {n: targets[n] for n in whole})
            for own, same in apart.items():
                start = max(sentences[index][0], own[0][0] - _REACH)
                end = min(ends[bisect_left(ends, own[-1][1])], own[0][0] + 2 * _REACH)
                cuts = [cut for span in own for cut in span if cut <= end]
                yield from self._windows(*self._read(text, start, end, cuts), {n: targets[n] for n in same})

    def _windows(
        self, spans: list[Span], words: list[_Word], targets: Mapping[int, Target] | None = None
    ) -> Iterator[Window]:
        given = sorted((_words_of(target, spans), number) for number, target in (targets or {}).items())
        if not words:
            return
        keys, pieces, cases, _ = zip(*words, strict=True)
        for start, end, own in cut_up(pieces, self._size):
            mine = [
                (number, tuple(word - start for word in covered if word < end))
                for covered, number in given[
                    bisect_left(given, ((own.start,),)) : bisect_left(given, ((own.stop,),))
                ]
            ]
            for first in (0,) if targets is None else range(0, len(mine), _GIVEN_AT_ONCE):
                yield Window(
                    spans[start:end],
                    keys[start:end],
                    pieces[start:end],
                    cases[start:end],
                    range(own.start - start, own.stop - start),
                    mine[first : first + _GIVEN_AT_ONCE],
                )


def _whole_words(spans: Sequence[Span], start: int, end: int) -> bool:
    words = _overlapping(spans, start, end)
    return bool(words) and spans[words[0]][0] >= start and spans[words[-1]][1] <= end
