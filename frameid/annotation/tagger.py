"""One model at work: from passages to their targets, frames and roles."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from pathlib import Path
from threading import Lock

from frameid.annotation import roles
from frameid.annotation.decisions import Decider, Decision
from frameid.annotation.options import Options
from frameid.annotation.passages import Passage
from frameid.annotation.vocabulary import Vocabulary, check_frames
from frameid.inventory import BUNDLED, Edits
from frameid.model.folder import ROLES, ModelFolder
from frameid.model.reader import Reader
from frameid.model.roles import RoleLabeller, RoleQuery
from frameid.text.languages import language


class Tagger:
    def __init__(self, path: Path, device: str, edits: Edits) -> None:
        self.folder, self._device, self._opening = ModelFolder.open(path), device, Lock()
        self.bundled = path.resolve() == BUNDLED.resolve()
        check_frames(edits, self.folder.frames)
        self.vocabularies = {
            code: Vocabulary(self.folder, language(code), edits) for code in self.folder.languages
        }
        if not self.bundled or device != "cpu":  # a user's folder may go, and a device may be missing
            _ = self.reader

    @cached_property
    def reader(self) -> Reader:
        """The bundled model's waits for an English text, which may never come."""
        return Reader(self.folder, self._device)

    @cached_property
    def labeller(self) -> RoleLabeller | None:
        """None for a model that has not learnt roles."""
        table = self.folder.role_table()
        return RoleLabeller(self.folder.path / ROLES, table, self._device) if table else None

    def remembering(self) -> Tagger:
        twin = copy(self)
        twin.reader, twin.labeller = self.reader.remembering(), self.labeller
        return twin

    def read(self, passages: Sequence[Passage]) -> None:
        with self._opening:
            reader = self.reader
        reader([passage.reading for passage in passages if passage.reading])

    def tag(self, passages: Sequence[Passage], options: Options) -> list[list[Decision]]:
        self.read(passages)
        decided = [self._decide(passage, options) for passage in passages]
        with self._opening:
            labeller = self.labeller if options.roles else None
        if labeller:
            self._label(labeller, passages, decided)
        return decided

    def _decide(self, passage: Passage, options: Options) -> list[Decision]:
        record, vocabulary, reading, _ = passage
        if reading is None:
            return []
        decider = Decider(self.reader.head, self.folder.calibration, vocabulary, options)
        if record.targets is None:
            return decider.find(reading)
        given = [record.targets[number] for number, _ in reading.window.given]
        decisions, numbers = decider.name(reading, given), self.folder.numbers
        for target, decision in zip(given, decisions, strict=True):
            if options.keep_frames and target.frame:
                decision.ranking = [(numbers[target.frame], 1.0)] if target.frame in numbers else []
        return decisions

    def _label(
        self, labeller: RoleLabeller, passages: Sequence[Passage], decided: list[list[Decision]]
    ) -> None:
        windows = [
            (passage.reading, framed)
            for passage, decisions in zip(passages, decided, strict=True)
            if passage.reading and (framed := [decision for decision in decisions if decision.ranking])
        ]
        queries = [
            RoleQuery(reading.states, reading.window.cases, [(d.words, d.ranking[0][0]) for d in framed])
            for reading, framed in windows
        ]
        for (reading, framed), proposed in zip(windows, labeller(queries), strict=True):
            for decision, proposals in zip(framed, proposed, strict=True):
                chosen, names = roles.select(proposals, self.folder.calibration), labeller.table.names
                decision.elements = roles.elements(
                    chosen, reading.window.spans, names[decision.ranking[0][0]]
                )
