"""The default run from a fresh clone, in fp32, against that of the last release."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.harness import Comparison, Timing, time_function
from benchmarks.release import COMMIT, VERSION
from frameid.hardware import PRECISION

# The release has no setting for it.
_IN_FP32 = "\ndef fast_dtype(device):\n    import torch\n\n    return torch.float32\n"


def default_run(clone: str) -> Callable[[], float]:
    """`make repro` with this interpreter's packages. Downloads are not timed."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "PYTHONPATH": clone, PRECISION: "fp32"}
    subprocess.run([sys.executable, "-m", "stages.fetch"], cwd=clone, env=env, check=True)

    def work() -> float:
        command = ["make", "--assume-old=.venv/pipeline.installed", "repro"]
        subprocess.run(command, cwd=clone, env=env, stdout=sys.stderr, check=True)
        return 1

    return work


def time_commit(commit: str) -> Timing:
    with tempfile.TemporaryDirectory() as clone:
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ".", clone], check=True)
        subprocess.run(["git", "-C", clone, "switch", "--quiet", "--detach", commit], check=True)
        if commit == COMMIT:
            with (Path(clone) / "frameid/hardware.py").open("a") as file:
                file.write(_IN_FP32)
        return time_function(default_run, clone)


def measure() -> list[Comparison]:
    return [Comparison("The default run, in fp32", time_commit("HEAD"), time_commit(COMMIT), VERSION)]
