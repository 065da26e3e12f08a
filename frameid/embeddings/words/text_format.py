"""The text format of word vectors: a word and its numbers on each line, with or without a header."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import batched, chain, islice, takewhile
from typing import IO

import numpy as np
import pyarrow as pa
from pyarrow import csv

from frameid.embeddings.vectors import Vectors
from frameid.errors import FrameIdError

MAX_LINE = 1_000_000  # characters; 4,096 dimensions in full precision take 100,000
_BLOCK = 2048  # lines whose numbers are converted together
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?", re.ASCII)
_HEADER = re.compile(r" *(\d{1,12}) +([1-9]\d{0,5})", re.ASCII)

type Line = tuple[int, str]


def _lines(file: IO[str], name: str) -> Iterator[Line]:
    """The lines that are not blank, numbered. Only space and tab separate: other white space is in words."""
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), 1):
        if len(line) == MAX_LINE:
            raise FrameIdError(f"{name}, line {number}: over {MAX_LINE:,} characters; give one word a line.")
        if line := line.replace("\t", " ").rstrip(" \n"):
            yield number, line


def _fields(line: str) -> list[str]:
    return [field for field in line.split(" ") if field]


def _dimension(sample: list[Line], name: str) -> int:
    """How many numbers most lines end in."""
    counts = Counter(len(list(takewhile(_NUMBER.fullmatch, _fields(line)[:0:-1]))) for _, line in sample)
    del counts[0]
    if not counts:
        raise FrameIdError(
            f"{name} holds no vectors: each line needs a word and then its numbers, "
            "with decimal points, separated by spaces or tabs."
        )
    return max(counts, key=lambda count: (counts[count], count))


def _split(number: int, line: str, dim: int, name: str) -> tuple[str, str]:
    """The word and the numbers of a line."""
    if line.count(" ") == dim and "  " not in line and line[0] != " ":
        word, _, numbers = line.partition(" ")
        return word, numbers
    fields = _fields(line)
    word_parts = fields[:-dim]
    if not word_parts or any(_NUMBER.fullmatch(part) and "." in part for part in word_parts[1:]):
        raise FrameIdError(
            f"{name}, line {number}: expected a word and {dim} numbers, found {len(fields)} fields in "
            f"{line[:40]!r}. Repair or delete the line; if the word holds a decimal number, join it with _."
        )
    return " ".join(word_parts), " ".join(fields[-dim:])


def _floats(rows: list[str]) -> np.ndarray | None:
    """All numbers of `rows` in one array, or None if one is not a finite number."""
    try:
        column = csv.read_csv(
            pa.BufferReader(" ".join(rows).encode().replace(b" ", b"\n") + b"\n"),
            csv.ReadOptions(column_names=["value"]),
            csv.ParseOptions(quote_char=False),
            csv.ConvertOptions(column_types={"value": pa.float32()}, null_values=[]),
        )["value"]
    except pa.ArrowInvalid:
        return None
    values = column.to_numpy()
    return values if np.isfinite(values).all() else None


def _convert(rows: dict[int, str], dim: int, name: str) -> np.ndarray:
    values = _floats(list(rows.values()))
    if values is None:
        number = next(number for number, row in rows.items() if _floats([row]) is None)
        raise FrameIdError(
            f"{name}, line {number}: the last {dim} fields are not all finite numbers with decimal points. "
            "Repair or delete the line."
        )
    return values.reshape(-1, dim)


def parse_text(file: IO[str], name: str, keep: Collection[str] | None = None) -> Vectors:
    """Words may hold spaces. Of a word that comes twice, the first vector counts."""
    lines = _lines(file, name)
    sample = list(islice(lines, 50))
    header = _HEADER.fullmatch(sample[0][1]) if sample else None
    dim = int(header[2]) if header else _dimension(sample, name)
    lines = chain(sample[1:] if header else sample, lines)
    keys: dict[str, None] = {}
    values = bytearray()  # grows in place, so the matrix is never held twice
    total = 0
    for block in batched(lines, _BLOCK):
        total += len(block)
        rows = {}
        for number, line in block:
            word, numbers = _split(number, line, dim, name)
            if word not in keys and (keep is None or word in keep):
                keys[word], rows[number] = None, numbers
        if rows:
            values += _convert(rows, dim, name).data
    if header and total != int(header[1]):
        raise FrameIdError(
            f"{name}: the header promises {header[1]} vectors and {total} follow. "
            "Copy the file again; if it was cut on purpose, delete its first line."
        )
    return Vectors(list(keys), np.frombuffer(values, dtype=np.float32).reshape(-1, dim))
