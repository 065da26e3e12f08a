"""A whole FrameNet release: its lexicon, split full text and leak-free exemplars."""

import gc
import html
import re
from collections import Counter
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import batched
from pathlib import Path
from typing import Any

from frameid.corpora.formats import xml
from frameid.corpora.formats.framenet import NAMESPACE, parse_records
from frameid.datasets.corpus import Corpus
from frameid.datasets.splits import held_out_documents, text_key
from frameid.errors import FrameIdError
from frameid.hardware import cores
from frameid.inventory import Frame, Lexicon, Relation, Role, Unit
from frameid.progress import progress

_FILES_PER_TASK = 200


@dataclass(frozen=True)
class Release:
    lexicon: Lexicon
    fulltext: Corpus
    exemplars: Corpus
    skipped: dict[str, dict[str, int]]


def _definition(node: xml.Element) -> str:
    """The prose of a definition, which is escaped mark-up, up to its first example."""
    prose = (node.findtext(NAMESPACE + "definition") or "").partition("<ex>")[0]
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", "", prose)).split())


def _files(folder: Path) -> list[Path]:
    if not (files := sorted(folder.glob("*.xml"))):
        raise FrameIdError(f"{folder} has no XML files; name the folder of a whole FrameNet release.")
    return files


def read_lexicon(folder: Path) -> Lexicon:
    """From `frame/*.xml`, since 1.7's `luIndex.xml` lacks 59 units."""
    frames, units = [], []
    for path in _files(folder / "frame"):
        root = xml.parse(path.read_bytes(), path)
        roles = {
            node.get("name"): Role(node.get("name"), node.get("coreType"), _definition(node))
            for node in root.iterchildren(NAMESPACE + "FE")
        }
        frames.append(Frame(root.get("name"), _definition(root), int(root.get("ID")), tuple(roles.values())))
        for node in root.iterchildren(NAMESPACE + "lexUnit"):
            definition = re.sub(r"^(COD|FN)\s*:?\s*", "", _definition(node))
            units.append(Unit(node.get("name"), root.get("name"), definition, int(node.get("ID"))))
    path = folder / "frRelation.xml"
    relations = [
        Relation(
            node.getparent().get("name"),
            node.get("superFrameName"),
            node.get("subFrameName"),
            tuple(
                (pair.get("superFEName"), pair.get("subFEName"))
                for pair in node.iter(NAMESPACE + "FERelation")
            ),
        )
        for node in xml.parse(path.read_bytes(), path).iter(NAMESPACE + "frameRelation")
    ]
    return Lexicon(tuple(frames), tuple(units), tuple(relations))


def _read_fulltext(folder: Path, version: str) -> tuple[Corpus, Counter[str]]:
    splits, files = held_out_documents(version), _files(folder / "fulltext")
    if missing := splits.keys() - {path.stem for path in files}:
        raise FrameIdError(
            f"{folder} is not a whole FrameNet {version}: it lacks fulltext/{min(missing)}.xml."
        )
    skipped: Counter[str] = Counter()
    records = [record for path in files for record in parse_records(path.read_bytes(), path, skipped)]
    for record in records:
        record.extra["split"] = splits.get(record.extra["document"], "train")
    return Corpus.from_records(records), skipped


def _read_exemplars(files: Iterable[Path], held_out: dict[str, str]) -> tuple[Corpus, Counter[str]]:
    skipped: Counter[str] = Counter()
    records = []
    for path in files:
        for record in parse_records(path.read_bytes(), path, skipped):
            if record.targets and (split := held_out.get(text_key(record.text))):
                skipped[f"on_{split}_sentence"] += len(record.targets)
            elif record.targets:
                records.append(record)
    return Corpus.from_records(records), skipped


def read_release(folder: Path, version: str) -> Release:
    """Read it on all cores. Exemplars that repeat a dev or test sentence are dropped."""
    # A worker is no fork of this process, so it is told how seldom to collect garbage.
    with ProcessPoolExecutor(cores(), initializer=gc.set_threshold, initargs=gc.get_threshold()) as pool:
        lexicon = pool.submit(read_lexicon, folder)
        fulltext, skipped = _read_fulltext(folder, version)
        held_out = {
            text_key(row["text"]): split
            for split in ("dev", "test")
            for row in fulltext.sentences.select(["text", "split"]).to_pylist()
            if row["split"] == split
        }
        tasks = list(batched(_files(folder / "lu"), _FILES_PER_TASK))
        results = pool.map(partial(_read_exemplars, held_out=held_out), tasks)
        parts, counts = zip(*progress(results, f"FrameNet {version}", len(tasks)), strict=True)
    report = {"fulltext": +skipped, "exemplars": sum(counts, Counter())}
    ordered = {part: dict(sorted(reasons.items())) for part, reasons in report.items()}
    return Release(lexicon.result(), fulltext, Corpus.concat(parts), ordered)


def describe(release: Release) -> dict[str, Any]:
    """What was read, beside what was not."""
    frames = {frame.name for frame in release.lexicon.frames}
    table = release.fulltext.table()
    ambiguous = table["lu"].map(lambda lu: len(release.lexicon.frames_of.get(lu, ())) > 1)
    splits = {
        split: {
            "sentences": release.fulltext.sentences["split"].to_pylist().count(split),
            "annotations": int(chosen.sum()),
            "annotations_as_paper": int(table["paper_count"][chosen].sum()),
            "ambiguous": int(ambiguous[chosen].sum()),
            "frame_not_in_lexicon": int((~table["frame"][chosen].isin(frames)).sum()),
        }
        for split in ("train", "dev", "test")
        for chosen in [table["split"] == split]
    }
    lexicon = {"frames": len(frames), "units": len(release.lexicon.units)}
    return splits | {
        "exemplars": len(release.exemplars.annotations),
        "lexicon": lexicon,
        "skipped": release.skipped,
    }
