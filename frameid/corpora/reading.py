"""Records and rows from users' files, one at a time, whatever the format."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from frameid.corpora import prose
from frameid.corpora.batches import Unparsed, parsed
from frameid.corpora.columns import TEXT_COLUMN, Layout, match_columns, missing_column
from frameid.corpora.formats import delimited, jsonl
from frameid.corpora.headers import Row, Table
from frameid.corpora.recognition import DOCUMENTS, WORKBOOKS, InputFormat
from frameid.corpora.restoring.rows import checked, to_record
from frameid.corpora.restoring.tables import table_records
from frameid.corpora.sources import (
    LONGEST_TEXT,
    Opened,
    Quotes,
    ReadOptions,
    Source,
    Unit,
    find_sources,
    open_source,
    too_long,
)
from frameid.corpora.values import as_text
from frameid.errors import FrameIdError
from frameid.records import Record

_WORD_COLUMNS = ("lu", "word", "lemma", "text")
_TABLES = ("csv", "tsv", "parquet", *WORKBOOKS)
_OBJECTS = ("jsonl", "json")


class Records(Iterator[Record]):
    """The records of some sources. `layout` keeps their tables' columns, for a writer."""

    def __init__(self, sources: Iterable[Source], options: ReadOptions) -> None:
        self._sources, self._options = list(sources), options
        self.layout = Layout()
        self.live = any(source.live for source in self._sources)
        self.unparsed = self._read()
        """The same stream, in which those that are costly to parse may be left to a worker."""

    def __next__(self) -> Record:
        return parsed(next(self.unparsed))

    def _read(self) -> Iterator[Record | Unparsed]:
        for source in self._sources:
            with open_source(source, self._options) as opened:
                self.layout.fixed = (
                    len(self._sources) == 1 and self.live and opened.format in ("text", "csv", "tsv")
                )
                yield from _records(opened, self.layout)


def read_records(
    paths: Path | str | Iterable[Path | str],
    *,
    column: str | None = None,
    unit: Unit | None = None,
    format: InputFormat | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
    quotes: Quotes | None = None,
) -> Records:
    """The records of files and folders, in order. "-" is standard input. A `sheet`'s number counts from 1."""
    options = ReadOptions(column, unit, format, encoding, None if sheet is None else str(sheet), quotes)
    return Records(find_sources(map(Path, [paths] if isinstance(paths, Path | str) else paths)), options)


def read_sources(sources: Iterable[Source], options: ReadOptions) -> Records:
    return Records(sources, options)


def _records(opened: Opened, layout: Layout) -> Iterable[Record | Unparsed]:
    if opened.format == "text":
        return _labelled(prose.text_records(opened), opened)
    if opened.format in DOCUMENTS:
        if opened.options.column not in (None, "text"):
            raise FrameIdError(
                f"{opened.source} is a document ({opened.format}), and has no columns. Leave out --column "
                "to tag all its prose, or save its table as .xlsx or CSV."
            )
        return _labelled(prose.document_records(_document(opened), opened), opened)
    records: Iterable[Record | Unparsed]
    if opened.format in _TABLES:
        records = _table_records(opened, layout)
    elif opened.format in _OBJECTS:
        records = _object_records(opened)
    else:
        from frameid.corpora.formats import annotated

        return annotated.read_records(opened)
    if opened.options.unit != "sentence":
        return records
    return prose.by_sentence(map(parsed, records), "row", opened.options.lang)


def _labelled(records: Iterable[Record], opened: Opened) -> Iterator[Record]:
    label = opened.source.label and os.fsencode(opened.source.label).decode(errors="replace")
    for record in records:
        if len(record.text) > LONGEST_TEXT:
            raise too_long(str(opened.source))
        if label:
            record.extra = {"file": label, **record.extra}
        yield record


def _document(opened: Opened) -> Iterator[Record]:
    from frameid.corpora.formats import pdf, webpage, word

    if opened.format in ("pdf", "docx") and not opened.stream.peek(4).startswith((b"%PDF", b"PK")):
        raise FrameIdError(f"{opened.source} is not a {opened.format} file; give it the right ending.")
    readers = {"html": webpage.read_html, "markdown": webpage.read_markdown, "docx": word.read_docx}
    return readers.get(opened.format, pdf.read_pdf)(opened)


def _table(opened: Opened, wanted: Sequence[str]) -> tuple[Table, dict[str, Any], list[str]]:
    """With the Arrow types of a Parquet file's columns, and the names of a workbook's sheets."""
    if opened.format == "parquet":
        from frameid.corpora.formats import parquet

        return *parquet.read_table(opened), []
    if opened.format in WORKBOOKS:
        from frameid.corpora.formats import workbook

        table, sheets = workbook.read_table(opened, wanted)
        return table, {}, sheets
    return delimited.read_table(opened, wanted), {}, []


def _table_records(opened: Opened, layout: Layout) -> Iterator[Record]:
    column = opened.options.column
    table, types, _ = _table(opened, [column] if column else ["text", TEXT_COLUMN])
    text = match_columns(types, [column or "text"]).get(column or "text")
    theirs = {name: kind for name, kind in types.items() if name not in (text, "text", "targets")}
    layout.types = layout.types | theirs
    return table_records(table, column, layout, escapes=opened.format != "parquet")


def _object_record(row: Row | str, column: str, place: str) -> Record:
    """Where an object has a `text` beside the chosen column, its targets are that text's."""
    try:
        row = jsonl.parse_line(row) if isinstance(row, str) else row
    except FrameIdError as error:
        raise FrameIdError(f"{place}: {error}.") from None
    if column not in row:
        if not (found := match_columns(row, [column])):
            raise missing_column(place, row, [column])
        column = found[column]
    targets = "targets" if column == "text" or "text" not in row else None
    return checked(place, to_record, row, column, targets)


def _object_records(opened: Opened) -> Iterator[Record | Unparsed]:
    column, source = opened.options.column or "text", str(opened.source)
    if opened.format == "json":
        for number, row in jsonl.read_array(opened, column):
            yield _object_record(row, column, f"{source}, record {number}")
        return
    for number, line in jsonl.read_lines(opened):
        parse = partial(_object_record, line, column, f"{source}, line {number}")
        yield Unparsed(parse, len(line)) if '"spans"' in line else parse()


def _rows(opened: Opened, columns: Sequence[str]) -> Iterator[tuple[str, Row]]:
    if opened.format in _TABLES:
        table = _table(opened, columns)[0]
        yield from ((f"{table.place} {number}", row) for number, row in table.rows)
    elif opened.format == "json":
        rows = jsonl.read_array(opened, columns[0] if columns else "text")
        yield from ((f"{opened.source}, record {number}", row) for number, row in rows)
    elif opened.format == "jsonl":
        for number, line in jsonl.read_lines(opened):
            try:
                yield f"{opened.source}, line {number}", jsonl.parse_line(line)
            except FrameIdError as error:
                raise FrameIdError(f"{opened.source}, line {number}: {error}.") from None
    else:
        raise FrameIdError(
            f"{opened.source} is {opened.format}; give a table (CSV, a workbook, JSON or Parquet)."
        )


def _named_rows(opened: Opened, columns: Sequence[str]) -> Iterator[tuple[str, Row]]:
    for place, row in _rows(opened, columns):
        if not all(name in row for name in columns):
            if not (found := match_columns(row, columns)):
                raise missing_column(place, row, columns)
            spelling = {column: name for name, column in found.items()}
            row = {spelling.get(name, name): value for name, value in row.items()}
        yield place, row


def read_rows(
    path: Path, columns: Sequence[str], *, encoding: str | None = None, sheet: str | None = None
) -> Iterator[tuple[str, Row]]:
    """Each row of a table in any format, with its place for messages ("a.csv, line 3").

    The table must have at least one of `columns`. They match in any letter case, and keep the given spelling.
    """
    for source in find_sources([path]):
        with open_source(source, ReadOptions(columns[0], encoding=encoding, sheet=sheet)) as opened:
            yield from _named_rows(opened, columns)


def read_words(
    path: Path, *, column: str | None = None, encoding: str | None = None, sheet: str | None = None
) -> Iterator[str]:
    """The entries of a list, stripped and without blank ones: its lines, or one column of a table."""
    columns = [column] if column else _WORD_COLUMNS
    for source in find_sources([path]):
        with open_source(source, ReadOptions(column, encoding=encoding, sheet=sheet)) as opened:
            if opened.format == "text":
                words: Iterable[Any] = opened.lines()
            elif opened.format in DOCUMENTS:
                words = (record.text for record in _document(opened))
            else:
                rows = _named_rows(opened, columns)
                words = (next(row[name] for name in columns if name in row) for _, row in rows)
            yield from filter(None, ((as_text(word) or "").strip() for word in words))


class Preview(NamedTuple):
    """`columns` is empty where the format has none to choose from, as in prose and XML."""

    format: InputFormat
    columns: list[str]
    rows: list[Row]
    sheets: list[str]


def preview(source: Source, options: ReadOptions, rows: int = 5) -> Preview:
    """The start of a file, for choosing its column."""
    with open_source(source, options) as opened:
        if opened.format in _TABLES:
            table, _, sheets = _table(opened, [options.column] if options.column else [])
            return Preview(
                opened.format, list(table.titles), [row for _, row in islice(table.rows, rows)], sheets
            )
        head = [row for _, row in islice(_rows(opened, []), rows)] if opened.format in _OBJECTS else []
        return Preview(opened.format, list(dict.fromkeys(name for row in head for name in row)), head, [])
