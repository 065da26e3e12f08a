"""The binary files of word2vec and fastText, read as a stream: only the vectors that are kept take memory."""

import re
import struct
from collections.abc import Collection, Iterator
from io import BufferedReader
from itertools import chain
from typing import Any

import numpy as np

from frameid.embeddings.vectors import Vectors
from frameid.errors import FrameIdError

_FASTTEXT_MAGIC = struct.pack("<i", 793712314)
_TEXT_START = re.compile(rb"(\d+ \d+\s+)?\S+(\s[-+.\deE]+){3}")
_HEADER = re.compile(rb"\s*(\d{1,12})\s+([1-9]\d{0,5})\s*")
_FLOAT = np.dtype("<f4")
_BLOCK = 2**22  # numbers read at a time
_LONGEST_WORD = 10_000  # bytes


def _read(file: BufferedReader, size: int) -> bytes:
    if len(content := file.read(size)) < size:
        raise ValueError("it ends early")
    return content


def _unpack(file: BufferedReader, layout: str) -> tuple[Any, ...]:
    return struct.unpack(layout, _read(file, struct.calcsize(layout)))


def _word(file: BufferedReader, end: bytes) -> str:
    """Both programs may cut a long word in the middle of a letter."""
    word = bytearray()
    while (byte := _read(file, 1)) != end:
        word += byte
        if len(word) > _LONGEST_WORD:
            raise ValueError("a word has no end")
    return word.lstrip(b"\n").decode(errors="backslashreplace")


def _word2vec(file: BufferedReader, keep: Collection[str] | None) -> Vectors:
    if not (header := _HEADER.fullmatch(file.readline(100))):
        raise ValueError("it has no header")
    count, dim = map(int, header.groups())
    keys: dict[str, None] = {}
    values = bytearray()
    for _ in range(count):
        word, numbers = _word(file, b" "), _read(file, dim * _FLOAT.itemsize)
        if word and word not in keys and (keep is None or word in keep):
            keys[word] = None
            values += numbers
    return Vectors(list(keys), np.frombuffer(values, _FLOAT).reshape(-1, dim))


def _ngram_hashes(word: str, shortest: int, longest: int) -> Iterator[int]:
    """fastText's FNV-1a, which takes bytes as signed, of each run of letters in `<word>`."""
    letters = [memoryview(letter.encode()).cast("b") for letter in f"<{word}>"]
    for start in range(len(letters)):
        value = 2166136261
        for length, letter in enumerate(letters[start : start + longest], 1):
            for byte in letter:
                value = (value ^ byte) * 16777619 & 0xFFFFFFFF
            if length >= shortest and (length > 1 or 0 < start < len(letters) - 1):
                yield value


def _chosen_rows(file: BufferedReader, count: int, dim: int, chosen: np.ndarray) -> np.ndarray:
    """Of a matrix of `count` rows. `chosen` is sorted."""
    values = bytearray()
    for start in range(0, count, step := _BLOCK // dim):
        stop = min(start + step, count)
        block = np.frombuffer(_read(file, (stop - start) * dim * _FLOAT.itemsize), _FLOAT).reshape(-1, dim)
        first, last = chosen.searchsorted([start, stop])
        values += block[chosen[first:last] - start].tobytes()
    return np.frombuffer(values, _FLOAT).reshape(-1, dim)


def _fasttext(file: BufferedReader, keep: Collection[str] | None) -> Vectors:
    """A word's vector is the mean of its own row, if it has one, and those of its n-grams."""
    dim, buckets, shortest, longest, count, labels, pruned = _unpack(file, "<8xi28x3i12x4x2i8xq")
    if labels or pruned > 0:
        raise ValueError("it is a classifier")
    own = {}
    for row in range(count):
        own[_word(file, b"\0")] = row
        _read(file, 9)  # its frequency and kind
    if not 0 < dim <= _BLOCK or min(count, buckets) < 0 or _unpack(file, "<?2q") != (0, count + buckets, dim):
        raise ValueError("its matrix does not fit its header")
    rows = {}
    for word in filter(None, own if keep is None else sorted(keep)):
        hashes = _ngram_hashes(word, shortest, longest) if buckets else ()
        if found := [*([own[word]] if word in own else []), *(count + each % buckets for each in hashes)]:
            rows[word] = np.array(found)
    chosen = np.unique(np.fromiter(chain.from_iterable(rows.values()), np.int64))
    parts = _chosen_rows(file, count + buckets, dim, chosen)
    matrix = np.empty((len(rows), dim), np.float32)
    for vector, each in zip(matrix, rows.values(), strict=True):
        parts[chosen.searchsorted(each)].mean(axis=0, out=vector)
    return Vectors(list(rows), matrix)


def parse_binary(file: BufferedReader, name: str, keep: Collection[str] | None = None) -> Vectors:
    """A fastText model also gives vectors to words of `keep` that it has not seen, from their letters."""
    if _TEXT_START.match(start := file.peek()[:4096]):  # its digits would pass for binary numbers
        raise FrameIdError(f"{name} is text, and .bin means binary; rename it to end in .txt.")
    try:
        vectors = (_fasttext if start.startswith(_FASTTEXT_MAGIC) else _word2vec)(file, keep)
    except ValueError as error:
        raise FrameIdError(
            f"{name} is not a whole binary word2vec or fastText file ({error}); copy it again."
        ) from error
    if not np.isfinite(vectors.matrix).all():
        raise FrameIdError(f"{name} holds values that are not numbers; copy or train it again.")
    return vectors
