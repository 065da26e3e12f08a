"""`frameid annotate`."""

import logging
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from frameid.annotation.dispatch import Dispatcher, workers_for
from frameid.annotation.job import Job
from frameid.cli import options
from frameid.corpora.outputs import open_output, refuse_overwrite, streams
from frameid.corpora.prose import by_sentence
from frameid.corpora.reading import read_sources
from frameid.corpora.recognition import ending
from frameid.corpora.sources import STDIN, ReadOptions, Source, find_sources
from frameid.corpora.writing import WriteOptions, choose_format, make_writer, write_encoded
from frameid.errors import FrameIdError
from frameid.records import Record

logger = logging.getLogger(__name__)


def annotate(
    files: Annotated[
        list[Path] | None, Argument(metavar="FILE", help="Files or folders.  [default: standard input]")
    ] = None,
    text: Annotated[list[str] | None, Option(metavar="T", help="A text to tag; may be repeated.")] = None,
    column: options.Column = None,
    lang: Annotated[str | None, Option(metavar="L", help="The language, such as de.")] = None,
    model: options.Model = None,
    no_lexicon: Annotated[bool, Option("--no-lexicon", help="Choose among all frames.")] = False,
    lexicon: Annotated[
        list[Path] | None,
        Option(metavar="FILE", help="Your own words: a table of frame and lu. May be repeated."),
    ] = None,
    no_roles: Annotated[bool, Option("--no-roles", help="Find frames alone, which is faster.")] = False,
    keep_frames: Annotated[
        bool, Option("--keep-frames", help="Given frames stay, and only their roles are labelled.")
    ] = False,
    listed_only: Annotated[
        bool, Option("--listed-only", help="No guesses: only words that a lexicon lists for their frame.")
    ] = False,
    min_score: Annotated[
        float, Option(min=0, max=1, metavar="S", help="Leave out found targets that score less.")
    ] = 0.0,
    top: Annotated[int, Option(min=1, metavar="K", help="List the K best frames.")] = 1,
    format: options.Format = None,
    output: Annotated[
        str | None,
        Option(
            "-o", "--output", metavar="PATH", help="A file; or a FOLDER/, with a file per input, to resume."
        ),
    ] = None,
    unit: options.Unit = None,
    sheet: options.Sheet = None,
    quotes: options.Quotes = None,
    input_format: options.InputFormat = None,
    encoding: options.Encoding = None,
    per_target: options.PerTarget = False,
    per_element: options.PerElement = False,
    bom: options.Bom = False,
    separator: options.Separator = None,
    device: Annotated[str, Option(metavar="NAME", help="cpu or cuda.")] = "cpu",
    threads: Annotated[int | None, Option(min=1, metavar="N", help="Cores to use; by default all.")] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Tag on this Dask cluster.")] = None,
) -> None:
    """Find frames and their roles in text."""
    if text and files:
        raise FrameIdError("Give either files or --text, not both.")
    path = None if output in (None, "-") else Path(str(output))
    folder = path if path and _is_folder(str(output), files or [], scheduler) else None
    if (scheduler and not folder) or (folder and text):
        raise FrameIdError(
            "A cluster, and -o FOLDER/, turn files into a folder: frameid annotate shards/ -o tagged/"
        )
    format = (format or "jsonl") if folder else choose_format(format, path)
    write = WriteOptions(format, per_target, bom, per_element, separator)
    read = ReadOptions(column, unit, input_format, encoding, sheet, quotes, lang)
    lexicons = tuple(lexicon or ())
    job = Job(model, device, threads, lang, top, not no_lexicon, read, write, lexicons)
    job = replace(
        job, roles=not no_roles, keep_frames=keep_frames, listed_only=listed_only, min_score=min_score
    )
    sources = [] if text else find_sources(files or [STDIN], skip=folder)
    if folder:
        from frameid.annotation.shards import tag_folder

        logging.getLogger("distributed.client").disabled = True  # its tracebacks repeat our message
        tag_folder(sources, folder, job, scheduler, processes=True)
    else:
        refuse_overwrite(path, [*(source.path for source in sources), *lexicons])
        _tag_to_file(list(map(_given, text or ())), sources, path, job)


def _is_folder(output: str, files: list[Path], scheduler: str | None) -> bool:
    path = Path(output)
    if output.endswith(("/", "\\")) or path.is_dir():
        if any(path.resolve() == file.resolve() for file in files):
            raise FrameIdError(f"{path} is both input and output; write to another path.")
        return True
    return not (ending(path) or path.exists()) and bool(scheduler or any(file.is_dir() for file in files))


def _given(text: str) -> Record:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise FrameIdError("--text is not UTF-8; put the text in a file, and name its --encoding.") from None
    return Record(text)


def _tag_to_file(given: list[Record], sources: list[Source], path: Path | None, job: Job) -> None:
    records = read_sources(sources, job.read)
    texts = by_sentence(given, "row", job.lang) if job.read.unit == "sentence" else given
    if sources == [Source(STDIN)] and sys.stdin and sys.stdin.isatty():
        logger.info("Type a text and press Enter; Ctrl-D ends.")
    with open_output(path) as file, workers_for(job) as workers:
        dispatcher = Dispatcher(job, workers)
        definitions = dispatcher.annotator.lexicon.definitions if job.write.format == "html" else None
        writer = make_writer(job.write, file, records.layout, definitions)
        batches = dispatcher.encoded(texts if given else records.unparsed, writer.encode, records.live)
        write_encoded(batches, file, writer, stream=streams(path), label="Tagged")
