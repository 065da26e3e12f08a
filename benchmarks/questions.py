"""Questions to a million tagged sentences: as whole commands, once it is indexed, and in the page."""

import os
import random
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from string import ascii_lowercase
from unittest.mock import patch

import orjson

import frameid
from benchmarks.harness import Comparison, Timing, time_frameid
from benchmarks.page import Page
from benchmarks.texts import reuters
from frameid.records import Record

QUESTIONS = (
    "stats",
    "stats --by date:year",
    "stats --by source --min-score 0.5 --listed-only",
    "stats --frame Event --inherit --by date:month --total",
    "stats --frame Statement --words --where source=7",
    "stats --frame Statement --roles",
    "stats --frame Statement --role Speaker --by date:year",
    "stats --role Agent",
    "find --frame Attack --role Assailant=the",
    "find --word say --limit 1000",
    "gaps",
)
_SCREEN = (
    "summary",
    "frames?topical=1",
    "frames?by=date:year&keyness=1&top=10",
    "series?by=date:year&frame=Attack",
)


def write_corpus(seeds: Sequence[Record], count: int, path: Path) -> None:
    """Copies of the seeds, each with its own date and source, and half with a made-up word in a filler."""
    rng = random.Random(0)
    targets = [orjson.Fragment(orjson.dumps(seed.to_dict()["targets"])) for seed in seeds]
    ends = [[element.end for t in seed.targets or () for element in t.elements or ()] for seed in seeds]
    with path.open("wb") as file:
        for number in range(count):
            text = seeds[at := rng.randrange(len(seeds))].text
            if (
                number % 2
                and ends[at]
                and (end := rng.choice(ends[at])) > 3
                and text[end - 3 : end].isalpha()
            ):
                text = text[: end - 3] + "".join(rng.choices(ascii_lowercase, k=3)) + text[end:]
            date = f"{1975 + 50 * number // count}-{rng.randint(1, 12):02}-{rng.randint(1, 28):02}"
            fields = {"id": number, "date": date, "source": rng.randrange(20), "text": text}
            file.write(orjson.dumps(fields | {"targets": targets[at]}) + b"\n")


def _page(corpus: Path) -> list[Comparison]:
    """The questions of the first screen, and the slowest answer to a small request in the meantime."""
    with Page(corpus) as page, ThreadPoolExecutor(len(_SCREEN)) as pool:
        start, slowest = time.perf_counter(), 0.0
        answers = [pool.submit(page.ask, f"{page.corpus}/{question}") for question in _SCREEN]
        while not all(answer.done() and answer.result() for answer in answers):
            asked = time.perf_counter()
            page.ask("frame?name=Attack")
            slowest = max(slowest, time.perf_counter() - asked)
            time.sleep(0.1)
        seconds = time.perf_counter() - start
    return [
        Comparison("The page: the four questions of a corpus's first screen", Timing(seconds, page.peak_mb)),
        Comparison("The page: the slowest look-up of a frame meanwhile", Timing(slowest, page.peak_mb)),
    ]


def time_questions(corpus: Path) -> list[Comparison]:
    answer = corpus.with_name("answer.csv")
    rows = [
        Comparison(f"`{question}`", time_frameid(*question.split(), corpus, "-o", answer))
        for question in QUESTIONS
    ]
    return rows + _page(corpus)


def measure(count: int = 1_000_000) -> list[Comparison]:
    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder) / "corpus.jsonl"
        write_corpus(list(frameid.load().pipe(reuters(5_000))), count, corpus)
        with patch.dict(os.environ, FRAMEID_CACHE=folder):
            indexing = time_frameid("stats", corpus, "--top=1", items=count)
            return [
                Comparison("The first question, which indexes", indexing, unit="sentences"),
                *time_questions(corpus),
            ]
