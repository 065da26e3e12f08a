"""Raw news to written JSONL, against published systems and against the last release."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks import peers
from benchmarks.harness import Comparison, Timing, in_turns, time_command, time_frameid, time_function
from benchmarks.release import COMMIT, VERSION
from benchmarks.texts import reuters

_SENTENCE = "Iraq attacked Kuwait."


def in_python(source: str, options: dict[str, Any]) -> Callable[[], float]:
    import frameid

    annotator, records = frameid.load(), list(frameid.read_records(source))

    def work() -> float:
        frameid.save(annotator.pipe(records, **options), Path(source).with_name("out.jsonl"))
        return len(records)

    return work


def _released(folder: Path) -> Callable[..., Timing] | None:
    """A timer of the last release's command, if this repository has its commit."""
    archive = subprocess.run(["git", "archive", COMMIT, "frameid"], capture_output=True)
    if archive.returncode:
        return None
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    start = f"import sys; sys.path.insert(0, {str(folder)!r}); from frameid.cli.app import main; main()"
    return lambda *arguments, items=1: time_command(sys.executable, "-c", start, *arguments, items=items)


def measure(count: int = 8_000) -> list[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        source, released = Path(folder) / "in.txt", _released(Path(folder))
        source.write_text("\n".join(reuters(count)), "utf-8")
        command, one = (
            ("annotate", source, "-o", Path(folder) / "out.jsonl"),
            ("annotate", "--text", _SENTENCE),
        )
        timers = {
            "frames": partial(time_frameid, *command, "--no-roles", items=count),
            **({VERSION: partial(released, *command, items=count)} if released else {}),
            "whole": partial(time_frameid, *command, items=count),
            "one core": partial(time_frameid, *command, "--threads", 1, items=count),
        }
        best = in_turns(3, timers)
        frames, whole = best["frames"], best["whole"]
        rows = [
            ("Frames, CLI", frames, time_function(peers.one_pass, source, 300), "BERT-base, one pass"),
            (
                "Frames and roles, CLI",
                whole,
                time_function(peers.per_candidate, source, 20),
                "BERT-base per candidate",
            ),
            (
                "Frames and roles, CLI",
                whole,
                time_function(peers.generative, source, 24),
                "T5-small, generative",
            ),
            ("Frames, Python", time_function(in_python, source, {"roles": False}), None, ""),
            ("Frames and roles, Python", time_function(in_python, source, {}), None, ""),
            ("Frames and roles, CLI", whole, best["one core"], "one core"),
        ]
        if before := best.get(VERSION):
            rows += [
                ("Frames, CLI", frames, before, VERSION),
                ("Frames and roles, CLI", whole, before, VERSION),
            ]
        commands = {"now": time_frameid, VERSION: released}
        starts = in_turns(5, {name: partial(timer, *one) for name, timer in commands.items() if timer})
    start_up = Comparison("One sentence, with start-up", starts["now"], starts.get(VERSION), VERSION)
    return [*(Comparison(*row, "sentences") for row in rows), start_up]
