"""A teacher's roles for every target of some sentences, kept without their text.

An exemplar shows one target. Its other six or so are of the kinds that running text has.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from frameid.files import atomic_file
from frameid.records import Element, Record, Target
from frameid.spans import intersect


def _checksum(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()[:8]


def save_labels(tagged: Iterable[Record], path: Path) -> None:
    rows = [
        {
            "checksum": _checksum(record.text),
            "targets": [
                {
                    "spans": target.spans,
                    "frame": target.frame,
                    "elements": [
                        {"name": e.name, "start": e.start, "end": e.end} for e in target.first_layer
                    ],
                }
                for target in record.targets
            ],
        }
        for record in tagged
        if record.targets
    ]
    with atomic_file(path) as draft:
        pq.write_table(pa.Table.from_pylist(rows), draft, compression="zstd", compression_level=19)


def model_labelled(records: Iterable[Record], path: Path) -> list[Record]:
    """Those of the records that have labels there. A record's own targets take the place of the teacher's."""
    labels = {row["checksum"]: row["targets"] for row in pq.read_table(path).to_pylist()}
    found = []
    for record in records:
        if rows := labels.pop(_checksum(record.text), None):
            taken = [span for target in record.targets or () for span in target.spans]
            taught = [
                Target(
                    tuple(map(tuple, row["spans"])),
                    None,
                    row["frame"],
                    elements=tuple(Element(**element) for element in row["elements"]),
                )
                for row in rows
                if not intersect(row["spans"], taken)
            ]
            found.append(Record(record.text, [*(record.targets or ()), *taught]))
    return found
