"""Working on a stream in order, on several threads, with a bounded look ahead."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import batched, chain, islice


def chunks[Item](items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    """If `items` raises an error, what came before it is given out first."""
    failure: list[Exception] = []
    yield from map(list, batched(_until_failure(items, failure), size))
    if failure:
        raise failure[0]


def _until_failure[Item](items: Iterable[Item], failure: list[Exception]) -> Iterator[Item]:
    try:
        yield from items
    except Exception as error:
        failure.append(error)


def in_order[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], threads: int, ahead: int = 0
) -> Iterator[tuple[Item, Result]]:
    """Each item with its result. Only `work` runs on other threads, and a single item starts none.

    It reads `ahead` items early, by default two for each thread. If `items` raises an error, the results of
    those before it come first.
    """
    failure: list[Exception] = []
    yield from _in_order(work, _until_failure(items, failure), threads, ahead)
    if failure:
        raise failure[0]


def _in_order[Item, Result](
    work: Callable[[Item], Result], stream: Iterator[Item], threads: int, ahead: int
) -> Iterator[tuple[Item, Result]]:
    first = list(islice(stream, min(threads, 2)))
    if len(first) < 2:
        yield from ((item, work(item)) for item in chain(first, stream))
        return
    pending: deque[tuple[Item, Future[Result]]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for item in chain(first, stream):
            pending.append((item, pool.submit(work, item)))
            if len(pending) > (ahead or 2 * threads):
                oldest, result = pending.popleft()
                yield oldest, result.result()
        yield from ((item, result.result()) for item, result in pending)
    finally:
        pool.shutdown(cancel_futures=True)
