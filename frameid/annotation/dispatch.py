"""A stream of records, tagged and encoded in order: here while it is small, else by workers."""

import logging
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from functools import cached_property
from itertools import chain, groupby, islice
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from frameid.annotation.job import Job
from frameid.annotation.workers import Workers, affordable
from frameid.corpora.batches import CHARACTERS, Unparsed, batches, parsed, weight
from frameid.corpora.contexts import shifted
from frameid.corpora.packed import PackedTargets, pack
from frameid.corpora.sources import Source
from frameid.corpora.writing import Encoded
from frameid.errors import FrameIdError
from frameid.records import Record, Span, Target
from frameid.text.languages import language
from frameid.text.sentences import sentence_spans

if TYPE_CHECKING:
    from frameid.annotation.annotator import Annotator

type Encode = Callable[[list[Record], int], Iterable[Any]]

WORTH_WORKERS = 25 * CHARACTERS
"""Characters whose tagging takes several times as long as a worker's start."""
_WORKER_BYTES = 300 * 2**20
LONG_TEXT = 100_000
"""Characters past which one text is tagged in stretches."""


class _Task(NamedTuple):
    """A batch whose first record has the number `first`; or that record's stretch from `offset` on."""

    items: list[Record | Unparsed]
    first: int
    offset: int | None = None
    whole: Record | None = None
    """The record, with its last stretch."""


class _Done(NamedTuple):
    """`error` came after so many `records`. A stretch has one piece: its targets, packed."""

    records: int
    pieces: Iterable[Any]
    error: FrameIdError | None = None


def _stretches(text: str, lang: object) -> Iterator[Span]:
    """They end where a sentence does, or failing that at a space."""
    start = 0
    for end in chain((start for start, _ in sentence_spans(text, language(lang))), [len(text)]):
        while end - start > LONG_TEXT:
            cut = max(text.rfind(" ", start + LONG_TEXT // 2, start + LONG_TEXT) + 1, 0) or start + LONG_TEXT
            yield start, cut
            start = cut
        if end - start >= CHARACTERS or start < end == len(text):
            yield start, end
            start = end


def _is_long(item: Record | Unparsed) -> bool:
    return isinstance(item, Record) and item.targets is None and len(item.text) > LONG_TEXT


def _tasks(
    items: Iterable[Record | Unparsed], live: bool, lang: str | None
) -> Iterator[_Task | Exception | None]:
    """None marks a pause in the input. A reader's error comes in its turn, as the last item."""
    number = 1
    try:
        for batch in batches(items, live):
            if not batch:
                yield None
            for long, group in groupby(batch, _is_long):
                some = list(group)
                for position, record in enumerate(cast(list[Record], some)) if long else ():
                    fields = {name: record.extra[name] for name in record.extra.keys() & {"id", "lang"}}
                    for start, end in _stretches(record.text, lang or record.extra.get("lang")):
                        whole = record if end == len(record.text) else None
                        yield _Task(
                            [Record(record.text[start:end], None, fields)], number + position, start, whole
                        )
                if not long:
                    yield _Task(some, number)
                number += len(some)
    except (FrameIdError, OSError) as error:
        yield error


def _run(tasks: list[_Task], job: Job, annotator: Annotator, encode: Encode) -> Iterator[_Done]:
    """All in one call of the tagger, which so keeps its threads busy."""
    tagged = job.tag(annotator, (parsed(item) for task in tasks for item in task.items))
    for task in tasks:
        records, error = [], None
        try:
            for record in islice(tagged, len(task.items)):
                records.append(record)
        except FrameIdError as raised:
            error = raised
        if task.offset is None:
            yield _Done(len(records), encode(records, task.first) if records else (), error)
        else:
            targets = (shifted(target, task.offset) for record in records for target in record.targets or ())
            yield _Done(0, [pack(targets)], error)


_annotators: dict[Job, Annotator] = {}


def _run_in_worker(task: _Task, job: Job, encode: Encode, announces: bool) -> _Done:
    """What loading the model has to say is said by one worker alone."""
    if job not in _annotators:
        logging.disable(logging.NOTSET if announces else logging.WARNING)
        _annotators[job] = job.load()
        logging.disable(logging.NOTSET)
    (done,) = _run([task], job, _annotators[job], encode)
    return done._replace(pieces=list(done.pieces))


def workers_for(job: Job) -> Workers:
    """One process feeds a GPU, and only one can read a lexicon from a pipe."""
    shared = job.runs_on == "cpu" and not any(Source(path).live for path in job.lexicons)
    weights = sum(path.stat().st_size for path in job.model.glob("*.onnx*")) if job.model else 0
    return Workers((job.threads or affordable(_WORKER_BYTES + 2 * weights)) if shared else 1)


class Dispatcher:
    """Without `workers`, or with only one, all is done in this process."""

    def __init__(self, job: Job, workers: Workers | None = None, annotator: Annotator | None = None) -> None:
        self._job, self._workers = job, workers if workers and workers.count > 1 else None
        if annotator:
            self.annotator = annotator

    @cached_property
    def annotator(self) -> Annotator:
        return self._job.load()

    def _here(self, tasks: list[_Task], encode: Encode) -> Iterator[tuple[_Task, _Done]]:
        done = _run(tasks, self._job, self.annotator, encode)
        yield from zip(tasks, done, strict=True)

    def _by_workers(
        self, workers: Workers, tasks: Iterable[_Task | Exception | None], encode: Encode
    ) -> Iterator[tuple[_Task, _Done]]:
        job = replace(self._job, device="cpu", threads=1)
        pending: deque[tuple[_Task, Future[_Done]]] = deque()
        try:
            for task in chain(tasks, [None]):
                if isinstance(task, _Task):
                    announces = not workers.started and "annotator" not in vars(self)
                    work = workers.submit(_run_in_worker, task._replace(whole=None), job, encode, announces)
                    pending.append((task, work))
                while len(pending) > (3 * workers.count if isinstance(task, _Task) else 0):
                    oldest, work = pending.popleft()
                    yield oldest, work.result()
                if isinstance(task, Exception):
                    raise task
        finally:
            for _, work in pending:
                work.cancel()

    def _results(
        self, tasks: Iterator[_Task | Exception | None], encode: Encode
    ) -> Iterator[tuple[_Task, _Done]]:
        burst: list[_Task] = []
        size = 0
        for task in chain(tasks, [None]):
            if isinstance(task, _Task):
                burst.append(task)
                size += sum(map(weight, task.items))
                if self._workers and (size >= WORTH_WORKERS or self._workers.started):
                    yield from self._by_workers(self._workers, chain(burst, tasks), encode)
                    return
                if size < WORTH_WORKERS:
                    continue
            if burst or not isinstance(task, Exception):
                yield from self._here(burst, encode)
            if isinstance(task, Exception):
                raise task
            burst, size = [], 0

    def encoded(
        self, items: Iterable[Record | Unparsed], encode: Encode, live: bool = False
    ) -> Iterator[Encoded]:
        """All that came before an error, or before a pause in `live` input, is given at that point."""
        packs: list[Any] = []
        for task, done in self._results(_tasks(items, live, self._job.lang), encode):
            if task.offset is None:
                yield Encoded(done.records, done.pieces)
            else:
                packs += done.pieces
            if done.error:
                raise done.error
            if task.whole is not None:
                targets, packs = cast(list[Target], PackedTargets(packs)), []
                yield Encoded(1, encode([Record(task.whole.text, targets, task.whole.extra)], task.first))
