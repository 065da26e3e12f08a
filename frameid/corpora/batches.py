"""Records in batches: bounded by their whole size, and given at once where the input pauses."""

import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from frameid.corpora.values import size
from frameid.records import Record

CHARACTERS = 16_000
"""Of text in a batch: a few tenths of a second of tagging."""
_BYTES = 2_000_000
_PATIENCE = 0.02
"""Seconds for which what has come may wait for more."""


class Unparsed(NamedTuple):
    """A record that is costly to parse, which a worker can do."""

    parse: Callable[[], Record]
    size: int


def parsed(item: Record | Unparsed) -> Record:
    return item.parse() if isinstance(item, Unparsed) else item


def weight(item: Any) -> int:
    """What it counts towards a batch: its text, and more where it takes much memory besides."""
    if isinstance(item, Record):
        rest = size(item.extra) + 500 * len(item.targets or ())
        return 20 + len(item.text) + rest * CHARACTERS // _BYTES
    return 20 + (item.size // 10 if isinstance(item, Unparsed) else size(item) * CHARACTERS // _BYTES)


def batches[Item](items: Iterable[Item], live: bool = False) -> Iterator[list[Item]]:
    """What came before an error is given before it. An empty batch says that a `live` input has paused."""
    batch: list[Item] = []
    total = 0
    try:
        for item in _Arrivals(items) if live else items:
            if item is _PAUSE:
                yield from [batch, []] if batch else [[]]
                batch, total = [], 0
                continue
            batch.append(item)
            if (total := total + weight(item)) >= CHARACTERS:
                yield batch
                batch, total = [], 0
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch


_PAUSE: Any = object()


class _End(NamedTuple):
    error: Exception | None


class _Arrivals:
    """The items, read ahead on a thread, with `_PAUSE` wherever they keep us waiting."""

    _AHEAD = 50 * CHARACTERS

    def __init__(self, items: Iterable[Any]) -> None:
        self._items = items
        self._queue: queue.SimpleQueue[tuple[Any, int]] = queue.SimpleQueue()
        self._room = threading.Event()
        self._put = self._taken = 0

    def _read(self) -> None:
        try:
            for item in self._items:
                self._put += weight(item)
                self._queue.put((item, self._put))
                while self._put - self._taken > self._AHEAD:
                    self._room.wait(_PATIENCE)
                    self._room.clear()
            self._queue.put((_End(None), 0))
        except Exception as error:
            self._queue.put((_End(error), 0))

    def __iter__(self) -> Iterator[Any]:
        threading.Thread(target=self._read, daemon=True).start()
        waited = 0.0
        while True:
            if self._queue.empty():
                self._room.set()
                start = time.monotonic()
                try:
                    item, self._taken = self._queue.get(timeout=max(_PATIENCE - waited, 0))
                    waited += time.monotonic() - start
                except queue.Empty:
                    yield _PAUSE
                    item, self._taken = self._queue.get()
                    waited = 0.0
            else:
                item, self._taken = self._queue.get()
            if isinstance(item, _End):
                if item.error:
                    raise item.error
                return
            yield item
