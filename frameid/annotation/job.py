"""What `frameid annotate` does with each input."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

import frameid
from frameid.corpora.sources import ReadOptions
from frameid.corpora.writing import WriteOptions
from frameid.network.encoding import device_named
from frameid.records import Record

if TYPE_CHECKING:
    from frameid.annotation.annotator import Annotator


@dataclass(frozen=True)
class Job:
    """A model and options. It is small, and travels to worker processes and to the workers of a cluster."""

    model: Path | None = None
    device: str = "cpu"
    threads: int | None = None
    lang: str | None = None
    top: int = 1
    use_lexicon: bool = True
    read: ReadOptions = field(default_factory=ReadOptions)
    write: WriteOptions = field(default_factory=WriteOptions)
    lexicons: tuple[Path, ...] = ()
    roles: bool = True
    keep_frames: bool = False
    listed_only: bool = False
    min_score: float = 0.0

    @property
    def runs_on(self) -> str:
        """The kind of device, on this machine: answers differ a little between kinds."""
        return device_named(self.device).partition(":")[0]

    def absolute(self) -> Self:
        """For a worker with another working folder."""
        lexicons = tuple(path.absolute() for path in self.lexicons)
        return replace(self, model=self.model and self.model.absolute(), lexicons=lexicons)

    def load(self) -> Annotator:
        return frameid.load(self.model, device=self.device, threads=self.threads, lexicon=self.lexicons)

    def tag(self, annotator: Annotator, records: Iterable[Record]) -> Iterator[Record]:
        return annotator.pipe(
            records,
            lang=self.lang,
            top=self.top,
            use_lexicon=self.use_lexicon,
            roles=self.roles,
            keep_frames=self.keep_frames,
            listed_only=self.listed_only,
            min_score=self.min_score,
        )
