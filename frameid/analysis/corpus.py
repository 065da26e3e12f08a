"""A tagged corpus, and the questions that it answers."""

from __future__ import annotations  # so that `inspect.signature` needs nothing under TYPE_CHECKING

import io
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pyarrow as pa
import pyarrow.parquet as pq

from frameid.analysis import concordance, counts, gaps
from frameid.analysis.cache import index_of, temporary_index
from frameid.analysis.counts import Order, Summary
from frameid.analysis.index import Index
from frameid.analysis.selection import Scope, Selection
from frameid.corpora.rows import write_rows
from frameid.corpora.sources import ReadOptions, find_sources
from frameid.inventory import Lexicon
from frameid.records import Record

if TYPE_CHECKING:
    from frameid.lexicon.suggestion.suggester import Suggester

type AnyPath = str | os.PathLike[str]


@dataclass(frozen=True)
class TaggedCorpus:
    """Answers are Arrow tables. `by` names a column, or its dates' period, as in "date:year".

    `top` limits the rows of each group. `lexicon` supplies inheritance and core roles.
    """

    index: Index
    lexicon: Lexicon = field(repr=False)
    lang: str = "en"
    selection: Selection = field(default_factory=Selection)

    @classmethod
    def open(
        cls,
        paths: AnyPath | Iterable[AnyPath],
        *,
        lexicon: Lexicon | None = None,
        lang: str = "en",
        options: ReadOptions | None = None,
    ) -> Self:
        """Tagged files or folders, in any format. `lang` serves the records that name none."""
        sources = find_sources(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths))
        return cls(index_of(sources, options or ReadOptions(), lang), lexicon or Lexicon.load(), lang)

    @classmethod
    def of(cls, records: Iterable[Record], *, lexicon: Lexicon | None = None, lang: str = "en") -> Self:
        return cls(temporary_index(records, lang), lexicon or Lexicon.load(), lang)

    def select(self, **choices: Any) -> Self:
        """The same corpus, with these fields of its `Selection` set."""
        return replace(self, selection=replace(self.selection, **choices))

    def _scope(self, by: str | None = None) -> Scope:
        return Scope(self.index, self.lexicon, self.selection, by)

    def summary(self) -> Summary:
        return counts.summary(self._scope())

    def totals(self, by: str | None = None) -> pa.Table:
        """The chosen targets, whatever their frame. Groups that have none are there too."""
        return counts.totals(self._scope(by))

    def frames(self, by: str | None = None, *, order: Order = "count", top: int | None = None) -> pa.Table:
        return counts.frames(self._scope(by), order, top)

    def words(self, by: str | None = None, *, order: Order = "count", top: int | None = None) -> pa.Table:
        return counts.words(self._scope(by), order, top)

    def roles(self, by: str | None = None, *, top: int | None = None) -> pa.Table:
        """How often each role is filled, and how often left unsaid."""
        return counts.roles(self._scope(by), top)

    def fillers(self, by: str | None = None, *, order: Order = "count", top: int | None = None) -> pa.Table:
        """Of the selection's role."""
        return counts.fillers(self._scope(by), order, top)

    def matches(self, limit: int | None = None, offset: int = 0) -> Iterator[concordance.Match]:
        """The chosen targets in their sentences, lazily."""
        return concordance.matches(self._scope(), limit, offset)

    def find(self, limit: int | None = None, offset: int = 0) -> pa.Table:
        """`matches` as a table."""
        return _table((match.to_row() for match in self.matches(limit, offset)), concordance.COLUMNS)

    def gap_words(
        self, suggester: Suggester, *, top: int = 50, min_count: int = 1, unlisted_only: bool = False
    ) -> list[gaps.Gap]:
        """The commonest words with no frame or only a guess; or only those that the lexicon lacks."""
        return gaps.find_gaps(self._scope(), suggester, self.lang, top, min_count, unlisted_only)

    def gaps(self, suggester: Suggester | None = None, *, frames: int = 3, **options: Any) -> pa.Table:
        """A row for each of the best `frames` of each of the `gap_words`, whose options it takes."""
        from frameid.lexicon.workspace import Workspace

        suggester = suggester or Workspace().suggester(self.lang)
        found = self.gap_words(suggester, **options)
        return _table(gaps.sheet(found, gaps.suggest_for(found, suggester, frames)), gaps.COLUMNS)


def _table(rows: Iterable[dict[str, Any]], columns: Iterable[str]) -> pa.Table:
    """By way of Parquet, whose writer finds one type for each of the user's columns."""
    file = io.BytesIO()
    write_rows(rows, file, "parquet", columns=tuple(columns))
    return pq.read_table(pa.BufferReader(file.getvalue()))
