"""A sheet's header, which may stand below titles, and its rows by name. CSV and workbooks share this."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from frameid.corpora.columns import MOST_COLUMNS, free_name, match_columns
from frameid.errors import FrameIdError

HEADER_WITHIN = 50
"""Rows that are searched for the header."""
_NUMBER = re.compile(r"\s*[+-]?\d+([.,]\d+)?\s*")

type Row = dict[str, Any]


class Table(NamedTuple):
    """`titles` has each column's name and its header as spelt. A row comes with its number in the file."""

    titles: dict[str, str]
    rows: Iterator[tuple[int, Row]]
    place: str
    """What a row's number follows in a message, such as "a.csv, line"."""
    regular: bool = True
    """Else some rows may also fill columns that have no name."""


def find_header(rows: Sequence[Sequence[str]], wanted: Sequence[str]) -> int | None:
    """The row that names a wanted column, or any if none is wanted. Rows above it are titles.

    A title fills fewer cells than the header, or stands apart from it. It may itself equal a wanted name.
    """
    filled = [[cell for cell in row if cell.strip()] for row in rows]
    found, widest = None, 0
    for number, (row, names) in enumerate(zip(rows, filled, strict=True)):
        if names and (not wanted or match_columns(names, wanted)):
            below = next((rows[n] for n in range(number + 1, len(rows)) if filled[n]), None)
            regular = below is None or len(names) <= len(below) <= len(row) or len(below) == len(row)
            apart = not filled[number - 1] and len(names) > 1
            if not widest:
                found = number
            elif found is None:
                found = number if regular and (len(names) > widest or apart) else None
            elif below and regular and len(names) > widest and not any(map(_NUMBER.fullmatch, names)):
                only_titles = all(len(filled[n]) <= len(filled[found]) for n in range(found, number))
                found = number if only_titles and (len(filled[found]) < 3 or not wanted) else found
        widest = max(widest, len(names))
    return found


def unique_names(header: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    seen: Counter[str] = Counter()
    for position, cell in enumerate(header, 1):
        seen[name := cell.strip() or f"column_{position}"] += 1
        names[free_name(f"{name}_{seen[name]}" if seen[name] > 1 else name, names)] = None
    return list(names)


def _blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def under_header(
    header: Sequence[str], rows: Iterable[tuple[int, list[Any]]], place: str, empty: Any, remedy: str = ""
) -> Table:
    """Rows of empty cells count between others, since they keep the rest in place, but not at the end."""
    if len(header) > MOST_COLUMNS:
        raise FrameIdError(f"{place} 1: over {MOST_COLUMNS:,} columns; keep fewer.")
    names, named = unique_names(header), max(n for n, cell in enumerate(header, 1) if cell.strip())

    def by_name() -> Iterator[tuple[int, Row]]:
        waiting = 0
        for number, cells in rows:
            if len(names) > 1 and len(cells) < 2 and all(map(_blank, cells)):
                continue  # a blank line, which is a row only in a table of one column
            if all(cell == empty for cell in cells) and cells != [""]:
                waiting += 1
                continue
            yield from ((n, dict.fromkeys(names[:named], empty)) for n in range(number - waiting, number))
            waiting = 0
            while len(cells) > named and _blank(cells[-1]):
                cells.pop()
            if len(cells) > len(names):
                raise FrameIdError(
                    f"{place} {number}: {len(cells)} cells under a header of {len(names)}. {remedy}"
                )
            yield number, dict(zip(names, cells + [empty] * (named - len(cells)), strict=False))

    return Table(dict(zip(names[:named], header, strict=False)), by_name(), place, named == len(names))
