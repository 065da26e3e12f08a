"""From texts to records: each goes to the model of its language, and comes back in its turn."""

import hashlib
import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any

from frameid.annotation.decisions import Decision
from frameid.annotation.options import Options
from frameid.annotation.passages import Passage, passages_of
from frameid.annotation.tagger import Tagger
from frameid.annotation.vocabulary import Vocabulary
from frameid.errors import FrameIdError
from frameid.hardware import cores
from frameid.inventory import BUNDLED, Edits, Lexicon
from frameid.model.reader import Reading
from frameid.network.encoding import device_named
from frameid.records import Record, Target
from frameid.spans import intersect, joined
from frameid.streams import chunks, in_order
from frameid.text.languages import language

logger = logging.getLogger(__name__)

type Text = str | Record | Mapping[str, Any]

MULTILINGUAL = BUNDLED.with_name("multilingual")
_CPU_CHUNK, _GPU_CHUNK = 32, 1024  # windows per call of the encoder
_OF_THE_OLD_FRAME = ("frame_id", "lu_id", "status")
_NO_LANGUAGE = frozenset({"", "und", "unknown", "zxx", "mul", "xx", "nan", "none", "null", "<na>"})


class Annotated(Record):
    """A tagged record. In a notebook it shows its targets highlighted."""

    __slots__ = ("_source",)

    def __init__(
        self,
        text: str,
        targets: list[Target] | None,
        extra: dict[str, Any],
        source: Annotator | None = None,
    ) -> None:
        self.text, self.targets, self.extra, self._source = text, targets, extra, source

    def _repr_html_(self) -> str:
        from frameid.corpora.html import render

        return render([self], self._source.lexicon.definitions if self._source else {})

    def __reduce__(self) -> tuple[Any, ...]:
        return Annotated, (self.text, self.targets, self.extra)  # a copy does not drag the model along


class Annotator:
    """Finds frames and roles in text. One instance can serve several threads or processes."""

    def __init__(
        self, folder: Path, device: str = "cpu", threads: int | None = None, edits: Edits | None = None
    ) -> None:
        if threads is not None and threads < 1:
            raise FrameIdError(f"threads must be 1 or more; got {threads}.")
        self.device, self.edits = (device := device_named(device)), edits or Edits()
        self.tagger = Tagger(folder, device, self.edits)
        self.folder = self.tagger.folder
        self._threads, self._chunk = (threads or cores(), _CPU_CHUNK) if device == "cpu" else (2, _GPU_CHUNK)
        self._unknown_frames: set[str] = set()

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process opens the folder for itself, once."""
        return _opened, (self.folder.path.resolve(), self.device, self.edits, self.fingerprint)

    @cached_property
    def lexicon(self) -> Lexicon:
        return self.folder.lexicon()

    @cached_property
    def _multilingual(self) -> Tagger | None:
        """The bundled model leaves other languages to this one, which is opened when the first comes."""
        return Tagger(MULTILINGUAL, self.device, self.edits) if self.tagger.bundled else None

    def vocabulary(self, lang: object = None) -> Vocabulary:
        """An empty cell, or "und", stands for the model's own language."""
        own, code = self.tagger.vocabularies, "" if lang is None else language(lang).code
        if code in own or code in _NO_LANGUAGE:
            return own.get(code) or own[self.folder.languages[0]]
        if code not in (known := self._multilingual.vocabularies if self._multilingual else own):
            raise FrameIdError(
                f"The model has no language {str(lang)[:40]!r}, only: {', '.join(known)}. "
                "Choose one with --lang, or another model with --model (see docs/models.md)."
            )
        return known[code]

    @property
    def fingerprint(self) -> str:
        """Equal for two taggers only if they have the same model and the same edits to its lexicon."""
        if not any(self.edits):
            return self.folder.fingerprint
        return hashlib.sha256(repr((self.folder.fingerprint, self.edits)).encode()).hexdigest()[:16]

    def remembering(self) -> Annotator:
        """A twin whose open models keep the states of their latest sentences, to tag them in several ways."""
        twin = object.__new__(Annotator)  # a copy would go through `__reduce__`
        for name, value in vars(self).items():
            vars(twin)[name] = value.remembering() if isinstance(value, Tagger) else value
        return twin

    def __call__(self, text: Text, **options: Any) -> Record:
        """Tag one text; the options are those of `pipe`."""
        (record,) = self.pipe([text], **options)
        return record

    def pipe(
        self,
        texts: Iterable[Text] | Text,
        *,
        lang: str | None = None,
        top: int = 1,
        use_lexicon: bool = True,
        roles: bool = True,
        keep_frames: bool = False,
        listed_only: bool = False,
        min_score: float = 0.0,
    ) -> Iterator[Record]:
        """Tag many texts, lazily and in order. A record that has targets keeps them, and gets their frames.

        `frameid.annotation.options.Options` says what each option does.
        """
        options = Options(lang, top, use_lexicon, roles, keep_frames, listed_only, min_score)
        self.vocabulary(lang)
        if hasattr(texts, "columns"):
            raise FrameIdError("Give one column of the table, such as table['text'], not the whole of it.")
        many = [texts] if isinstance(texts, str | bytes | Record | Mapping) else texts
        work = chunks(passages_of(many, lang, self.vocabulary), self._chunk)
        return self._records(in_order(partial(self._tag, options), work, self._threads), options)

    def read(
        self, texts: Iterable[Text], lang: str | None = None
    ) -> Iterator[tuple[Record, Vocabulary, Reading]]:
        """The windows of the texts with the model's raw scores, before any decision."""
        work = chunks(passages_of(texts, lang, self.vocabulary), self._chunk)
        for passages, _ in in_order(self._read, work, self._threads):
            yield from ((p.record, p.vocabulary, p.reading) for p in passages if p.reading)

    def _by_model(self, passages: list[Passage]) -> Iterator[tuple[Tagger, list[int]]]:
        own = [passage.vocabulary.folder is self.folder for passage in passages]
        if any(own):
            yield self.tagger, [place for place, mine in enumerate(own) if mine]
        if not all(own) and self._multilingual:
            yield self._multilingual, [place for place, mine in enumerate(own) if not mine]

    def _read(self, passages: list[Passage]) -> None:
        for tagger, places in self._by_model(passages):
            tagger.read([passages[place] for place in places])

    def _tag(self, options: Options, passages: list[Passage]) -> list[list[Decision]]:
        decided: dict[int, list[Decision]] = {}
        for tagger, places in self._by_model(passages):
            decided |= zip(places, tagger.tag([passages[place] for place in places], options), strict=True)
        return [decided[place] for place in range(len(passages))]

    def _records(
        self, tagged: Iterable[tuple[list[Passage], list[list[Decision]]]], options: Options
    ) -> Iterator[Record]:
        found: list[Target] = []
        given: dict[int, Target] = {}
        for passages, decided in tagged:
            for (record, vocabulary, reading, last), decisions in zip(passages, decided, strict=True):
                frames = vocabulary.folder.frames
                if reading and record.targets is not None:
                    for (number, _), decision in zip(reading.window.given, decisions, strict=True):
                        given[number] = self._given(record.targets[number], decision, frames, options)
                elif reading:
                    # The part of a long sentence before this one may have taken a particle from it.
                    taken = (
                        [span for old in found[-8:] for span in old.spans] if reading.window.own.start else []
                    )
                    for decision in decisions:
                        spans = [reading.window.spans[word] for word in decision.words]
                        if not (taken and intersect(spans, taken)):
                            whole = joined(record.text, spans) if len(spans) > 1 else tuple(spans)
                            found.append(decision.target(whole, frames, options.top))
                if last:
                    yield Annotated(
                        record.text, found or [given[n] for n in sorted(given)], dict(record.extra), self
                    )
                    found, given = [], {}

    def _given(self, old: Target, decision: Decision, frames: Sequence[str], options: Options) -> Target:
        """Nothing that belonged to an old frame stays beside a new one."""
        if options.keep_frames and old.frame:
            if not decision.ranking and old.frame not in self._unknown_frames:
                self._unknown_frames.add(old.frame)
                logger.warning("The model has no frame %r, so it labels no roles for it.", old.frame[:80])
            if decision.elements is None:
                return replace(old, extra=dict(old.extra))
            extra = {name: value for name, value in old.extra.items() if (name, value) != ("status", "UNANN")}
            return replace(old, elements=decision.elements, extra=extra)
        new = decision.target(old.spans, frames, options.top)
        new.lu = old.lu or new.lu
        new.extra = {
            name: value for name, value in old.extra.items() if not (old.frame and name in _OF_THE_OLD_FRAME)
        }
        return new


@cache
def _opened(folder: Path, device: str, edits: Edits, fingerprint: str) -> Annotator:
    """`fingerprint` keeps a process from answering with a model that has since been replaced."""
    return Annotator(folder, device, 1, edits)
