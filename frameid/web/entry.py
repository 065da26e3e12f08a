"""One corpus of the page, from its files to its index."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import orjson

from frameid.analysis.cache import digest, index_of, kept_index, version_of
from frameid.analysis.corpus import TaggedCorpus
from frameid.corpora.columns import Layout
from frameid.corpora.reading import read_sources
from frameid.corpora.sources import ReadOptions, Source, Unit
from frameid.corpora.writing import WriteOptions, write_records
from frameid.errors import FrameIdError
from frameid.files import atomic_file, write_json
from frameid.records import Record
from frameid.web.models import Models
from frameid.web.work import Progress, StoppedError, Work

_LOOKED_AT = 200
"""Records that tell whether a file is tagged."""
_WARNINGS_SHOWN = 3


@dataclass(frozen=True)
class Settings:
    column: str | None = None
    unit: Unit | None = None
    sheet: str | None = None
    encoding: str | None = None
    lang: str | None = None

    @property
    def read(self) -> ReadOptions:
        return ReadOptions(self.column, self.unit, encoding=self.encoding, sheet=self.sheet, lang=self.lang)


@dataclass(frozen=True)
class Receipt:
    """How the corpus was opened. `edits` is the version of the user's lexicon if it was tagged here."""

    files: str
    edits: str | None = None
    partial: bool = False


class NotReadyError(FrameIdError):
    """A question came before its corpus."""


def _has_frames(record: Record) -> bool:
    return any(target.frame for target in record.targets or ())


class Entry:
    """`given` is a name and files that stay where they are. Without it, files are dropped into `uploads`."""

    def __init__(
        self,
        folder: Path,
        models: Models,
        settings: Settings,
        given: tuple[str, Sequence[Source]] | None = None,
    ) -> None:
        self.folder, self.given, self.settings, self._models = folder, given, settings, models
        self.uploads, self.tagged = folder / "files", folder / "tagged.jsonl"
        self.corpus: TaggedCorpus | None = None
        self.receipt: Receipt | None = None
        self.work, self._lock, self._visited = Work(), threading.Lock(), False
        self._version = ""
        with suppress(OSError, ValueError, TypeError, KeyError):  # never opened, or not by this version
            stored = orjson.loads((folder / "receipt.json").read_bytes())
            if stored["receipt"]["files"] == version_of(self.sources):
                self.settings, self.receipt = Settings(**stored["settings"]), Receipt(**stored["receipt"])

    @property
    def sources(self) -> Sequence[Source]:
        if self.given:
            return self.given[1]
        paths = sorted(self.uploads.glob("[!.]*"))
        return [Source(path, path.name if len(paths) > 1 else None) for path in paths]

    @property
    def name(self) -> str:
        if self.given:
            return self.given[0]
        first, *others = [source.path.name for source in self.sources] or ["No file"]
        return f"{first} and {len(others)} more" if others else first

    @property
    def tagged_here(self) -> bool:
        return self.receipt is not None and self.receipt.edits is not None

    def tagged_sources(self) -> tuple[Sequence[Source], ReadOptions]:
        return (
            ([Source(self.tagged)], ReadOptions()) if self.tagged_here else (self.sources, self.settings.read)
        )

    def layout(self) -> Layout:
        """The order and names of the user's own columns."""
        records = read_sources(self.sources, self.settings.read)
        next(records, None)
        return records.layout

    def plain(self, error: object) -> str:
        """A message that calls a dropped file by its own name."""
        return str(error).replace(str(self.uploads / "x")[:-1], "")

    def is_tagged(self, settings: Settings) -> bool:
        return any(map(_has_frames, islice(read_sources(self.sources, settings.read), _LOOKED_AT)))

    def describe(self) -> dict[str, Any]:
        progress, receipt = self.work.progress, self.receipt
        return {
            "id": self.folder.name,
            "name": self.name,
            "given": bool(self.given),
            "state": "working" if progress else "ready" if self.corpus else "closed" if receipt else "new",
            "progress": progress,
            "error": self.work.error and self.plain(self.work.error),
            "warnings": [*dict.fromkeys(map(self.plain, self.work.warnings))][:_WARNINGS_SHOWN],
            "settings": self.settings,
            "version": self._version,
            "tagged_here": self.tagged_here,
            "partial": bool(receipt and receipt.partial),
            "outdated": bool(receipt and receipt.edits not in (None, self._models.edits_version())),
        }

    def visit(self) -> None:
        """On the first visit, open what needs no choice: a corpus from before a restart, or a tagged file."""
        with self._lock:
            first, self._visited = not self._visited, True
            with suppress(FrameIdError, OSError):  # the form that asks for choices shows the error
                if first and self.receipt:
                    self._start("Indexing", self._index)
                elif first and self.is_tagged(self.settings):
                    self._start("Indexing", lambda: self._open(self.settings))

    def ready(self) -> TaggedCorpus:
        self.visit()
        if (corpus := self.corpus) is None:
            raise NotReadyError(f"{self.name} is not tagged and indexed yet.")
        return corpus

    def start(self, settings: Settings, *, tag: bool) -> None:
        """Tag the files, or without `tag` take their own frames."""
        with self._lock:
            self._visited = True
            if self.work.progress:
                raise FrameIdError("This corpus is being worked on; wait, or stop that first.")
            self.settings = self.settings if self.receipt else settings
            self._start("Reading", lambda: (self._tag if tag else self._open)(settings))

    def _start(self, step: str, task: Callable[[], None]) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        self.folder.touch()
        self.work.start(step, task)

    def _keep(self, settings: Settings, receipt: Receipt) -> None:
        write_json(self.folder / "receipt.json", {"settings": asdict(settings), "receipt": asdict(receipt)})
        self.settings, self.receipt = settings, receipt

    def _open(self, settings: Settings) -> None:
        self._keep(settings, Receipt(version_of(self.sources)))
        self._index()

    def _index(self) -> None:
        """What was tagged here is indexed to its end: that is short beside the tagging."""
        watch = partial(self.work.counted, step="Indexing", stoppable=not self.tagged_here)
        self.corpus, lang = None, self.settings.lang or "en"
        sources, options = self.tagged_sources()
        if self.given and not self.tagged_here:
            index = index_of(sources, options, lang, watch)
        else:
            index = kept_index(sources, options, lang, self.folder / "index", watch)
        self._version = digest(version_of(sources), self.settings)
        self.corpus = TaggedCorpus(index, self._models.lexicon, lang)

    def _tag(self, settings: Settings) -> None:
        """The files are read through first, so that a fault in the last shows before the long work."""
        files, edits = version_of(self.sources), self._models.edits_version()
        texts = self.work.counted(read_sources(self.sources, settings.read), "Reading")
        if not (size := sum(len(record.text) for record in texts)):
            raise FrameIdError(f"{self.name} holds no text; choose another column or file.")
        records = (
            Record(record.text, None, record.extra) if _has_frames(record) or not record.targets else record
            for record in read_sources(self.sources, settings.read)
        )
        whole_before = self.receipt is not None and not self.receipt.partial and self.corpus is not None
        progress = Progress("Tagging", share=0)
        with atomic_file(self.tagged) as draft, draft.open("wb") as file:
            tagged = self._models.annotator().pipe(records, lang=settings.lang)
            write_records(self.work.until_stopped(tagged, progress, size), file, WriteOptions())
            if progress.share != 1 and whole_before:
                raise StoppedError
        self._keep(settings, Receipt(files, edits, partial=progress.share != 1))
        self._index()
