"""Users' inputs: files, folders and standard input, plain or gzipped, as bytes and as lines."""

import codecs
import gzip
import io
import json
import logging
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, get_args

from frameid.corpora.recognition import FORMATS, InputFormat, binary_format, ending, is_binary, text_format
from frameid.errors import FrameIdError

logger = logging.getLogger(__name__)

Unit = Literal["line", "sentence", "paragraph", "file"]
Quotes = Literal["keep", "remove"]

STDIN = Path("-")
LONGEST_TEXT = 10_000_000
"""Characters in one text."""
LONGEST_ROW = 10 * LONGEST_TEXT
LONGEST_TAGGED_ROW = 100 * LONGEST_TEXT
"""The targets of a text, with their roles, take up to 50 times its length."""
_LARGEST_COPY = 2 * 2**30
_HEAD = 2048
_PART = 2**20


@dataclass(frozen=True)
class ReadOptions:
    """How to read. What is None is taken from the input itself."""

    column: str | None = None
    unit: Unit | None = None
    format: InputFormat | None = None
    encoding: str | None = None
    sheet: str | None = None
    quotes: Quotes | None = None
    lang: str | None = None
    """The language whose abbreviations end no sentence."""

    def __post_init__(self) -> None:
        for value, kind in ((self.unit, Unit), (self.format, InputFormat), (self.quotes, Quotes)):
            if value is not None and value not in get_args(kind):
                raise FrameIdError(f"{value!r} is not one of: {', '.join(get_args(kind))}.")
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding or "utf-8")
        except LookupError:
            raise FrameIdError(
                f"There is no encoding '{self.encoding}'; try utf-8, cp1252 or utf-16."
            ) from None


@dataclass(frozen=True)
class Source:
    """One input. Where there are several, `label` is its name among them, such as its path in a folder."""

    path: Path
    label: str | None = None

    def __str__(self) -> str:
        return "standard input" if self.path == STDIN else str(self.path)

    @property
    def live(self) -> bool:
        """Whether more of it may be long in coming, as on a pipe."""
        return self.path == STDIN or not self.path.is_file()


def _files_in(folder: Path, skip: Path | None) -> list[Path]:
    """In order of name. As in Spark's and Arrow's folders, names that start with . or _ are not data.

    Nor are those that start with ~$, by which Office marks a file as open.
    """
    files: list[Path] = []
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "_", "~$")):
            continue
        if not path.is_dir():
            files.append(path)
        elif path.resolve() not in (skip, *(above.resolve() for above in path.parents)):
            files += _files_in(path, skip)
    return files


def _sources_in(folder: Path, skip: Path | None) -> list[Source]:
    files = _files_in(folder, skip and skip.resolve())
    known = [path for path in files if ending(path) in FORMATS or not ending(path).strip(".0123456789")]
    if not known:
        raise FrameIdError(f"{folder} holds no file that ends in {', '.join(FORMATS)}; name the files.")
    if others := sorted(set(files) - set(known)):
        logger.warning("Left out %d file(s) with an unknown ending, such as %s.", len(others), others[0])
    return [Source(path, path.relative_to(folder).as_posix()) for path in known]


def find_sources(paths: Iterable[Path], skip: Path | None = None) -> list[Source]:
    """The files that `paths` name or hold, but for those in the folder `skip`. "-" is standard input."""
    paths = list(paths)
    sources: list[Source] = []
    for path in paths:
        if path != STDIN and not path.exists():
            raise FrameIdError(f"{path} does not exist; check the name.")
        if path.is_dir():
            sources += _sources_in(path, skip)
        else:
            sources.append(Source(path, path.name if len(paths) > 1 else None))
    return sources


@dataclass(frozen=True)
class Opened:
    """A source that is ready to read. In a binary format, its stream can seek."""

    source: Source
    stream: io.BufferedReader[Any]
    format: InputFormat
    encoding: str
    options: ReadOptions

    def _parts(self) -> Iterator[tuple[int, str]]:
        """Each line with its number, a long one in several parts."""
        text = io.TextIOWrapper(self.stream, self.encoding, newline="")
        number = 1
        try:
            while part := text.readline(_PART):
                yield number, part
                number += part.endswith(("\n", "\r"))
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                number += error.object[: error.start].count(b"\n")
            raise FrameIdError(
                f"{self.source}, line {number}: the encoding is not {self.encoding.removesuffix('-sig')}. "
                "Save the file as UTF-8, or name its encoding: --encoding cp1252 is Western Excel's."
            ) from error
        finally:
            if not text.closed:
                text.detach()

    def lines(self, longest: int = LONGEST_TEXT) -> Iterator[str]:
        """Each line with its LF, CRLF or CR. A row that holds targets may pass `LONGEST_ROW`."""
        parts: list[str] = []
        size, limit = 0, longest
        for number, part in self._parts():
            if parts and parts[-1].endswith("\r") and part != "\n":
                yield "".join(parts)
                parts, size, limit = [], 0, longest
            if not parts and len(part) < _PART:
                yield part
                continue
            parts.append(part)
            limit = LONGEST_TAGGED_ROW if longest == LONGEST_ROW and '"spans"' in part else limit
            if (size := size + len(part)) > limit + 2:
                raise too_long(f"{self.source}, line {number}", limit)
            if len(part) < _PART or part.endswith("\n"):
                line, parts, size, limit = "".join(parts), [], 0, longest
                yield line
        if parts:
            yield "".join(parts)

    def whole(self, longest: int, remedy: str) -> str:
        stretches, lines, size = [], [], 0
        for _, part in self._parts():
            lines.append(part)
            if (size := size + len(part)) > longest:
                raise FrameIdError(f"{self.source}: over the limit of {longest:,} characters; {remedy}.")
            if len(lines) == 10_000:  # as objects, short lines take 50 times their size
                stretches.append("".join(lines))
                lines.clear()
        return "".join(stretches + lines)


def too_long(place: str, longest: int = LONGEST_TEXT) -> FrameIdError:
    return FrameIdError(f"{place}: over the limit of {longest:,} characters; split it into shorter texts.")


def _standard_input(stack: ExitStack) -> io.BufferedReader[Any]:
    """A reader of our own: Python cannot exit while a thread waits inside its `sys.stdin`."""
    if sys.stdin is None or sys.stdin.closed:
        raise FrameIdError("Standard input is closed; name a file.")
    if sys.stdin is sys.__stdin__:
        return stack.enter_context(open(0, "rb", closefd=False))
    return io.BufferedReader(sys.stdin.buffer)


def _seekable(stream: io.BufferedReader[Any], source: Source, stack: ExitStack) -> io.BufferedReader[Any]:
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    while block := stream.read(2**20):
        if copy.write(block) and copy.tell() > _LARGEST_COPY:
            raise FrameIdError(f"{source} comes to over 2 GB; give it as a file that is not gzipped.")
    copy.seek(0)
    return copy  # type: ignore[return-value]


def _recognise(source: Source, stream: io.BufferedReader[Any], options: ReadOptions) -> Opened:
    head = stream.peek(_HEAD)[:_HEAD]
    own = options.encoding and codecs.lookup(options.encoding).name != "utf-8" and options.encoding
    encoding = own or json.detect_encoding(head)
    if is_binary(head):
        format = binary_format(head, stream, source)
    else:
        start = codecs.decode(head, encoding, "replace")
        format = options.format or text_format(start, source.path, bool(options.column), source)
        if "\0\0" in start and format == "text":
            raise FrameIdError(f"{source} is not text, nor in any other format that is read.")
    return Opened(source, stream, format, encoding, options)


@contextmanager
def open_source(source: Source, options: ReadOptions) -> Iterator[Opened]:
    """A binary file tells its own format. Else it is the one in `options`, or `text_format` finds it."""
    with ExitStack() as stack:
        stream = (
            _standard_input(stack) if source.path == STDIN else stack.enter_context(source.path.open("rb"))
        )
        try:
            if packed := stream.peek(2).startswith(b"\x1f\x8b"):
                stream = stack.enter_context(io.BufferedReader(gzip.GzipFile(fileobj=stream)))
            if (packed or source.live) and is_binary(stream.peek(_HEAD)):
                stream = _seekable(stream, source, stack)
            yield _recognise(source, stream, options)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            raise FrameIdError(f"{source} is not a whole gzip file ({error}); copy it again.") from error
