"""Start-up, each format through the command line, readers' growth, and the use of cores, on Reuters news."""

import html
import json
import subprocess
import sys
import tempfile
import textwrap
import time
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.harness import Comparison, Timing, in_turns, time_command, time_frameid
from benchmarks.texts import reuters
from frameid.corpora.reading import read_records
from frameid.corpora.writing import WriteOptions, save
from frameid.records import Record
from frameid.streams import chunks

INPUTS = ("csv", "tsv", "jsonl", "jsonl.gz", "parquet", "xlsx", "xml", "conll")
OUTPUTS = ("txt", "csv", "xlsx", "parquet", "xml", "conll", "html")
STARTS = {
    "--help": ["--help"],
    "one sentence": ["annotate", "--text", "She gave the keys up."],
    "suggest": ["suggest", "vlog.v"],
}


def _start_up() -> list[Comparison]:
    """The best of three: the first run fills the disk cache, and `suggest` may have data to fetch."""
    timers = {name: partial(time_frameid, *arguments) for name, arguments in STARTS.items()}
    timers["dvc repro, nothing to do"] = partial(time_command, sys.executable, "-m", "dvc", "repro")
    return [Comparison(f"Start-up: {name}", best) for name, best in in_turns(3, timers).items()]


def _formats(folder: Path, count: int) -> list[Comparison]:
    """Each beside plain text in and JSONL out."""
    sentences = reuters(count)
    (text := folder / "in.txt").write_text("\n".join(sentences), "utf-8")
    pairs = {f"Output: .{ending}": (text, folder / f"out.{ending}") for ending in OUTPUTS}
    for ending in INPUTS:
        save(
            (Record(sentence, None, {"id": n}) for n, sentence in enumerate(sentences, 1)),
            folder / f"in.{ending}",
        )
        pairs[f"Input: .{ending}"] = folder / f"in.{ending}", folder / "out.jsonl"
    (shards := folder / "shards").mkdir()
    for start in range(0, count, 1000):
        (shards / f"{start:09}.txt").write_text("\n".join(sentences[start : start + 1000]), "utf-8")
    pairs["Shards of 1,000 lines, into a folder"] = shards, folder / "tagged"
    plain = time_frameid("annotate", text, "-o", folder / "out.jsonl", items=count)
    return [
        Comparison(
            work,
            time_frameid("annotate", source, "-o", output, items=count),
            plain,
            "text to JSONL",
            unit="sentences",
        )
        for work, (source, output) in pairs.items()
    ]


def _docx(sentences: list[str], path: Path) -> None:
    import docx

    document = docx.Document()
    last = document.add_paragraph()
    for sentence in sentences:
        last.insert_paragraph_before(sentence)
    document.save(str(path))


def _pdf(sentences: list[str], path: Path) -> None:
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b"", b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"]
    for lines in chunks((line for text in sentences for line in [*textwrap.wrap(text, 90), ""]), 50):
        shown = "".join(f"<{line.encode('latin-1').hex()}>'" for line in lines)
        data = zlib.compress(f"BT /F 10 Tf 12 TL 72 720 Td {shown} ET".encode())
        objects.append(b"<</Length %d/Filter/FlateDecode>>\nstream\n%s\nendstream" % (len(data), data))
        page = b"/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R" % len(objects)
        objects.append(b"<</Type/Page/Parent 2 0 R%s>>" % page)
    kids = [b"%d 0 R" % number for number in range(5, len(objects) + 1, 2)]
    objects[1] = b"<</Type/Pages/Count %d/Kids[%s]>>" % (len(kids), b" ".join(kids))
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    path.write_bytes(b"%PDF-1.4\n" + body + b"trailer\n<</Root 1 0 R>>\n%%EOF\n")


_MAKERS: dict[str, Callable[[list[str], Path], object]] = {
    "xlsx": lambda texts, path: save(map(Record, texts), path),
    "docx": _docx,
    "pdf": _pdf,
    "html": lambda texts, path: path.write_text(
        "".join(f"<p>{html.escape(t)}</p>\n" for t in texts), "utf-8"
    ),
    "md": lambda texts, path: path.write_text("\n\n".join(texts), "utf-8"),
    "json": lambda texts, path: path.write_text(json.dumps([{"text": text} for text in texts])),
    "conll": lambda texts, path: save(map(Record, texts), path),
    "xml": lambda texts, path: save(map(Record, texts), path, WriteOptions("semeval")),
    "txt": lambda texts, path: path.write_text(textwrap.fill(" ".join(texts)), "utf-8"),
}


def _reading(path: Path) -> float:
    start = time.process_time()
    for _ in read_records(path, unit="sentence" if path.suffix == ".txt" else None):
        pass
    return time.process_time() - start


def growth(folder: Path, count: int) -> list[Comparison]:
    """CPU time for `count` sentences, beside that for ten times as many."""
    rows, sentences = [], [" ".join(filter(str.isprintable, text.split())) for text in reuters(count)]
    for ending, make in _MAKERS.items():
        paths = folder / f"small.{ending}", folder / f"large.{ending}"
        for path, times in zip(paths, (1, 10), strict=True):
            make(sentences * times, path)
        rounds = [(sum(_reading(paths[0]) for _ in range(10)) / 10, _reading(paths[1])) for _ in range(3)]
        small, large = (Timing(min(seconds), 0) for seconds in zip(*rounds, strict=True))
        rows.append(
            Comparison(f"Reading {count:,} sentences of .{ending}", small, large, "ten times as many")
        )
    return rows


_CPU_TIMES = """
import atexit, os, sys
from frameid.cli.app import main
atexit.register(lambda: print(*os.times()[:4]))
if __name__ == "__main__":
    main()
"""


def serial_part(source: Path, output: Path) -> Comparison:
    """The CPU time of the command's own process, start-up included. It bounds what more cores give."""
    command = [sys.executable, "-c", _CPU_TIMES, "annotate", str(source), "-o", str(output), "--threads", "2"]
    times = list(map(float, subprocess.check_output(command).split()))
    work = f"Serial part, {source.suffix} to {output.suffix}"
    return Comparison(work, Timing(sum(times[:2]), 0), Timing(sum(times), 0), "with its workers")


def _cores(folder: Path, count: int) -> list[Comparison]:
    (text := folder / "large.txt").write_text("\n".join(reuters(count)), "utf-8")
    every, one = (
        time_frameid("annotate", text, "-o", folder / "out.jsonl", *threads, items=count)
        for threads in ([], ["--threads", 1])
    )
    serial = [serial_part(text, folder / f"out.{ending}") for ending in ("jsonl", "csv", "parquet", "xlsx")]
    return [Comparison("One file on all cores", every, one, "one core", unit="sentences"), *serial]


def measure(count: int = 5_000) -> list[Comparison]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        return _start_up() + _formats(folder, count) + growth(folder, count // 5) + _cores(folder, 6 * count)
