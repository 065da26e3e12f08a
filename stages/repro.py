"""`dvc repro` with two stages at a time, so that one with a single thread leaves no core idle."""

import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import cache

import networkx
from dvc.exceptions import DvcException
from dvc.repo import Repo

from frameid.errors import FrameIdError
from frameid.hardware import cores
from stages import paths
from stages.params import Params, run

_AT_ONCE = 2
"""The long stages use every core themselves, and more of them at once would only take more memory."""


def stale_stages() -> networkx.DiGraph:
    """The stages that have changed, and all that follow from them. Each points to those that need it."""
    try:
        with Repo() as repository:
            default = repository.index.graph.subgraph(repository.stage.collect(paths.PIPELINE))
            graph = networkx.relabel_nodes(default.reverse(copy=False), lambda stage: stage.addressing)
            changed = repository.status([paths.PIPELINE])
    except DvcException as error:
        raise FrameIdError(f"DVC cannot read the pipeline; `dvc status` says more. ({error})") from error
    return graph.subgraph(set(changed).union(*(networkx.descendants(graph, stage) for stage in changed)))


def run_in_order(graph: networkx.DiGraph, work: Callable[[str], None], at_once: int) -> None:
    """Of the stages that are ready, that with the longest chain after it starts first.

    After a failure none starts, and those that run may finish.
    """

    @cache
    def chain(stage: str) -> int:
        return 1 + max(map(chain, graph.successors(stage)), default=0)

    waiting, done = sorted(graph, key=lambda stage: (-chain(stage), stage)), set[str]()
    running: dict[Future[None], str] = {}
    with ThreadPoolExecutor(at_once) as pool:
        while waiting or running:
            ready = [stage for stage in waiting if done.issuperset(graph.predecessors(stage))]
            for stage in ready[: at_once - len(running)]:
                waiting.remove(stage)
                running[pool.submit(work, stage)] = stage
            for finished in wait(running, return_when=FIRST_COMPLETED).done:
                finished.result()
                done.add(running.pop(finished))


def _say(line: str) -> None:
    """In a terminal it takes the place of the other stage's progress bar, which is then drawn again."""
    print("\r\x1b[K" * sys.stdout.isatty() + f"{line}\n", end="", flush=True)


def reproduce(stage: str) -> None:
    """DVC's errors and the stage's messages are shown, but not the hints that DVC ends each run with.

    Without `--single-item` it would lock the outputs of earlier stages, which the other one may be reading.
    """
    _say(f"{stage} starts")
    start = time.perf_counter()
    command = [sys.executable, "-m", "dvc", "--wait-for-lock", "repro", "--single-item", stage]
    if subprocess.run(command, stdout=subprocess.DEVNULL).returncode:
        raise FrameIdError(f"The stage {stage} failed. What has finished is kept for the next run.")
    _say(f"{stage} took {time.perf_counter() - start:.0f} s")


def main(params: Params) -> None:
    run_in_order(stale_stages(), reproduce, min(_AT_ONCE, cores()))
    _say("The pipeline is up to date.")


if __name__ == "__main__":
    try:
        run(main)
    except KeyboardInterrupt:
        sys.exit(130)
