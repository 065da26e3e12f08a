from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """Real outside data, which is not part of the project."""
    folder = Path(__file__).parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the outside data is absent")
    return folder


@pytest.fixture(params=["fp32", "bf16"])
def precision(request, monkeypatch):
    """Runs a test that trains in both precisions, whichever the processor has."""
    monkeypatch.setenv("FRAMEID_PRECISION", request.param)
    return request.param


@pytest.fixture
def two_cores(monkeypatch):
    """Work runs side by side, whatever the machine has."""
    import torch

    monkeypatch.setattr("frameid.hardware.cores", lambda: 2)
    threads = torch.get_num_threads()
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(threads)
