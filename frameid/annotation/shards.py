"""Tagging many files into a folder, an output for each. A second run does only what is missing or changed."""

import hashlib
import logging
import threading
from collections.abc import Generator, Iterable
from concurrent.futures import as_completed
from contextlib import closing
from dataclasses import asdict, replace
from functools import lru_cache, partial
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import orjson

from frameid.annotation import receipts
from frameid.annotation.dispatch import WORTH_WORKERS, Dispatcher, workers_for
from frameid.annotation.job import Job
from frameid.annotation.receipts import Shard
from frameid.annotation.workers import Workers
from frameid.corpora.outputs import open_draft, refuse_overwrite
from frameid.corpora.reading import read_sources
from frameid.corpora.recognition import ending
from frameid.corpora.sources import Source
from frameid.corpora.writing import ENDINGS, WriteOptions, make_writer, write_encoded
from frameid.errors import FrameIdError, needs_extra
from frameid.progress import progress
from frameid.records import Record

if TYPE_CHECKING:
    from frameid.annotation.annotator import Annotator

logger = logging.getLogger(__name__)

_loading = threading.Lock()


class Outcome(NamedTuple):
    """`records` is None for a shard that was finished before."""

    records: int | None = None
    error: str | None = None


def plan(sources: Iterable[Source], folder: Path, options: WriteOptions) -> list[Shard]:
    """An output keeps its input's name, with the format's ending added unless it has that already."""
    shards: dict[str, Shard] = {}
    for source in sources:
        if not source.path.is_file():
            raise FrameIdError(f"{source} is not a file; to write a folder, give files or folders.")
        name = source.label or source.path.name
        if ending(Path(name)) not in ENDINGS[options.format]:
            name += ENDINGS[options.format][0]
        if name in shards:
            raise FrameIdError(
                f"{shards[name].source} and {source} would both be written to {folder / name}; "
                "give a folder that holds both, or tag them into different folders."
            )
        shards[name] = Shard(Source(source.path.absolute(), source.label), folder.absolute(), name)
    refuse_overwrite([shard.output for shard in shards.values()], [s.source.path for s in shards.values()])
    return list(shards.values())


def _check_folder(folder: Path, shards: list[Shard]) -> None:
    for shard in shards:
        shard.check_owner()
    others = receipts.finished(folder).difference(shard.name for shard in shards)
    if strays := sorted(name for name in others if (folder / name).exists()):
        logger.warning(
            "%s also holds %d output(s) of other runs, such as %s.", folder, len(strays), strays[0]
        )


@lru_cache(maxsize=1)
def _loaded(job: Job, fingerprint: str) -> tuple[Annotator, str]:
    """The process's one model, and a digest of all but the input that decides an output."""
    annotator = job.load()
    if annotator.fingerprint != fingerprint:
        raise FrameIdError("This worker has another model than the command; install the same one everywhere.")
    settings = {
        key: value for key, value in asdict(job).items() if key not in ("model", "lexicons", "threads")
    }
    settings["device"] = job.runs_on
    return annotator, hashlib.sha256(orjson.dumps([version("frameid"), fingerprint, settings])).hexdigest()


def tag_shard(shard: Shard, job: Job, fingerprint: str, workers: Workers | None = None) -> Outcome:
    """On a worker; or here, with progress and with the help of `workers`."""
    with _loading:
        annotator, settings = _loaded(job, fingerprint)
    try:
        if shard.is_done(receipt := shard.receipt(settings)):
            return Outcome()
        with shard.drafting(receipt) as draft, open_draft(draft, shard.output) as file:
            records = read_sources([shard.source], job.read)
            definitions = annotator.lexicon.definitions if job.write.format == "html" else None
            writer = make_writer(job.write, file, records.layout, definitions)
            batches = Dispatcher(job, workers, annotator).encoded(records.unparsed, writer.encode)
            return Outcome(write_encoded(batches, file, writer, label=shard.name if workers else None))
    except (FrameIdError, OSError) as error:
        named = str(shard.source) in str(error)
        return Outcome(error=str(error) if named else f"{shard.source}: {error}")


def _tag_here(shards: list[Shard], job: Job, fingerprint: str, processes: bool) -> Generator[Outcome]:
    """Workers share a large shard, and take small ones whole."""
    with workers_for(job) if processes else Workers(1) as workers:
        sizes = {shard: shard.source.path.stat().st_size for shard in shards}
        small = {shard for shard, size in sizes.items() if size < WORTH_WORKERS}
        if (
            workers.count == 1
            or sum(sizes[shard] for shard in small if not shard.output.exists()) < WORTH_WORKERS
        ):
            small = set()
        yield from (tag_shard(shard, job, fingerprint, workers) for shard in shards if shard not in small)
        alone = replace(job, threads=1)
        work = [workers.submit(tag_shard, shard, alone, fingerprint) for shard in shards if shard in small]
        yield from (future.result() for future in as_completed(work))


def tag_folder(
    sources: Iterable[Source],
    folder: Path,
    job: Job,
    scheduler: str | None = None,
    *,
    processes: bool = False,
) -> list[Outcome]:
    """Tag here, in worker `processes` if they may be started, or on the Dask cluster at `scheduler`.

    A bad shard is reported once the others are done.
    """
    shards, job = plan(sources, folder, job.write), job.absolute()
    annotator = replace(job, device="cpu").load()
    list(job.tag(annotator, [Record("")]))  # a wrong language is one mistake, not one per shard
    fingerprint = annotator.fingerprint
    del annotator
    with receipts.locked(folder):
        _check_folder(folder, shards)
        if scheduler:
            with needs_extra("dask"):
                from frameid.annotation.cluster import run_on_cluster
            job = replace(job, threads=job.threads or 1)  # a worker runs a shard on each of its threads
            results = run_on_cluster(scheduler, partial(tag_shard, job=job, fingerprint=fingerprint), shards)
        else:
            results = _tag_here(shards, job, fingerprint, processes)
        with closing(results):
            outcomes = list(progress(results, "Shards", len(shards), unit=" shards"))
    _report(outcomes, folder)
    return outcomes


def _report(outcomes: list[Outcome], folder: Path) -> None:
    counts = [outcome.records for outcome in outcomes if outcome.records is not None]
    errors = sorted(outcome.error for outcome in outcomes if outcome.error)
    skipped = len(outcomes) - len(counts) - len(errors)
    logger.info(
        "%s: tagged %d shard(s), %d records; %d were done before.", folder, len(counts), sum(counts), skipped
    )
    if errors:
        heading = f"{len(errors)} shard(s) failed. Put them right and run again: finished ones are skipped."
        raise FrameIdError("\n".join([heading, *errors[:10]]))
