"""The generated lexicons, as a model takes them."""

from pathlib import Path

import pyarrow.parquet as pq

from frameid.inventory import Lexicon, Unit
from frameid.training.transfer.switching import Translation
from stages import paths

LABELLED = Path(__file__).with_name("common_words.tsv")
"""Model-labelled: common words by frame, with its share of their uses. Without a frame, none fits them."""


def translations(path: Path, lexicon: Lexicon) -> list[Translation]:
    """A generated lexicon has FrameNet 1.7's frames. Here they get the names that they have in `lexicon`."""
    by_id = {frame.id: frame.name for frame in lexicon.frames}
    name = {frame.name: by_id.get(frame.id) for frame in Lexicon.load(paths.lexicon("fn17")).frames}
    rows = pq.read_table(path).to_pylist()
    return [Translation(r["lu"], frame, r["score"], r["source"]) for r in rows if (frame := name[r["frame"]])]


def generated_units(lang: str, lexicon: Lexicon) -> list[Unit]:
    entries = translations(paths.LEXICON / f"{lang}.parquet", lexicon)
    return [Unit(entry.lu, entry.frame, score=entry.score) for entry in entries]


def labelled_units(lang: str) -> list[Unit]:
    rows = (line.split("\t") for line in LABELLED.read_text("utf-8").splitlines()[1:])
    return [
        Unit(lu, frame, score=float(share))
        for code, frame, share, lus in rows
        if code == lang
        for lu in lus.split()
    ]
