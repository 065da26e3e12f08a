"""The words of one language as the tagger knows them: the model's lexicon, with the user's edits."""

import difflib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from frameid.errors import FrameIdError
from frameid.inventory import Edits, Unit, split_lu
from frameid.model.folder import ModelFolder
from frameid.text.candidates import FormTable
from frameid.text.guesses import GuessTable
from frameid.text.inflection import lemma_words, regular, spell_out
from frameid.text.languages import Language
from frameid.text.windows import Splitter


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """A `curated` lexicon binds a word to its frames. A generated one only favours them."""

    folder: ModelFolder
    language: Language
    edits: Edits

    @property
    def curated(self) -> bool:
        return self.language.code == self.folder.languages[0]

    @cached_property
    def guesses(self) -> GuessTable | None:
        return self.folder.guesses(self.language.code)

    @cached_property
    def splitter(self) -> Splitter:
        return Splitter(self.folder.tokenizer, self.language, self.forms.spellings)

    @cached_property
    def _stored(self) -> FormTable:
        return self.folder.forms(self.language.code)

    @cached_property
    def forms(self) -> FormTable:
        if not self.edits.added:
            return self._stored
        return with_units(self._stored, self.edits.added, self.folder.frames, self.language, self.guesses)

    @cached_property
    def untaught(self) -> frozenset[tuple[str, int]]:
        """The pairs of unit and frame that were added with no training."""
        known = self._stored.own
        return frozenset(
            (lu, f) for lu, own in self.forms.own.items() for f in own if f not in known.get(lu, ())
        )

    @cached_property
    def _ruled_out(self) -> set[tuple[str, str, str]]:
        return {(*_word(unit.lu), unit.frame) for unit in self.edits.ruled_out}

    def allows(self, lus: Sequence[str], frame: int) -> bool:
        """Whether a word that is one of the units `lus` may have the frame."""
        name, banned = self.folder.frames[frame], self._ruled_out
        return not (banned and any({(w, pos, name), (w, "", name)} & banned for w, pos in map(_word, lus)))


def _word(lu: str) -> tuple[str, str]:
    return " ".join(lemma_words(lu)[0]), split_lu(lu)[1]


def check_frames(edits: Edits, frames: Sequence[str]) -> None:
    known = set(frames)
    for unit in (*edits.added, *edits.ruled_out):
        if unit.frame not in known:
            near = difflib.get_close_matches(unit.frame.capitalize(), frames, 1, 0.8)
            remedy = (
                f"Did you mean {near[0]}?"
                if near
                else "Teach it new frames with `frameid train --base bundled`."
            )
            raise FrameIdError(
                f"The lexicon lists {unit.lu!r} under {unit.frame!r}, a frame that the model lacks. {remedy}"
            )


def with_units(
    table: FormTable, added: Sequence[Unit], frames: Sequence[str], lang: Language, guesses: GuessTable | None
) -> FormTable:
    """The table with further units. Their forms are those that it or `guesses` know, and the regular ones."""
    number = {name: index for index, name in enumerate(frames)}
    spelt = {lu.lower(): lu for lu in table.units}
    units, own, forms = dict(table.units), dict(table.own), dict(table.forms)
    for unit in added:
        lu, frame = spelt.setdefault(unit.lu.lower(), unit.lu), number[unit.frame]
        if all(frame != listed for listed, _ in units.get(lu, ())):
            units[lu], own[lu] = [*units.get(lu, ()), (frame, 1.0)], [*own.get(lu, ()), frame]
    new = [lu for lu in own if not table.units.get(lu)]
    heads = {
        f"{word}.{each}" for words, pos in map(lemma_words, new) for word in words for each in _open(pos)
    }
    known = guesses.forms_of(heads) if guesses else defaultdict(set)
    for form, lus in table.forms.items():
        for lu in heads.intersection(map(str.lower, lus)):
            known[lu].add(form)

    def inflect(word: str, pos: str) -> set[str]:
        return {form for each in _open(pos) for form in regular(word, each, lang) | known[f"{word}.{each}"]}

    for lu in new:
        for form in {table.spellings.get(form, form) for form in spell_out(lu, inflect, lang)}:
            forms[form] = list(dict.fromkeys([*forms.get(form, ()), lu]))
    return replace(table, units=units, forms=forms, own=own)


def _open(pos: str) -> tuple[str, ...]:
    """A word that is given without its part of speech may be a noun or a verb."""
    return (pos,) if pos else ("n", "v")
