"""Frames for words that the lexicon lacks, with the evidence for each."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from frameid.errors import FrameIdError
from frameid.inventory import Lexicon, Unit
from frameid.lexicon.fit import fits_well
from frameid.lexicon.lemmas import Word, frames_by_word, parse, spelling_of, stems
from frameid.lexicon.suggestion import context
from frameid.lexicon.suggestion.own_frames import OwnFrames
from frameid.lexicon.suggestion.query import Query, check
from frameid.lexicon.suggestion.readings import Dictionary, Reading
from frameid.lexicon.suggestion.tables import Support, Tables
from frameid.lexicon.word_senses import NO_SYNSET
from frameid.records import Record

if TYPE_CHECKING:
    from frameid.annotation.annotator import Annotator

_FLATTENING = 0.5
"""An aimed word may well be meant in a rare sense, so the senses' shares are raised to this power."""
_OVERLAP = 2.0
"""What a sense gains for each stem that its gloss shares with the example or definition."""


@dataclass(frozen=True)
class Candidate:
    """A frame for the word taken as `lu`, in the sense `synset`. `nearest` are listed units of the frame, and
    `link` says how WordNet ties the sense to one. A `guessed` frame rests on no sense of the word itself."""

    frame: str
    score: float
    lu: str
    nearest: list[str]
    synset: str | None
    gloss: str | None
    link: str | None
    guessed: bool = False


@dataclass(frozen=True)
class Suggestion:
    """`fits` is false when no frame fits well. `known` lists the frames that already hold the word."""

    lu: str
    frames: list[Candidate]
    fits: bool
    known: list[str]
    note: str
    example: str = ""
    definition: str = ""


class _Reason(NamedTuple):
    amount: float
    reading: Reading
    support: Support


class Suggester:
    """`annotator` opens the tagger, which is heard on examples, definitions and words that no wordnet has.

    With a `lexicon`, its frames are ranked in place of FrameNet's, and the tagger is heard on every word.
    """

    def __init__(
        self,
        tables: Tables,
        dictionary: Dictionary,
        annotator: Callable[[], Annotator] | None = None,
        lexicon: Lexicon | None = None,
    ) -> None:
        self.tables, self.dictionary, self.lemmas = tables, dictionary, dictionary.lemmas
        self._open_annotator, self._lexicon = annotator, lexicon
        built_in = [Unit(lu, frame) for frame, units in tables.units for lu in units]
        own = {Unit(*unit[:2]) for unit in lexicon.units}.difference(built_in) if lexicon else set()
        listed = (lexicon.units if lexicon else built_in) if dictionary.lang == "en" else own
        self._listed, self._own = frames_by_word(listed), OwnFrames(sorted(own), dictionary, tables)

    def __call__(self, entry: str, top: int = 5, *, example: str = "", definition: str = "") -> Suggestion:
        return next(self.pipe([Query(entry, [example] if example else (), definition)], top))

    def pipe(self, entries: Iterable[str | Query] | str | Query, top: int = 5) -> Iterator[Suggestion]:
        """One suggestion for each entry, in order. Unless it is aimed, a listed word is ranked as if new."""
        if top < 1:
            raise FrameIdError(f"top must be 1 or more; got {top}.")
        for entry in [entries] if isinstance(entries, str | Query) else entries:
            yield self._answer(check(entry if isinstance(entry, Query) else Query(entry)), top)

    @cached_property
    def _annotator(self) -> Annotator | None:
        """None if there is no tagger for the language."""
        annotator = self._open_annotator() if self._open_annotator else None
        try:
            return annotator if annotator and annotator("", lang=self.dictionary.lang) else None
        except FrameIdError:
            return None

    def _answer(self, query: Query, top: int) -> Suggestion:
        word, spelling = parse(query.word), spelling_of(query.word)
        readings, note = self.dictionary.read(word, spelling)
        uses, remark = self._uses(query, word, spelling)
        senses = [Word.of(reading.lu) for reading in readings if not reading.like] or [word]
        known = sorted({frame for sense in senses for frame in self._listed.get(sense, ())})
        texts = [query.definition, *(use if isinstance(use, str) else use.text for use in query.examples)]
        reasons = self._reasons(self._aimed(readings, texts, word) if any(texts) else readings, any(texts))
        scores = {frame: sum(reason.amount for reason in parts) for frame, parts in reasons.items()}
        if not uses and (self._lexicon or all(reading.like for reading in readings)):
            text = f"to {spelling}" if (word.pos, self.dictionary.lang) == ("v", "en") else spelling
            uses = [context.marked(text, len(text) - len(spelling), len(text))]
        if uses and self._annotator:
            scores = context.weigh(scores, context.evidence(self._annotator, uses, self.dictionary.lang))
        ranked = sorted(scores, key=lambda frame: (-scores[frame], frame))
        lu = (
            max(readings, key=lambda reading: reading.share).lu
            if readings
            else f"{spelling}.{word.pos or 'n'}"
        )
        frames = [self._candidate(frame, scores[frame], reasons.get(frame), lu) for frame in ranked[:top]]
        fits = bool(known and not any(texts)) or fits_well([scores[frame] for frame in ranked])
        example = texts[1] if query.examples else ""
        return Suggestion(
            query.word, frames, fits, known, f"{note} {remark}".strip(), example, query.definition
        )

    def _uses(self, query: Query, word: Word, spelling: str) -> tuple[list[Record], str]:
        """The texts for the tagger, and a remark."""
        if not (query.examples or query.definition):
            return [], ""
        if not self._annotator:
            return [], "No tagger for this language is installed, so only the glosses were compared with it."
        found = [
            use
            if isinstance(use, Record) and use.targets
            else context.mark_word(word.lemma, use if isinstance(use, str) else use.text, self.lemmas)
            for use in query.examples
        ]
        uses = [use for use in found if use]
        remark = "" if len(uses) == len(found) else "An example does not hold the word, and was passed over."
        if query.definition:
            uses.append(context.marked(f"{spelling}: {query.definition}", 0, len(spelling)))
        return uses, remark

    def _aimed(self, readings: list[Reading], texts: list[str], word: Word) -> list[Reading]:
        wanted = {stem for text in texts for stem in stems(text) if len(stem) > 3} - set(stems(word.lemma))
        weights = [
            reading.share**_FLATTENING
            * (1 + _OVERLAP * len(wanted.intersection(stems(self._gloss(reading.synset) or ""))))
            for reading in readings
        ]
        scale = sum(reading.share for reading in readings) / (sum(weights) or 1)
        return [
            reading._replace(share=weight * scale) for reading, weight in zip(readings, weights, strict=True)
        ]

    def _gloss(self, synset: int) -> str | None:
        return None if synset == NO_SYNSET else self.tables.synsets.glosses[synset].as_py()

    def _supports(self, reading: Reading, aimed: bool) -> list[Support]:
        """A word's own frames go before its sense's. The user's units go before both."""
        frames, own = self.dictionary.frames, []
        rows = frames[reading.lu] if frames and not reading.like else []
        supports = list(self.tables.supports(rows))
        if reading.synset != NO_SYNSET:
            own = list(self._own.frames_of(reading.synset, None if aimed else Word.of(reading.lu)))
            if not rows or (aimed and self.dictionary.lang == "en"):
                supports = self.tables.frames_of(reading.synset)
        if not self._lexicon:
            return supports
        total = sum(support.score for support in own)
        return [support._replace(score=support.score / max(1, total)) for support in own] + [
            support._replace(score=support.score * max(0, 1 - total))
            for support in supports
            if support.frame in self._lexicon.definitions
        ]

    def _reasons(self, readings: list[Reading], aimed: bool) -> dict[str, list[_Reason]]:
        reasons = defaultdict(list)
        for reading in readings:
            for support in self._supports(reading, aimed):
                reasons[support.frame].append(_Reason(reading.share * support.score, reading, support))
        return reasons

    def _candidate(self, frame: str, score: float, reasons: list[_Reason] | None, lu: str) -> Candidate:
        if not reasons:
            return Candidate(frame, round(score, 4), lu, [], None, None, "guessed by the tagger", True)
        _, reading, (_, _, synset, nearest, link) = max(reasons, key=lambda reason: reason.amount)
        if reading.like:
            synset, link = NO_SYNSET, f"guessed from its spelling, which is like {reading.like}"
        key = None if synset == NO_SYNSET else self.tables.synsets.keys[synset].as_py()
        return Candidate(
            frame,
            round(score, 4),
            reading.lu,
            list(nearest),
            key,
            self._gloss(synset),
            link,
            bool(reading.like),
        )
