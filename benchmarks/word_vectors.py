"""Reading word vectors from text. The file has the size and number format of GloVe 6B."""

import tempfile
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.harness import Comparison, time_function
from frameid.embeddings.vectors import Vectors
from frameid.embeddings.words.files import read_vectors, write_word2vec


def write(path: Path, words: int) -> None:
    matrix = (0.4 * np.random.default_rng(0).standard_normal((words, 300), np.float32)).round(5)
    write_word2vec(Vectors([f"word{row}" for row in range(words)], matrix), path)


def product(path: str) -> Callable[[], float]:
    return lambda: len(read_vectors(Path(path)))


def line_by_line(path: str) -> Callable[[], float]:
    def work() -> float:
        with Path(path).open(encoding="utf-8") as file:
            rows = map(str.split, islice(file, 1, None))
            return len(np.stack([*{row[0]: np.array(row[1:], np.float32) for row in rows}.values()]))

    return work


def measure(words: int = 400_000) -> list[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "vectors.txt")
        write(path, words)
        ours, theirs = time_function(product, path), time_function(line_by_line, path)
    return [
        Comparison(
            f"Reading {words:,} word vectors from text", ours, theirs, "A loop over lines", unit="vectors"
        )
    ]
