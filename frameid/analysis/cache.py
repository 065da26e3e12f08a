"""Where an index lives: a large corpus's stays in the per-user cache, so that the next question is quick."""

import hashlib
import logging
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import duckdb
from filelock import FileLock

from frameid.analysis.index import Index
from frameid.analysis.indexing import FORMAT, write_tables
from frameid.corpora.reading import read_sources
from frameid.corpora.sources import STDIN, ReadOptions, Source
from frameid.errors import FrameIdError
from frameid.files import atomic_folder, cache_folder
from frameid.progress import progress
from frameid.records import Record

logger = logging.getLogger(__name__)

KEPT_FROM = 2_000_000
"""Bytes of input. A smaller corpus is indexed anew each time, and leaves nothing behind."""
_KEPT_DAYS = 30
type Watcher = Callable[[Iterable[Record]], Iterable[Record]]


def _bar(records: Iterable[Record]) -> Iterable[Record]:
    return progress(records, "Indexed", unit=" records")


def digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]


def version_of(sources: Iterable[Source]) -> str:
    """Changes when any of the files does."""
    stats = ((source.label, source.path.stat()) for source in sources)
    return digest([(label, s.st_size, s.st_mtime_ns, s.st_ctime_ns, s.st_ino) for label, s in stats])


def private_folder(name: str) -> Path:
    """A folder of the cache that only this user can read, cleared of what has long been unused."""
    folder = cache_folder() / name
    folder.mkdir(0o700, parents=True, exist_ok=True)
    folder.touch()
    for entry in folder.iterdir():
        with suppress(OSError):
            if time.time() - entry.stat().st_mtime > _KEPT_DAYS * 86_400:
                shutil.rmtree(entry)
    return folder


def _records(sources: Sequence[Source], options: ReadOptions) -> Iterator[Record]:
    """Records of several files get a `file`, unless they have their own."""
    for source in sources:
        tagged = untagged = False
        for record in read_sources([source], options):
            if source.label:
                record.extra.setdefault("file", os.fsencode(source.label).decode(errors="replace"))
            tagged |= record.targets is not None
            untagged |= record.targets is None and bool(record.text.strip())
            yield record
        if untagged and not tagged:
            raise FrameIdError(f"{source} is not tagged; run frameid annotate on it, and give the result.")


def temporary_index(records: Iterable[Record], lang: str) -> Index:
    folder = Path(tempfile.mkdtemp(prefix="frameid-"))
    try:
        write_tables(records, folder, lang)
        return Index(folder, temporary=True)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise


def kept_index(
    sources: Sequence[Source], options: ReadOptions, lang: str, home: Path, watch: Watcher
) -> Index:
    """The index in `home` of the sources as they are now. It replaces those of their earlier versions."""
    folder = home / digest(FORMAT, version("frameid"), options, lang, version_of(sources))
    home.mkdir(exist_ok=True)
    home.touch()
    with FileLock(home / "lock"):
        with suppress(duckdb.Error, FrameIdError, OSError, ValueError):  # not there, or damaged
            return Index(folder)
        for old in filter(Path.is_dir, home.iterdir()):
            shutil.rmtree(old, ignore_errors=True)
        with atomic_folder(folder) as draft:
            write_tables(watch(_records(sources, options)), draft, lang)
        return Index(folder)


def index_of(sources: Sequence[Source], options: ReadOptions, lang: str, watch: Watcher = _bar) -> Index:
    files = all(source.path != STDIN and source.path.is_file() for source in sources)
    if files and sum(source.path.stat().st_size for source in sources) >= KEPT_FROM:
        try:
            home = private_folder("indexes") / digest([str(source.path.resolve()) for source in sources])
            home.mkdir(exist_ok=True)
        except OSError as error:
            logger.warning("The index cannot be kept (%s); set FRAMEID_CACHE to a folder of yours.", error)
        else:
            return kept_index(sources, options, lang, home, watch)
    return temporary_index(watch(_records(sources, options)), lang)
