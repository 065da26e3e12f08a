"""Usage: python -m stages.gate [REVISION], after `dvc repro`."""

import json
import subprocess
from pathlib import Path
from typing import Any

from dvc.repo import Repo

from frameid.errors import FrameIdError
from stages import paths
from stages.gate.comparison import regressions
from stages.gate.figures import figures, lacks_gold
from stages.params import Params, run


def _git(*arguments: str) -> bytes:
    done = subprocess.run(["git", *arguments], capture_output=True)
    if done.returncode:
        raise FrameIdError(f"The gate needs committed metrics, and git says: {done.stderr.decode().strip()}")
    return done.stdout


def _parse(content: bytes, place: object) -> Any:
    try:
        return json.loads(content)
    except ValueError as error:
        raise FrameIdError(f"{place} is not JSON ({error}); run `dvc repro` to write it again.") from error


def committed(revision: str) -> dict[str, Any]:
    listing = _git("ls-tree", "-z", "--name-only", revision, f"{paths.METRICS.as_posix()}/")
    return {
        Path(name).stem: _parse(_git("show", f"{revision}:./{name}"), f"{revision}:{name}")
        for name in listing.decode().split("\0")
        if name.endswith(".json")
    }


def remade() -> dict[str, Any]:
    """The metrics that the default pipeline has made from the present code and params."""
    with Repo() as repository:
        if stale := repository.status([paths.PIPELINE]):
            raise FrameIdError(f"These stages are out of date: {', '.join(stale)}. Run `dvc repro` first.")
        outputs = [
            Path(out.def_path) for stage in repository.stage.collect(paths.PIPELINE) for out in stage.outs
        ]
    return {path.stem: _parse(path.read_bytes(), path) for path in outputs if path.parent == paths.METRICS}


def main(params: Params, revision: str = "HEAD") -> None:
    before, now = committed(revision), remade()
    untouched = {path.stem for path in paths.METRICS.glob("*.json")} - now.keys()
    before = {name: content for name, content in before.items() if name not in untouched}
    if not (held := figures(before)):
        raise FrameIdError(f"{revision} has no figures to hold; run `dvc repro` and commit {paths.METRICS}.")
    if found := list(regressions(before, now)):
        lines = "".join(f"\n  {line}" for line in found)
        raise FrameIdError(
            f"{len(found)} of {len(held)} figures fail against {revision}:{lines}\n"
            f"Undo the cause or, if the change is meant, commit the new {paths.METRICS}."
        )
    if untouched:
        print(f"Not compared, since the default run does not make them: {', '.join(sorted(untouched))}.")
    if skipped := sum(lacks_gold(now, key) for key in held):
        print(f"{skipped} figures are not compared, since their files in {paths.GOLD} are absent.")
    print(f"All {len(held) - skipped} figures hold against {revision}.")


if __name__ == "__main__":
    run(main)
