"""Our rows per target or per element, as records again, however they were sorted or filtered."""

import pickle
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from frameid.corpora.columns import free_name, namesakes
from frameid.corpora.contexts import shifted
from frameid.corpora.formats import jsonl
from frameid.corpora.headers import Row
from frameid.corpora.restoring.rows import as_tagged
from frameid.corpora.tables import COLUMNS, one_line, target_cells
from frameid.corpora.values import as_text
from frameid.errors import FrameIdError
from frameid.records import Element, Record, Span, Target

_NEEDED = ("record", "words", "start", "end", "lu", "frame")
_OWN = tuple(name for name in dict.fromkeys(COLUMNS["target"] + COLUMNS["element"]) if name != "text")


class _Entry(NamedTuple):
    """A row: its sentence, the target in it, what `details` adds, and the user's cells."""

    text: str
    target: Target | None
    details: dict[str, Any]
    cells: Row


def _details(cell: Any) -> dict[str, Any] | None:
    return jsonl.loads(cell) if isinstance(cell, str) and cell.startswith('{"record":') else None


def _agrees(cell: Any, ours: Any) -> bool:
    return (as_text(cell) or "").lower() == (as_text(ours) or "").lower()


def recognise(names: Sequence[str], sample: list[Row], text: str) -> dict[str, str] | None:
    """The column of each of our names, if the table is ours. Among namesakes, ours agrees with `details`."""
    candidates = {own: found for own in _OWN if (found := namesakes(own, names))}
    for column in candidates.get("details", ()):
        expected = []
        for row in sample:
            try:
                if details := _details(row[column]):
                    target = details.get("target")
                    cells = target_cells(as_text(row[text]) or "", Target.from_dict(target)) if target else {}
                    expected.append((row, {"offset": 0, **details, **cells}))
            except FrameIdError, ValueError:
                continue
        if expected:
            return _by_agreement(candidates, expected) | {"details": column}
    if not all(own in candidates for own in _NEEDED):
        return None
    columns = {
        own: candidates[own][0] for own in (*COLUMNS["target"][1:9], "guessed", "offset") if own in candidates
    }
    if all(own in candidates for own in ("role", "filler", "role_start", "role_end")):
        columns |= {own: candidates[own][0] for own in COLUMNS["element"][10:15] if own in candidates}
    for row in sample:
        try:
            if _entry(row, text, columns).target:
                return columns
        except FrameIdError:
            continue
    return None if any(row[columns["words"]] for row in sample) else columns


def _by_agreement(candidates: dict[str, list[str]], expected: list[tuple[Row, Row]]) -> dict[str, str]:
    """A column that never agrees is the user's, unless its cells may all be corrected or rounded."""
    columns = {}
    for own, names in candidates.items():
        votes = {name: sum(_agrees(row[name], ours.get(own)) for row, ours in expected) for name in names}
        best = max(names, key=votes.__getitem__)
        if votes[best] or own in ("words", "frame", "score", "role_score"):
            columns[own] = best
    return columns


def _number(cell: Any, kind: type) -> Any:
    try:
        return None if cell in ("", None) else kind(float(str(cell).replace(",", ".")))
    except ValueError, OverflowError:
        raise FrameIdError(f"{cell!r:.40} is not a number; restore that cell") from None


def _spans(text: str, start: int, end: int, words: str) -> tuple[Span, ...]:
    """Of a target in one part or two."""
    for cut in (n for n, letter in enumerate(words) if letter == " " and text[start:end] != words):
        if text.startswith(words[:cut], start) and text.endswith(words[cut + 1 :], start + cut, end):
            return (start, start + cut), (end - len(words) + cut + 1, end)
    return ((start, end),)


def _from_cells(text: str, own: Row) -> Target | None:
    """For a sheet without `details`."""
    if None in (span := [_number(own.get(name), int) for name in ("start", "end")]):
        return None
    pairs = (item.rpartition(" ") for item in (own.get("alternatives") or "").split("; ") if item)
    role, start, end = own.get("role"), _number(own.get("role_start"), int), _number(own.get("role_end"), int)
    return Target(
        _spans(text, span[0], span[1], as_text(own["words"]) or ""),
        score=_number(own.get("score"), float),
        alternatives=tuple((frame, _number(score, float)) for frame, _, score in pairs),
        elements=(Element(str(role), start, end, _number(own.get("role_score"), float)),) if role else None,
        guessed=_agrees(own.get("guessed"), True),
        frame=as_text(own.get("frame")) or None,
    )


def _corrected(target: Target, own: Row) -> Target:
    """What the user typed over ours counts. Another frame has other roles, so ours go with it."""
    if "lu" in own:
        target.lu = as_text(own["lu"]) or None
    if "frame" in own and (frame := as_text(own["frame"]) or None) != target.frame:
        extra = {key: value for key, value in target.extra.items() if key not in ("frame_id", "lu_id")}
        return Target(target.spans, target.lu, frame, extra=extra)
    if "role" in own and target.elements:
        target.elements = (replace(target.elements[0], name=str(own["role"])),) if own["role"] else ()
    return target


def _entry(row: Row, text_column: str, columns: dict[str, str]) -> _Entry:
    return as_tagged(as_text(row[text_column]) or "", partial(_entry_with, row, text_column, columns))


def _entry_with(row: Row, text_column: str, columns: dict[str, str], text: str) -> _Entry:
    own = {name: row[column] for name, column in columns.items()}
    if details := _details(own.get("details")):
        target = Target.from_dict(details.pop("target")) if "target" in details else None
    else:
        target = _from_cells(text, own)
        details = {"record": _number(own.get("record"), int), "offset": _number(own.get("offset"), int) or 0}
        details["of"] = 0 if "offset" in own else zlib.crc32(text.encode(errors="replace"))
    if target:
        Record(text, [target]).check()
        words = target.words(text)
        if isinstance(own.get("words"), str) and one_line(own["words"]) != one_line(words):
            raise FrameIdError(
                f"the text was changed after tagging, so that a target is now {words!r:.80}; undo that"
            )
        target = _corrected(target, own)
    theirs = {
        name: cell for name, cell in row.items() if name != text_column and name not in columns.values()
    }
    cells = {free_name(n, theirs) if n in ("text", "targets") else n: cell for n, cell in theirs.items()}
    return _Entry(text, target, details, cells)


def _whole_text(entries: list[_Entry]) -> tuple[str, dict[tuple[int, str], int]]:
    """And where each sentence starts in it. A space stands for the text of rows that were deleted."""
    gaps: dict[tuple[int, str], Row] = {}
    for entry in entries:
        gaps.setdefault((int(entry.details.get("offset", 0)), entry.text), {}).update(entry.details)
    parts: list[str] = []
    starts, length, reach, last = {}, 0, 0, ""
    for (offset, text), details in sorted(gaps.items(), key=lambda item: (item[0][0], len(item[0][1]))):
        shared = max(reach - offset, 0)
        if shared and last[max(len(last) - shared, 0) :].startswith(text[:shared]):
            starts[offset, text], new = length - shared, text[shared:]
        else:
            before = str(details.get("before", " " if parts and offset != reach else ""))
            starts[offset, text], new = length + len(before), before + text
        if new:
            last, reach = text, offset + len(text)
        parts.append(new)
        length += len(new)
    return "".join(parts) + next((str(d["after"]) for d in gaps.values() if "after" in d), ""), starts


def _record(entries: list[_Entry]) -> Record:
    """Cells that differ between its rows are their targets' or elements'."""
    text, starts = _whole_text(entries)
    first = entries[0].cells
    common = {
        n: cell for n, cell in first.items() if all(_agrees_exactly(e.cells.get(n), cell) for e in entries)
    }
    targets: dict[Any, Target] = {}
    for position, (sentence, target, details, cells) in enumerate(entries):
        if target is None:
            continue
        target = shifted(target, starts[int(details.get("offset", 0)), sentence])
        own = {name: cell for name, cell in cells.items() if name not in common}
        key = details.get("n", (target.spans, target.lu) if target.elements else position), target.frame
        if (known := targets.setdefault(key, target)) is target:
            target.extra |= own
        elif target.elements:
            target.elements[0].extra |= {
                name: cell for name, cell in own.items() if known.extra.get(name) != cell
            }
            known.elements = (*(known.elements or ()), *target.elements)
    untagged = not targets and entries[0].details.get("untagged")
    return Record(text, None if untagged else list(targets.values()), common)


def _agrees_exactly(one: Any, other: Any) -> bool:
    return one == other or (one != one and other != other)


def records(
    rows: Iterable[tuple[int, Row]], place: str, text: str, columns: dict[str, str]
) -> Iterator[Record]:
    """In the order of their numbers. The rows are sorted in a temporary database."""

    def keyed() -> Iterator[tuple[Any, ...]]:
        for number, row in rows:
            try:
                entry = _entry(row, text, columns)
            except FrameIdError as error:
                raise FrameIdError(f"{place} {number}: {error}.") from None
            if (known := entry.details)["record"] is not None or any(row.values()):
                record = known["record"] or -number  # a row that the user added
                yield record, str(known.get("of")), known.get("n"), number, pickle.dumps(entry)

    with closing(sqlite3.connect("", check_same_thread=False)) as database:
        database.execute("CREATE TABLE entries (record, text, target, line, entry)")
        database.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", keyed())
        query = "SELECT record, text, entry FROM entries ORDER BY record < 0, abs(record), text, target, line"
        for _, group in groupby(database.execute(query), key=lambda row: row[:2]):
            yield _record([pickle.loads(entry) for _, _, entry in group])
