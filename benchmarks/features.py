"""Each way of tagging, and `suggest`, through the command line, Python and the page."""

import os
import re
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

import frameid
from benchmarks.harness import Comparison, Timing, time_frameid, time_function
from benchmarks.page import Page
from benchmarks.tagging import in_python
from benchmarks.texts import europarl, reuters


def suggesting(source: str) -> Callable[[], float]:
    suggester, words = frameid.Workspace().suggester(), Path(source).read_text("utf-8").split()
    return lambda: len(list(suggester.pipe(words)))


def _in_the_page(source: Path, count: int, *options: str) -> tuple[Timing, Timing]:
    """The file, from start-up until it can be searched; and the median time of one of its lines in Try."""
    start, tries = time.perf_counter(), []
    with patch.dict(os.environ, FRAMEID_CACHE=str(source.parent / "cache")), Page(source, *options) as page:
        seconds = time.perf_counter() - start
        for line in source.read_bytes().splitlines()[:100]:
            start = time.perf_counter()
            page.ask("try", line)
            tries.append(time.perf_counter() - start)
    return Timing(seconds, page.peak_mb, count), Timing(median(tries), page.peak_mb)


def measure(count: int = 4_000) -> list[Comparison]:
    with tempfile.TemporaryDirectory() as name:
        news, german, words, given, output = (
            Path(name) / file for file in ("news.txt", "de.txt", "words.txt", "given.jsonl", "out.jsonl")
        )
        news.write_text("\n".join(reuters(count)), "utf-8")
        german.write_text("\n".join(europarl("german", count)), "utf-8")
        words.write_text(
            "\n".join(listed := sorted({*re.findall("[a-z]{4,}", news.read_text("utf-8"))})), "utf-8"
        )
        time_frameid("annotate", news, "-o", given)
        ways: list[tuple[str, Path, dict[str, Any]]] = [
            ("Frames, guesses and roles", news, {}),
            ("Listed words only", news, {"listed_only": True}),
            ("Roles of given frames", given, {"keep_frames": True}),
            ("German", german, {"lang": "de"}),
        ]
        rows = []
        for work, source, options in ways:
            flags = [
                f"--{key.replace('_', '-')}" + f"={value}" * (value is not True)
                for key, value in options.items()
            ]
            rows += [
                (
                    f"{work}, CLI",
                    time_frameid("annotate", source, "-o", output, *flags, items=count),
                    "sentences",
                ),
                (f"{work}, Python", time_function(in_python, source, options), "sentences"),
            ]
        page, one = _in_the_page(news, count)
        rows += [
            ("Frames, guesses and roles, the page", page, "sentences"),
            ("One sentence after another, the page", one, "sentences"),
            ("German, the page", _in_the_page(german, count, "--lang=de")[0], "sentences"),
            ("`evaluate`, CLI", time_frameid("evaluate", given, items=count), "sentences"),
            ("`suggest`, CLI", time_frameid("suggest", words, "-o", output, items=len(listed)), "words"),
            ("`suggest`, Python", time_function(suggesting, words), "words"),
        ]
    return [Comparison(work, timing, unit=unit) for work, timing, unit in rows]
