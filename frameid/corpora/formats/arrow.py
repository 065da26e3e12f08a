"""Python's values as Arrow columns and back, each exactly as it was."""

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import pyarrow as pa

from frameid.corpora.values import ExactTime, as_text, json_bytes

MIXED = {b"frameid": b"json"}
"""Marks a column whose values fit no one type. Each is JSON, but for strings that cannot be taken for it."""
SPARSE = {b"frameid": b"sparse"}
"""Marks a column of objects in which null stands only for a key that is absent."""
MISFIT = (pa.ArrowException, OverflowError, TypeError, ValueError)
_MOST_LEAVES = 256
"""Keys in one column's objects. More are data, such as counts by word, and a struct is no place for them."""


def _with_times_as(kind: pa.DataType, new: pa.DataType | None) -> pa.DataType:
    """For None, times become the integers that store them."""
    if pa.types.is_temporal(kind):
        return new or (pa.int32() if kind.bit_width == 32 else pa.int64())
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(_with_times_as(field.type, new)) for field in kind])
    if pa.types.is_map(kind):
        return pa.map_(_with_times_as(kind.key_type, new), _with_times_as(kind.item_type, new))
    return pa.large_list(_with_times_as(kind.value_type, new)) if kind.num_fields else kind


def _exact(ticks: Any, text: Any) -> Any:
    if isinstance(text, dict):
        return {key: _exact(ticks[key], item) for key, item in text.items()}
    if isinstance(text, list | tuple):
        return type(text)(map(_exact, ticks, text, strict=True))
    if isinstance(text, str) and isinstance(ticks, int):
        (text := ExactTime(text)).ticks = ticks
    return text


def _has_nanoseconds(kind: pa.DataType) -> bool:
    inner = (kind.field(number).type for number in range(kind.num_fields))
    return getattr(kind, "unit", None) == "ns" or any(map(_has_nanoseconds, inner))


def to_values(column: pa.Array, field: pa.Field) -> list[Any]:
    if field.metadata == MIXED:
        return [cell and _from_mixed(cell) for cell in column.to_pylist()]
    if field.metadata == SPARSE:
        return list(map(_without_nulls, to_values(column, field.remove_metadata())))
    with suppress(*MISFIT):
        if not _has_nanoseconds(kind := column.type):
            return column.to_pylist()
        if pa.types.is_timestamp(kind):  # as pandas writes all times; the cast fails if it would lose digits
            return column.cast(pa.timestamp("us", kind.tz)).to_pylist()
    ticks, texts = (column.cast(_with_times_as(column.type, new)).to_pylist() for new in (None, pa.string()))
    return _exact(ticks, texts)


def _without_nulls(value: Any) -> Any:
    if type(value) is dict:
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return list(map(_without_nulls, value)) if type(value) is list else value


def is_sparse(values: list[Any], kind: pa.DataType) -> bool:
    return "struct<" in str(kind) and _without_nulls(values) == values


def _from_mixed(cell: str) -> Any:
    try:
        return json.loads(cell)
    except ValueError, RecursionError:
        return cell


def mixed(values: Iterable[Any]) -> pa.Array:
    cells = (
        value if value is None or (isinstance(value, str) and _from_mixed(value) is value) else _json(value)
        for value in values
    )
    return pa.array(cells, pa.string())


def _json(value: Any) -> str | None:
    return json_bytes(value).decode() if isinstance(value, str | float) else as_text(value)


def _leaves(kind: pa.DataType) -> float:
    """Parquet has no place for a struct without fields, so that counts as too many."""
    if pa.types.is_struct(kind) and not kind.num_fields:
        return float("inf")
    return sum(_leaves(kind.field(number).type) for number in range(kind.num_fields)) or 1


def unify(first: pa.DataType, second: pa.DataType) -> pa.DataType | None:
    """A type that holds the values of both, if there is one."""
    if first == second:
        return first
    with suppress(pa.ArrowException):
        schemas = [pa.schema({"column": kind}) for kind in (first, second)]
        kind = pa.unify_schemas(schemas, promote_options="permissive").types[0]
        if _leaves(kind) <= _MOST_LEAVES and pa.binary() not in (first, second):
            return kind
        return kind if pa.null() in (first, second) else None
    return None


def _uniform(values: list[Any]) -> bool:
    """Whether Arrow keeps these: it would make 1.0 of true beside 1.5, and bytes of text beside bytes."""
    kinds = {list if kind is tuple else kind for kind in set(map(type, values))} - {type(None)}
    if kinds == {list}:
        return _uniform([item for value in values for item in value or ()])
    if kinds == {dict}:
        keys = {key for value in values for key in value or ()}
        return len(keys) <= _MOST_LEAVES and all(_uniform([v.get(key) for v in values if v]) for key in keys)
    zones = {getattr(value, "tzinfo", None) is None for value in values if hasattr(value, "tzinfo")}
    return (len(kinds) < 2 and len(zones) < 2) or kinds == {int, float}


def _ticks(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _ticks(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(_ticks, value))
    return value.ticks if isinstance(value, ExactTime) else value


def to_array(values: list[Any], known: pa.DataType | None = None) -> pa.Array | None:
    """In the `known` type if the values came from it, else in one that fits them all, if there is one."""
    if known is not None:
        with suppress(*MISFIT):
            typed = pa.array(_ticks(values), known)
            if json_bytes(to_values(typed, pa.field("", known))) == json_bytes(values):
                return typed
    with suppress(*MISFIT):
        if _uniform(values) and _leaves((array := pa.array(values)).type) <= _MOST_LEAVES:
            return array
    return None
