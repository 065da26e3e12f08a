"""Files of GloVe, word2vec and fastText: text or binary, plain, compressed or inside a zip archive."""

import io
import lzma
import zipfile
import zlib
from collections.abc import Collection, Iterator
from compression.zstd import ZstdError
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyarrow as pa
import smart_open
from pyarrow import csv

from frameid.embeddings.vectors import Vectors
from frameid.embeddings.words.binary_formats import parse_binary
from frameid.embeddings.words.text_format import parse_text
from frameid.errors import FrameIdError
from frameid.files import atomic_file

_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, ZstdError, zipfile.BadZipFile)


def _choose(archive: zipfile.ZipFile, member: str | None) -> str:
    names = [name for name in archive.namelist() if not name.endswith("/") and "__MACOSX" not in name]
    if member in names:
        return member
    if member is None and len(names) == 1:
        return names[0]
    raise FrameIdError(f"{archive.filename}: set `member` to one of: {', '.join(names[:20]) or '(empty)'}.")


@contextmanager
def _open(path: Path, member: str | None) -> Iterator[tuple[str, Any]]:
    """The file's name for messages, and a stream of its bytes without compression."""
    if path.suffix.lower() == ".zip":
        with zipfile.ZipFile(path) as archive, archive.open(name := _choose(archive, member)) as file:
            yield f"{path}/{name}", file
    else:
        with smart_open.open(path.absolute(), "rb") as file:
            yield str(path), file


def read_vectors(path: Path, *, member: str | None = None, keep: Collection[str] | None = None) -> Vectors:
    """All vectors of a file, or those of the words in the set `keep`.

    The ending tells the format: `.bin` is binary and any other is text; `.gz`, `.bz2`, `.xz` or `.zst` may
    follow. `member` chooses among several files in a `.zip`.
    """
    try:
        with _open(path, member) as (name, stream), io.BufferedReader(stream) as file:
            if name.lower().endswith((".bin", ".bin.gz", ".bin.bz2", ".bin.xz", ".bin.zst")):
                return parse_binary(file, name, keep)
            with io.TextIOWrapper(file, encoding="utf-8-sig") as text:
                return parse_text(text, name, keep)
    except UnicodeDecodeError as error:
        raise FrameIdError(
            f"{path} is not UTF-8 text, at {error.object[max(error.start - 20, 0) : error.end + 10]!r}. "
            "Save it as UTF-8; if it is binary, rename it to end in .bin."
        ) from error
    except _DAMAGE as error:
        raise FrameIdError(f"{path} cannot be read ({error}); check the path, or copy it again.") from error


def write_word2vec(vectors: Vectors, path: Path) -> None:
    """Write word2vec text that reads back exactly. An underscore stands for white space in a key.

    Where that makes two keys equal, the first is written.
    """
    rows: dict[str, int] = {}
    for row, key in enumerate(vectors.keys):
        rows.setdefault("_".join(key.split()) or "_", row)
    keys, order = list(rows), list(rows.values())
    options = csv.WriteOptions(include_header=False, delimiter=" ")
    with atomic_file(path) as draft, smart_open.open(draft, "wb") as file:
        file.write(f"{len(keys)} {vectors.dim}\n".encode())
        for start in range(0, len(keys), 8192):
            block = vectors.matrix[order[start : start + 8192]].T.copy()
            numbers = io.BytesIO()
            csv.write_csv(pa.table({str(i): column for i, column in enumerate(block)}), numbers, options)
            lines = zip(keys[start : start + 8192], numbers.getvalue().splitlines(), strict=True)
            file.write(b"".join(b"%s %s\n" % (key.encode(), line) for key, line in lines))
