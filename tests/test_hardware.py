from threading import Barrier, Event

import pytest
import torch
from threadpoolctl import threadpool_info

from frameid.errors import FrameIdError
from frameid.hardware import PRECISION, fast_dtype, side_by_side

CPU = torch.device("cpu")


@pytest.mark.parametrize(("name", "dtype"), [("fp32", torch.float32), ("BF16", torch.bfloat16)])
def test_the_environment_forces_a_precision(monkeypatch, name, dtype):
    monkeypatch.setenv(PRECISION, name)
    assert fast_dtype(CPU) == dtype


def test_an_unknown_precision_is_refused(monkeypatch):
    monkeypatch.setenv(PRECISION, "fp8")
    with pytest.raises(FrameIdError, match="auto, fp32 or bf16"):
        fast_dtype(CPU)


def test_items_run_side_by_side_on_one_thread_each(two_cores):
    both = Barrier(2, timeout=60)

    def work(item):
        both.wait()
        blas = {pool["num_threads"] for pool in threadpool_info() if pool["internal_api"] == "openblas"}
        return item, torch.get_num_threads(), max(blas, default=1)

    assert list(side_by_side(work, "ab")) == [("a", 1, 1), ("b", 1, 1)]
    assert torch.get_num_threads() == 2


def test_an_error_stops_the_other_items(two_cores):
    both, stop, stopped = Barrier(2, timeout=60), Event(), []

    def work(item):
        both.wait()
        if not item:
            raise FrameIdError("the first failed")
        stopped.append(stop.wait(60))

    with pytest.raises(FrameIdError, match="the first failed"):
        list(side_by_side(work, range(2), stop=stop))
    assert stopped == [True]
