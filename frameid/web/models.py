"""The tagger and the suggester, loaded when first needed."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import frameid
from frameid import inventory
from frameid.analysis.cache import version_of
from frameid.corpora.sources import Source

if TYPE_CHECKING:
    from frameid.annotation.annotator import Annotator
    from frameid.lexicon.suggestion.suggester import Suggester


class Models:
    """`edits` are `--lexicon` files. They need not exist yet, and the tagger follows their changes."""

    def __init__(self, folder: Path | None, edits: Sequence[Path]) -> None:
        self.lexicon = inventory.Lexicon.load((folder or inventory.BUNDLED) / inventory.FILE_NAME)
        self._folder, self._edits, self._lock = folder, edits, threading.Lock()
        self._annotators: dict[str, Annotator] = {}
        self._suggesters: dict[str, Suggester] = {}

    def _present(self) -> list[Path]:
        return [path for path in self._edits if path.exists()]

    def edits_version(self) -> str:
        return version_of(map(Source, self._present()))

    def annotator(self) -> Annotator:
        with self._lock:
            if (version := self.edits_version()) not in self._annotators:
                self._annotators = {version: frameid.load(self._folder, lexicon=self._present())}
            return self._annotators[version]

    def suggester(self, lang: str) -> Suggester:
        from frameid.lexicon.workspace import Workspace

        with self._lock:
            if lang not in self._suggesters:
                self._suggesters[lang] = Workspace(model=self._folder).suggester(lang)
            return self._suggesters[lang]
