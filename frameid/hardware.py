"""Which device and cores to compute on, and in which precision."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event
from typing import TYPE_CHECKING

from frameid.errors import FrameIdError

if TYPE_CHECKING:
    import torch

PRECISION = "FRAMEID_PRECISION"


def cores() -> int:
    """The cores that this process may use, which under SLURM are fewer than the machine's."""
    return os.process_cpu_count() or 1


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """numpy's and scipy's matrix products then round alike on any number of cores."""
    import scipy.linalg  # noqa: F401  # it has a BLAS of its own, which must be loaded to be limited
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1, "blas"):
        yield


@contextmanager
def one_thread() -> Iterator[int]:
    """The same for torch too, whose threads mostly wait in small steps. Yields their usual number."""
    import torch

    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with one_blas_thread():
            yield threads
    finally:
        torch.set_num_threads(threads)


def side_by_side[Item, Result](
    work: Callable[[Item], Result], items: Iterable[Item], most: int | None = None, stop: Event | None = None
) -> Iterator[Result]:
    """The results in order, of an item on each core, or of `most` at a time.

    Each item has one thread, which is faster than all threads on each, and no result depends on the cores.
    `stop` is set when no more results are wanted, for long work to look at.
    """
    import torch

    with one_thread() as threads:
        workers = min(threads, cores(), most or threads)
        with ThreadPoolExecutor(workers, initializer=torch.set_num_threads, initargs=(1,)) as pool:
            try:
                yield from pool.map(work, items)
            finally:
                if stop:
                    stop.set()


def torch_device(name: str = "auto") -> torch.device:
    """The device for "auto", "cpu", "cuda" or "cuda:N"."""
    import torch

    present = ["cpu"]
    if torch.cuda.is_available():
        present += ["cuda", *(f"cuda:{index}" for index in range(torch.cuda.device_count()))]
    if name == "auto":
        name = "cuda" if "cuda" in present else "cpu"
    if name not in present:
        raise FrameIdError(f"There is no device '{name}' here; choose one of: auto, {', '.join(present)}.")
    return torch.device(name)


def fast_dtype(device: torch.device) -> torch.dtype:
    """bf16 where the hardware computes in it; where it is emulated, fp32 is several times faster.

    The environment variable `FRAMEID_PRECISION` forces either.
    """
    import torch

    forced = {"fp32": torch.float32, "bf16": torch.bfloat16}
    if (name := os.environ.get(PRECISION, "").lower() or "auto") in forced:
        return forced[name]
    if name != "auto":
        raise FrameIdError(f"{PRECISION} is '{name}'; set it to auto, fp32 or bf16.")
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported() or torch.cpu._is_amx_tile_supported()
    return torch.bfloat16 if native else torch.float32
