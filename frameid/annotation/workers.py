"""Worker processes for the command line, each with a model of its own. They end when it does."""

import math
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import Any, Self

from frameid.errors import FrameIdError
from frameid.hardware import cores

_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS")
_MOST_ON_WINDOWS = 61


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _prepare() -> None:
    signal.signal(
        signal.SIGINT, signal.SIG_IGN
    )  # Ctrl-C reaches the whole group, and is the parent's to answer
    os.environ.update(dict.fromkeys(_ONE_THREAD, "1"), TOKENIZERS_PARALLELISM="false")
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _numbers(path: str) -> list[int]:
    with suppress(OSError, ValueError):
        return [int(word) for word in Path(path).read_text().split()]
    return []


def affordable(bytes_each: int) -> int:
    """The cores that we may use, but no more than a container's quota, nor than the memory holds workers."""
    limits = [cores()]
    if quota := _numbers("/sys/fs/cgroup/cpu.max"):
        limits.append(math.ceil(quota[0] / quota[1]))
    memory = _numbers("/sys/fs/cgroup/memory.max")
    with suppress(AttributeError, ValueError, OSError):
        memory.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") * 3 // 4)
    return max(min(limits + [size // bytes_each - 1 for size in memory]), 1)


class Workers:
    """None is started before there is work for it."""

    def __init__(self, count: int) -> None:
        self.count = min(count, _MOST_ON_WINDOWS) if os.name == "nt" else count
        self._pool: ProcessPoolExecutor | None = None

    @property
    def started(self) -> bool:
        return self._pool is not None

    def submit[Result](self, work: Callable[..., Result], *arguments: Any) -> Future[Result]:
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), _prepare)
        if not hasattr(signal, "pthread_sigmask"):
            return self._pool.submit(work, *arguments)
        before = signal.pthread_sigmask(
            signal.SIG_BLOCK, [signal.SIGINT]
        )  # a worker that is starting inherits this
        try:
            return self._pool.submit(work, *arguments)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if self._pool is not None:
            for process in multiprocessing.active_children() if error else ():
                process.kill()
            self._pool.shutdown(cancel_futures=True)
        if isinstance(error, BrokenExecutor):
            raise FrameIdError(
                "A worker process was killed, most likely for lack of memory; use fewer with --threads."
            ) from None
