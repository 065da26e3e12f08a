"""The default run from a fresh clone, in fp32, against that of the last release."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from benchmarks.harness import Comparison, Timing, time_function
from benchmarks.release import COMMIT, VERSION

# The release has no setting for it.
_IN_FP32 = "\ndef fast_dtype(device):\n    import torch\n\n    return torch.float32\n"


def default_run(clone: str) -> Callable[[], float]:
    """Downloads are not timed. The seconds of each stage go to the standard error."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "PATH": path, "PYTHONPATH": clone, "PYTHONUNBUFFERED": "1"}
    subprocess.run([sys.executable, "-m", "stages.fetch"], cwd=clone, env=env, check=True)

    def work() -> float:
        seconds, stage, since = defaultdict[str, float](float), "dvc", time.perf_counter()
        with subprocess.Popen(["dvc", "repro"], cwd=clone, env=env, stdout=subprocess.PIPE, text=True) as dvc:
            for line in dvc.stdout or ():
                seconds[stage] += (now := time.perf_counter()) - since
                stage, since = (
                    found[1] if (found := re.match(r"Running stage '([\w-]+)", line)) else stage,
                    now,
                )
        if dvc.returncode:
            sys.exit(f"The stage {stage} failed.")
        print(*(f"{name}: {spent:.0f} s" for name, spent in seconds.items()), sep="\n", file=sys.stderr)
        return 1

    return work


def time_commit(commit: str) -> Timing:
    with tempfile.TemporaryDirectory() as clone:
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ".", clone], check=True)
        subprocess.run(["git", "-C", clone, "switch", "--quiet", "--detach", commit], check=True)
        with (Path(clone) / "frameid/hardware.py").open("a") as file:
            file.write(_IN_FP32)
        return time_function(default_run, clone)


def measure() -> list[Comparison]:
    return [Comparison("The default run, in fp32", time_commit("HEAD"), time_commit(COMMIT), VERSION)]
