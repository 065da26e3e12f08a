"""Output that waits on disk, where its last record may still change its head."""

import pickle
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager


@contextmanager
def spooled[Piece](pieces: Iterable[Piece]) -> Iterator[Iterator[Piece]]:
    """Take all of `pieces`, then give them again. The file has no name, so only this process can write it."""
    with tempfile.TemporaryFile() as file:
        count = 0
        for piece in pieces:
            pickle.dump(piece, file, pickle.HIGHEST_PROTOCOL)
            count += 1
        piece = None  # type: ignore[assignment]  # the last may be large
        file.seek(0)
        yield (pickle.load(file) for _ in range(count))
