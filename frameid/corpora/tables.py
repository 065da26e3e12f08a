"""Records as flat rows, for spreadsheets and pandas: a row per record, per target or per element."""

from __future__ import annotations  # so that `inspect.signature` needs nothing under TYPE_CHECKING

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Literal

from frameid.corpora.batches import batches
from frameid.corpora.columns import OWN, Block, Header, check_width, conform, titles
from frameid.corpora.contexts import contexts, shifted
from frameid.corpora.packed import PackedTargets, targets_json
from frameid.corpora.values import json_bytes
from frameid.errors import needs_extra
from frameid.records import Record, Span, Target
from frameid.streams import chunks

if TYPE_CHECKING:
    import pandas as pd

Per = Literal["record", "target", "element"]

_TARGET = ("text", "record", "words", "start", "end", "lu", "frame", "score", "alternatives", "guessed")
COLUMNS: dict[Per, tuple[str, ...]] = {
    "record": ("text", "frames", "roles", "targets"),
    "target": (*_TARGET, "roles", "offset", "details"),
    "element": (*_TARGET, "role", "filler", "role_start", "role_end", "role_score", "offset", "details"),
}
_BLOCK_ROWS = 2000


def one_line(words: str) -> str:
    return " ".join(words.split())


def _roles(target: Target, text: str) -> str:
    return "; ".join(f"{name}: {one_line(words)}" for name, words in target.fillers(text).items())


def _heading(target: Target, text: str) -> str:
    """How the `roles` cell of a record names a target."""
    return f"{one_line(target.words(text))} [{target.frame or '-'}{', guessed' if target.guessed else ''}]"


def record_cells(text: str, targets: Sequence[Target] | None) -> dict[str, Any]:
    """The cells that show a record's targets to people."""
    frames, roles = [], []
    for target in targets or ():
        frames += [target.frame] if target.frame else []
        roles.append(f"{_heading(target, text)} {_roles(target, text)}".rstrip())
    return {"frames": "; ".join(frames), "roles": " | ".join(roles)}


def target_cells(text: str, target: Target) -> dict[str, Any]:
    """The cells that show a target, and its first element, to people."""
    cells = {
        "words": target.words(text),
        "start": min(target.spans)[0],
        "end": max(target.spans)[1],
        "lu": target.lu,
        "frame": target.frame,
        "score": target.score,
        "alternatives": "; ".join(f"{frame} {score:.2f}" for frame, score in target.alternatives),
        "guessed": target.guessed,
        "roles": _roles(target, text),
    }
    for element in (target.elements or ())[:1]:
        cells |= {"role": element.name, "filler": element.words(text), "role_score": element.score}
        cells |= {"role_start": element.start, "role_end": element.end}
    return cells


def _gaps(text: str, covered: Iterable[Span]) -> dict[Span, dict[str, str]]:
    """The text that lies in no row, as `before` and `after` of the nearest rows. One space is understood."""
    gaps: dict[Span, dict[str, str]] = {}
    reach, last = 0, (0, 0)
    for start, end in sorted(set(covered)):
        if start > reach and (text[reach:start] != " " or not reach):
            gaps[start, end] = {"before": text[reach:start]}
        if end > reach:
            reach, last = end, (start, end)
    if reach < len(text):
        gaps.setdefault(last, {})["after"] = text[reach:]
    return gaps


def _target_rows(record: Record, number: int, per: Per, details: bool) -> Iterator[dict[str, Any]]:
    """A record without targets keeps one row, and so does a target without elements."""
    known: dict[str, Any] = {"record": number, "of": zlib.crc32(record.text.encode(errors="replace"))}
    if not record.targets:
        known |= {"untagged": True} if record.targets is None else {}
        yield {"text": record.text, "record": number, "offset": 0, "details": json_bytes(known).decode()}
        return
    gaps = _gaps(record.text, ((start, end) for _, start, end in contexts(record))) if details else {}
    for position, (target, start, end) in enumerate(contexts(record)):
        text, target = record.text[start:end], shifted(target, -start)
        split = per == "element" and target.elements
        for shown in [replace(target, elements=(e,)) for e in target.elements or ()] if split else [target]:
            cells = {"text": text, "record": number, "offset": start, **target_cells(text, shown)}
            if details:
                fields = {**known, "n": position, "offset": start, "target": shown.to_dict()}
                cells["details"] = json_bytes(fields | gaps.pop((start, end), {}), usual=True).decode()
            yield cells


def _record_row(record: Record, as_json: bool) -> dict[str, Any]:
    cells = {"text": record.text, **record_cells(record.text, record.targets)}
    if isinstance(record.targets, PackedTargets):
        cells["targets"] = record.targets  # too long to hold as one string
    elif record.targets is not None and as_json:
        cells["targets"] = "".join(piece.decode() for piece in targets_json(record.targets))
    elif record.targets is not None:
        cells["targets"] = [target.to_dict() for target in record.targets]
    return cells


def own_columns(per: Per) -> tuple[str, ...]:
    return tuple(OWN + name for name in COLUMNS[per])


def blocks(records: Sequence[Record], first: int, per: Per, for_file: bool = True) -> Iterator[Block]:
    """`first` is the number of the first record. Rows `for_file` hold, as JSON, all that reads them back."""
    theirs = tuple(dict.fromkeys(name for record in records for name in record.extra))
    check_width(len(theirs))

    def rows() -> Iterator[list[Any]]:
        for number, record in enumerate(records, first):
            extra = [record.extra.get(name) for name in theirs]
            many = per != "record"
            for cells in (
                _target_rows(record, number, per, for_file) if many else [_record_row(record, for_file)]
            ):
                yield extra + [cells.get(name) for name in COLUMNS[per]]

    return (Block((*map(str, theirs), *own_columns(per)), some) for some in chunks(rows(), _BLOCK_ROWS))


def to_dataframe(
    records: Iterable[Record], *, per_target: bool = True, per_element: bool = False
) -> pd.DataFrame:
    """A row per target, where `record` counts the records from 1; or else per record, or per element."""
    with needs_extra("pandas"):
        import pandas as pd

    per: Per = "element" if per_element else "target" if per_target else "record"
    header, made, first = Header(own_columns(per)), [], 1
    for batch in batches(records):
        for block in blocks(batch, first, per, for_file=False):
            header.add(block.names, len(block.rows))
            made.append(block)
        first += len(batch)
    names = tuple(name for name in header.names if name != OWN + "details")
    rows = [row for block in made for row in conform(block, names)]
    frame = pd.DataFrame(rows, columns=titles(names), dtype=object)
    for name, column in frame.items():
        if column.hasnans and pd.api.types.infer_dtype(column) in ("integer", "boolean"):
            frame[name] = column.convert_dtypes()  # as floats, long ids would lose digits
    return frame.infer_objects()
