"""One row as a record."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from frameid.corpora.columns import free_name
from frameid.corpora.formats import jsonl
from frameid.corpora.headers import Row
from frameid.corpora.sources import LONGEST_TEXT, too_long
from frameid.corpora.values import as_text
from frameid.errors import FrameIdError
from frameid.records import Record


def holds_targets(cell: Any) -> bool:
    if isinstance(cell, str):
        return cell.strip() == "[]" or (cell.lstrip().startswith("[") and '"spans"' in cell)
    return isinstance(cell, dict) or (isinstance(cell, list) and not (cell and isinstance(cell[0], str)))


def text_of(cell: Any) -> str:
    """Of a typed cell. Older Parquet writers store text as bytes."""
    if isinstance(cell, list | dict):
        raise FrameIdError(f"the text must be a string; got {cell!r:.80}")
    try:
        return cell.decode() if isinstance(cell, bytes) else as_text(cell) or ""
    except UnicodeDecodeError:
        raise FrameIdError("the text is bytes that are not UTF-8; store it as strings") from None


def field_names(names: Iterable[str], text: str, targets: str | None) -> dict[str, str]:
    """Those columns that a record knows by another name. Its `text` and `targets` are no one else's."""
    renamed = {text: "text"} | ({targets: "targets"} if targets else {})
    names = set(names) - renamed.keys()
    return renamed | {n: free_name(n, names) for n in ("text", "targets") if n in names}


def to_record(row: Row, text: str = "text", targets: str | None = "targets") -> Record:
    """The cells of the columns `text` and `targets` become the record's own."""
    if targets not in row or not (row[targets] is None or holds_targets(row[targets])):
        targets = None
    if text != "text" or targets != "targets":
        renamed = field_names(row, text, targets)
        row = {renamed.get(name, name): value for name, value in row.items()}
    if targets and isinstance(row["targets"], str):
        row["targets"] = jsonl.loads(row["targets"])
    if row["text"] != row["text"]:
        row["text"] = None  # NaN, as pandas writes an empty cell
    return Record.from_dict(row)


def checked(place: str, make: Callable[..., Record], *arguments: Any) -> Record:
    try:
        record = make(*arguments)
    except FrameIdError as error:
        raise FrameIdError(f"{place}: {error}.") from None
    if len(record.text) > LONGEST_TEXT:
        raise too_long(place)
    return record


def as_tagged[Result](text: str, read: Callable[[str], Result]) -> Result:
    """`read` refuses a text whose targets have moved. A spreadsheet may have changed only its line ends."""
    try:
        return read(text)
    except FrameIdError:
        for other in {(lf := text.replace("\r\n", "\n")), lf.replace("\n", "\r\n")} - {text}:
            with suppress(FrameIdError):
                return read(other)
        raise
