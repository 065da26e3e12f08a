"""Reading Parquet, a batch at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from frameid.corpora.formats import arrow
from frameid.corpora.headers import Row, Table, unique_names
from frameid.corpora.sources import Opened
from frameid.errors import FrameIdError

_MOST_ROWS = 256
_BATCH_BYTES = 8_000_000


def _without_nulls(item: Any) -> Any:
    """A struct gives each target the fields of all targets, and each element those of all elements."""
    if type(item) is not dict:
        return item
    fields = {key: value for key, value in item.items() if value is not None}
    if isinstance(fields.get("elements"), list):
        fields["elements"] = list(map(_without_nulls, fields["elements"]))
    return fields


def _rows(batch: pa.RecordBatch, names: list[str]) -> Iterator[Row]:
    for values in zip(*map(arrow.to_values, batch.columns, batch.schema, strict=True), strict=True):
        row = dict(zip(names, values, strict=True))
        if isinstance(row.get("targets"), list):
            row["targets"] = list(map(_without_nulls, row["targets"]))
        yield row


@contextmanager
def _explained(opened: Opened) -> Iterator[None]:
    try:
        yield
    except pa.ArrowNotImplementedError as error:
        raise FrameIdError(
            f"{opened.source} has a type that is not read ({error}); drop that column."
        ) from error
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise FrameIdError(
            f"{opened.source} is not a whole Parquet file ({error}); copy it again."
        ) from error


def read_table(opened: Opened) -> tuple[Table, dict[str, pa.DataType]]:
    """With the types of its columns, which Python's values do not tell."""
    with _explained(opened):
        file = pq.ParquetFile(opened.stream, buffer_size=2**20, pre_buffer=False)
        schema = file.schema_arrow
    names = schema.names if len(set(schema.names)) == len(schema) else unique_names(schema.names)

    def rows() -> Iterator[Row]:
        with _explained(opened):
            for number in range(file.num_row_groups):
                group = file.metadata.row_group(number)
                count = min(_BATCH_BYTES * group.num_rows // (group.total_byte_size + 1) + 1, _MOST_ROWS)
                for batch in file.iter_batches(count, [number], use_threads=False):
                    yield from _rows(batch, names)

    types = {
        name: field.type
        for name, field in zip(names, schema, strict=True)
        if field.metadata not in (arrow.MIXED, arrow.SPARSE)
    }
    return Table(
        dict(zip(names, schema.names, strict=True)), enumerate(rows(), 1), f"{opened.source}, row"
    ), types
