"""Time a function or a command in a process of its own, and note its peak memory."""

import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import orjson


@dataclass(frozen=True)
class Timing:
    """`items` pieces of work took `seconds`."""

    seconds: float
    peak_mb: float
    items: float = 1

    @property
    def rate(self) -> float:
        return self.items / self.seconds


@dataclass(frozen=True)
class Comparison:
    """A row of the table. The ratio is of rates, so a slow baseline may run on a sample."""

    work: str
    product: Timing
    baseline: Timing | None = None
    against: str = ""
    unit: str = ""

    @property
    def ratio(self) -> float | None:
        return self.product.rate / self.baseline.rate if self.baseline else None


# A child's peak memory starts at its parent's, so a bare interpreter stands between the two.
_LAUNCHER = """
import os, sys, time
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ), 0)
print("\\n", time.perf_counter() - start, usage.ru_maxrss)
sys.exit(os.waitstatus_to_exitcode(status))
"""


def _run(command: Sequence[Any], items: float = 1) -> tuple[Timing, bytes]:
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, command)]
    output, _, last = subprocess.check_output(launch, stdin=subprocess.DEVNULL).rstrip().rpartition(b"\n")
    seconds, peak = map(float, last.split())
    return Timing(seconds, peak / (2**20 if sys.platform == "darwin" else 2**10), items), output.rstrip()


def time_frameid(*arguments: Any, items: float = 1) -> Timing:
    return time_command(sys.executable, "-m", "frameid", *arguments, items=items)


def time_command(*command: Any, items: float = 1) -> Timing:
    """A whole command, start-up included."""
    return _run(command, items)[0]


def time_function(prepare: Callable[..., Callable[[], float]], *arguments: Any) -> Timing:
    """In a new process, call the module-level `prepare(*arguments)`, then time the function it returns.

    That function returns how many items it handled. The arguments travel as JSON.
    """
    call = orjson.dumps([prepare.__module__, prepare.__name__, arguments], default=str).decode()
    timing, output = _run([sys.executable, "-m", __name__, call])
    return replace(timing, **orjson.loads(output.splitlines()[-1]))


def in_turns(turns: int, timers: Mapping[str, Callable[[], Timing]]) -> dict[str, Timing]:
    """The best of each. A shared machine's speed drifts, which would tilt a ratio of two single runs."""
    runs = [{name: timer() for name, timer in timers.items()} for _ in range(turns)]
    return {name: min((run[name] for run in runs), key=lambda timing: timing.seconds) for name in timers}


def _child() -> None:
    from importlib import import_module

    module, name, arguments = orjson.loads(sys.argv[1])
    work = getattr(import_module(module), name)(*arguments)
    start = time.perf_counter()
    items = work()
    print("\n" + orjson.dumps({"seconds": time.perf_counter() - start, "items": items}).decode())


if __name__ == "__main__":
    _child()
