"""An annotated corpus as two tables, and its folder on disk."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Self

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from frameid.files import atomic_folder
from frameid.records import Element, Record, Target

_SPANS = pa.list_(pa.list_(pa.int32()))
SENTENCES = pa.schema(
    {
        "sentence_id": pa.string(),  # the corpus's own
        "document": pa.string(),
        "split": pa.string(),  # train, dev or test
        "text": pa.string(),
        "lemmas": pa.list_(pa.string()),  # one per word of text.split(), where the corpus gives them
    }
)
ANNOTATIONS = pa.schema(
    {
        "annotation_id": pa.string(),  # the corpus's own
        "sentence": pa.int32(),  # a row of the sentence table
        "spans": _SPANS,
        "lu": pa.string(),
        "frame": pa.string(),
        "lu_id": pa.int32(),
        "frame_id": pa.int32(),
        "paper_count": pa.int8(),  # how often Botschen et al. count it: once per FE layer
        "status": pa.string(),  # UNANN, if nobody looked for its roles
        "elements": pa.list_(pa.struct({"name": pa.string(), "start": pa.int32(), "end": pa.int32()})),
    }
)


@dataclass(frozen=True, eq=False)
class Corpus:
    """Every sentence, annotated or not, and one row per annotation."""

    sentences: pa.Table
    annotations: pa.Table

    @classmethod
    def from_records(cls, records: Iterable[Record]) -> Self:
        """Columns come from the `extra` fields of the same name; `id` gives the two id columns."""
        sentences: list[dict] = []
        annotations: list[dict] = []
        for row, record in enumerate(records):
            sentence_id = str(record.extra.get("id", row))
            sentences.append(
                {"split": "train", **record.extra, "sentence_id": sentence_id, "text": record.text}
            )
            annotations += [
                {
                    "paper_count": 1,
                    **target.extra,
                    "annotation_id": str(target.extra.get("id", f"{sentence_id}.{number}")),
                    "sentence": row,
                    "spans": target.spans,
                    "lu": target.lu,
                    "frame": target.frame,
                    "elements": [element.to_dict() for element in target.first_layer],
                }
                for number, target in enumerate(record.targets or ())
            ]
        return cls(pa.Table.from_pylist(sentences, SENTENCES), pa.Table.from_pylist(annotations, ANNOTATIONS))

    @classmethod
    def concat(cls, parts: Sequence[Corpus]) -> Self:
        firsts = accumulate((len(part.sentences) for part in parts), initial=0)
        column = ANNOTATIONS.get_field_index("sentence")
        annotations = [
            part.annotations.set_column(column, "sentence", [part.annotations["sentence"].to_numpy() + first])
            for part, first in zip(parts, firsts, strict=False)
        ]
        return cls(pa.concat_tables(part.sentences for part in parts), pa.concat_tables(annotations))

    def records(self, *splits: str) -> list[Record]:
        """The sentences of `splits` (all, if none is named), with ids and gold targets."""
        columns = self.sentences.to_pydict()
        records = {
            row: Record(text, [], {"id": sentence_id, "document": document})
            for row, (sentence_id, document, split, text) in enumerate(
                zip(*(columns[name] for name in ("sentence_id", "document", "split", "text")), strict=True)
            )
            if not splits or split in splits
        }
        names = ["sentence", "spans", "lu", "frame", "annotation_id", "status", "elements"]
        wanted = self.annotations.select(names).to_pydict()
        for row, spans, lu, frame, annotation_id, status, roles in zip(*wanted.values(), strict=True):
            if row in records and (targets := records[row].targets) is not None:
                extra = {"id": annotation_id} | ({"status": status} if status else {})
                elements = tuple(Element(**role) for role in roles)
                targets.append(Target(tuple(map(tuple, spans)), lu, frame, extra=extra, elements=elements))
        return list(records.values())

    def table(self, *splits: str) -> pd.DataFrame:
        """A row per annotation of `splits` (all, if none is named), with its sentence's columns."""
        sentences = self.sentences.drop_columns("lemmas").to_pandas()
        table = self.annotations.drop_columns("elements").to_pandas().join(sentences, on="sentence")
        return table[table["split"].isin(splits)].reset_index(drop=True) if splits else table

    def save(self, folder: Path) -> None:
        with atomic_folder(folder) as draft:
            pq.write_table(self.sentences, draft / "sentences.parquet", compression="zstd")
            pq.write_table(self.annotations, draft / "annotations.parquet", compression="zstd")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(pq.read_table(folder / "sentences.parquet"), pq.read_table(folder / "annotations.parquet"))
