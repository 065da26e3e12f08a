"""Where a `Suggester` comes from: the packaged tables, a tagger, and perhaps a fetched wordnet."""

from __future__ import annotations  # so that `inspect.signature` needs nothing under TYPE_CHECKING

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from frameid.errors import needs_extra
from frameid.inventory import BUNDLED
from frameid.lexicon.lemmatiser import short_code
from frameid.lexicon.suggestion.readings import Dictionary
from frameid.lexicon.suggestion.suggester import Suggester
from frameid.lexicon.suggestion.tables import PACKAGED, Tables

if TYPE_CHECKING:
    from frameid.annotation.annotator import Annotator


class Workspace:
    """`model` is a model's folder, and `annotator` an open one; either brings its own frames and units.

    `tables` is a folder like the packaged one, as the pipeline writes it.
    """

    def __init__(
        self,
        *,
        model: str | os.PathLike[str] | None = None,
        annotator: Annotator | None = None,
        tables: Path = PACKAGED,
    ) -> None:
        self._model, self._given, self.tables = model, annotator, Tables(tables)

    @cached_property
    def annotator(self) -> Annotator:
        from frameid.annotation.annotator import Annotator

        return self._given or Annotator(Path(self._model or BUNDLED).expanduser())

    def suggester(self, lang: str = "en") -> Suggester:
        """`lang` is a code such as en, it or deu."""
        lang = short_code(lang)
        own = (self._model or self._given) and self.annotator.folder.path.resolve() != BUNDLED.resolve()
        lexicon = self.annotator.lexicon if own else None
        return Suggester(self.tables, self._dictionary(lang), lambda: self.annotator, lexicon)

    def _dictionary(self, lang: str) -> Dictionary:
        if lang in self.tables.languages:
            return Dictionary.stored(self.tables, lang)
        with needs_extra("pipeline"):
            from frameid.datasets.fetching.locate import locate_all
            from frameid.lexicon.suggestion.packing import foreign_tables
            from frameid.lexicon.translation.wordnets import read_word_senses, sense_table
            from frameid.wordnet.languages import SOURCES, wordnet_files

            files, synsets = wordnet_files(lang, locate_all(SOURCES).values()), self.tables.synsets
            index = {key: place for place, key in enumerate(synsets.keys.to_pylist())}
            return Dictionary(
                self.tables,
                lang,
                *foreign_tables(lang, sense_table(read_word_senses(files, index, synsets.counts))),
            )
