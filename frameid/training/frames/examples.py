"""Training data as flat arrays, from which a batch is a few slices."""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import accumulate, chain
from statistics import median
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from frameid.progress import progress
from frameid.records import Record, Target
from frameid.text.candidates import Candidate, Entry, FormTable
from frameid.text.languages import language
from frameid.text.windows import ONE_PASS, Splitter, Window, Words
from frameid.training.data import TrainingData

UNKNOWN = -1


class Source(IntEnum):
    FULLTEXT = 0
    EXEMPLAR = 1
    DEFINITION = 2
    UNANNOTATED = 3


@dataclass(frozen=True)
class Ragged:
    """Row `i` is `values[starts[i]:starts[i + 1]]`."""

    values: np.ndarray
    starts: np.ndarray

    def positions(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where the values of `rows` lie, and for each the place of its row in `rows`."""
        sizes = self.starts[rows + 1] - self.starts[rows]
        owners = np.repeat(np.arange(len(rows)), sizes)
        return np.arange(len(owners)) + (self.starts[rows] - (sizes.cumsum() - sizes))[owners], owners


@dataclass(frozen=True)
class Examples:
    """A row per window, and a row per candidate. Candidates come in the same order under any tokenizer."""

    ids: Ragged  # per window
    candidates: Ragged
    source: np.ndarray
    unit: np.ndarray  # the lexical unit that an exemplar shows
    pieces: Ragged  # per candidate
    offered: Ragged  # the lexicon's frames
    shift: np.ndarray  # per offered frame: the log of how much commoner it is in exemplars than in full text
    shape: np.ndarray
    frame: np.ndarray  # gold, or UNKNOWN
    evokes: np.ndarray  # 1, 0 or UNKNOWN

    @property
    def lengths(self) -> np.ndarray:
        return np.diff(self.ids.starts)

    def arrays(self) -> Iterator[np.ndarray]:
        for value in vars(self).values():
            yield from (value.values, value.starts) if isinstance(value, Ragged) else (value,)


class Row(NamedTuple):
    candidate: Candidate
    frame: int = UNKNOWN
    evokes: int = UNKNOWN
    shift: Sequence[float] = ()


class ExampleColumns:
    """Examples in the making."""

    def __init__(self) -> None:
        self._columns: dict[str, array] = defaultdict(lambda: array("i"), shift=array("f"))

    def add(
        self, window: Window, marks: Sequence[int], rows: Sequence[Row], source: Source, unit: int = 0
    ) -> None:
        columns, firsts = self._columns, list(accumulate(map(len, window.pieces), initial=1))
        for (words, entry, shape), frame, evokes, shift in rows:
            pieces = [piece for word in words for piece in range(firsts[word], firsts[word + 1])]
            columns["pieces"].extend(pieces)
            columns["pieces_size"].append(len(pieces))
            columns["offered"].extend(entry.frames)
            columns["offered_size"].append(len(entry.frames))
            columns["shift"].extend(shift or [0.0] * len(entry.frames))
            columns["shape"].append(shape)
            columns["frame"].append(frame)
            columns["evokes"].append(evokes)
        columns["ids"].extend([marks[0], *chain(*window.pieces), marks[1]])
        columns["ids_size"].append(firsts[-1] + 1)
        columns["candidates_size"].append(len(rows))
        columns["source"].append(source)
        columns["unit"].append(unit)

    def examples(self) -> Examples:
        columns = self._columns | {"candidates": array("i", range(len(self._columns["shape"])))}
        ragged = {
            name: Ragged(np.asarray(columns[name]), np.cumsum([0, *columns[f"{name}_size"]]))
            for name in ("ids", "candidates", "pieces", "offered")
        }
        flat = ("source", "unit", "shift", "shape", "frame", "evokes")
        return Examples(**ragged, **{name: np.asarray(columns[name]) for name in flat})  # type: ignore[arg-type]


def _thinly_annotated(records: list[Record]) -> set[str | None]:
    """Documents with under a third of the usual density: a word left unmarked may still be a target."""
    targets: Counter[str | None] = Counter()
    characters: Counter[str | None] = Counter()
    for record in records:
        if record.targets:
            targets[record.extra.get("document")] += len(record.targets)
            characters[record.extra.get("document")] += len(record.text)
    density = {document: targets[document] / characters[document] for document in targets}
    usual = median(density.values() or [0])
    return {document for document in density if density[document] < usual / 3}


def _windows(record: Record, splitter: Splitter) -> Iterator[tuple[Window, bool]]:
    """Each window, and whether it has all its targets: one that splits a word has a window to itself."""
    whole = {(*window.spans, window.own): window for window in splitter(Record(record.text))}
    for window in splitter(Record(record.text, record.targets or [])):
        if same := whole.get((*window.spans, window.own)):
            same.given += window.given
        else:
            yield window, False
    yield from ((window, True) for window in whole.values())


def _labelled(
    window: Window, record: Record, forms: FormTable, complete: bool
) -> Iterator[tuple[Candidate, Target | None, int]]:
    """Each candidate with its gold target, and whether it is known to evoke a frame."""
    gold: dict[Words, Target] = {words: (record.targets or [])[number] for number, words in window.given}
    candidates = {candidate.words: candidate for candidate in forms.candidates(window)}
    marked = {word for words in gold for word in words}
    contested = any(words not in gold and not marked.isdisjoint(words) for words in candidates)
    for words in sorted(candidates.keys() | gold.keys()):
        target = gold.get(words)
        if words not in candidates:
            yield Candidate(words, forms.of_unit(gold[words].lu)), target, UNKNOWN
        elif target is None:
            yield candidates[words], None, 0 if complete or not marked.isdisjoint(words) else UNKNOWN
        else:  # a lone exemplar target says little about how often the word is one
            evokes = 0 if target.frame is None else 1 if complete or contested else UNKNOWN
            yield candidates[words], target, evokes


def _unit_counts(records: list[Record]) -> Counter[tuple[str | None, str | None]]:
    return Counter((target.lu, target.frame) for record in records for target in record.targets or ())


def build_examples(data: TrainingData, tokenizer: Tokenizer, most_drawn: int) -> Examples:
    """`most_drawn` is how many exemplars of one unit an epoch shows at most."""
    names, forms = data.frames, data.forms
    splitter = Splitter(tokenizer, language(data.lang), forms.spellings, ONE_PASS)
    number = {name: index for index, name in enumerate(names)}
    in_text, in_exemplars = _unit_counts(data.fulltext), _unit_counts(data.exemplars)
    thin = _thinly_annotated(data.fulltext)
    sources = [
        (record, Source.FULLTEXT if record.targets else Source.UNANNOTATED) for record in data.fulltext
    ]
    sources += [(record, Source.EXEMPLAR) for record in data.all_exemplars()]
    sources += [(record, Source.DEFINITION) for record in data.definitions()]

    def shifts(entry: Entry) -> list[float]:
        units = [(lus[0], names[frame]) for lus, frame in zip(entry.lus, entry.frames, strict=True)]
        logs = [math.log((min(in_exemplars[u], most_drawn) + 1) / (in_text[u] + 1)) for u in units]
        return [value - sum(logs) / len(logs) for value in logs]

    def row(candidate: Candidate, target: Target | None, evokes: int, source: Source) -> Row:
        frame = number.get((target and target.frame) or "", UNKNOWN)
        shift = shifts(candidate.entry) if target and source is not Source.FULLTEXT else ()
        return Row(candidate, frame, UNKNOWN if source is Source.DEFINITION else evokes, shift)

    columns = ExampleColumns()
    units: dict[tuple[str | None, str | None], int] = {}
    for record, source in progress(sources, "Preparing sentences"):
        complete = source is Source.FULLTEXT and record.extra.get("document") not in thin
        shown = (record.targets[0].lu, record.targets[0].frame) if record.targets else (None, None)
        for window, whole in _windows(record, splitter):
            if rows := [row(*each, source) for each in _labelled(window, record, forms, complete and whole)]:
                kind = source if window.given or complete else Source.UNANNOTATED
                columns.add(window, splitter.marks, rows, kind, units.setdefault(shown, len(units)))
    return columns.examples()
