"""Finding the words that could be targets: every inflected, multiword or separated lexical unit."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from frameid.text.cues import Cues, likeliest
from frameid.text.languages import Language, language
from frameid.text.morphology import separated, units_of
from frameid.text.windows import Case, Window, Words
from frameid.text.word_classes import is_headline

GAP = "…"
"""In a form, stands for the words between a verb and its particle: "gave … up"."""
_LONGEST_GAP = 5
_ENDS_A_GAP = frozenset(",;:!?()")  # a full stop inside a sentence belongs to an abbreviation
_LAYOUTS, _CASES = 5, 3
SHAPES = _LAYOUTS * _CASES


class Entry(NamedTuple):
    """The frames that the lexicon lists for a form, each with its units and the best one's weight.

    `own` are those that the user listed, and the model's first training never saw with this word.
    """

    frames: tuple[int, ...] = ()
    lus: tuple[tuple[str, ...], ...] = ()
    weights: tuple[float, ...] = ()
    own: frozenset[int] = frozenset()

    def units(self, frame: int) -> tuple[str, ...]:
        return self.lus[self.frames.index(frame)] if frame in self.frames else ()


class Candidate(NamedTuple):
    """A possible target. `shape` tells the model what it cannot see: gaps and capitals."""

    words: Words
    entry: Entry
    shape: int = 0


@dataclass(frozen=True, eq=False)
class FormTable:
    """`units` maps a lemma.pos to (frame number, weight) pairs, and `forms` a spelling to its units.

    `spellings` leads from "analyzed" to the "analysed" of `forms`. `own` has the user's frames of each unit.
    `lang` names the language whose morphology leads to further forms. With `open_class`, every content word
    is a candidate, listed or not.
    """

    units: dict[str, list[tuple[int, float]]]
    forms: dict[str, list[str]]
    cues: Cues = field(default_factory=dict)
    spellings: dict[str, str] = field(default_factory=dict)
    own: dict[str, list[int]] = field(default_factory=dict)
    lang: str = ""
    open_class: bool = False

    @cached_property
    def _rules(self) -> Language | None:
        rules = language(self.lang)
        return rules if rules.particles or rules.clitics or rules.compounds or self.open_class else None

    @cached_property
    def _entries(self) -> dict[tuple[str, ...], Entry]:
        return {}

    @cached_property
    def _by_case(self) -> dict[str, str]:
        return {lu.lower(): lu for lu in self.units}

    @cached_property
    def _longer(self) -> dict[str, dict[str, list[tuple[str, ...]]]]:
        """The rest of each form of several words, by its first word and its second."""
        longer: dict[str, dict[str, list[tuple[str, ...]]]] = defaultdict(dict)
        for form in self.forms:
            if " " in form:
                first, *rest = form.split(" ")
                longer[first].setdefault(rest[0], []).append(tuple(rest))
        return dict(longer)

    def _entry(self, *lus: str) -> Entry:
        if (known := self._entries.get(lus)) is None:
            by_frame: dict[int, list[tuple[str, float]]] = {}
            for lu in lus:
                for frame, weight in self.units[lu]:
                    by_frame.setdefault(frame, []).append((lu, weight))
            ranked = [sorted(units, key=lambda unit: -unit[1]) for units in by_frame.values()]
            known = self._entries[lus] = Entry(
                tuple(by_frame),
                tuple(tuple(lu for lu, _ in units) for units in ranked),
                tuple(units[0][1] for units in ranked),
                frozenset(frame for lu in lus for frame in self.own.get(lu, ())),
            )
        return known

    def of_unit(self, lu: str | None) -> Entry:
        """What the lexicon lists for a lemma.pos; nothing, if it lacks it."""
        known = lu if not lu or lu in self.units else self._by_case.get(lu.lower())
        return self._entry(known) if known else Entry()

    def of_words(self, window: Window, words: Words) -> Entry:
        """What the lexicon lists for these words, under any part of speech."""
        if rules := self._rules:
            for verb, particle, lus in separated(window, self.forms, self.units, rules):
                if words in ((verb,), (verb, particle)):
                    return self._entry(*lus)
            if len(words) == 1:
                return self._entry(*units_of(window, words[0], self.forms, rules))
        return self._entry(*self.forms.get(" ".join(window.keys[word] for word in words), ()))

    def by_neighbours(self, lus: Sequence[str], window: Window, words: Words) -> str:
        """Of several units, the one that the words on either side speak for."""
        keys, first, last = window.keys, words[0], words[-1]
        before, after = "".join(keys[first - 1 : first]), "".join(keys[last + 1 : last + 2])
        return likeliest(lus, self.cues, before, " ".join(keys[word] for word in words), after)

    def _longer_matches(self, keys: tuple[str, ...], first: int) -> list[tuple[Words, str]]:
        rests, matches = self._longer[keys[first]], []
        for rest in rests.get(keys[first + 1], ()):
            if keys[first + 1 : first + 1 + len(rest)] == rest and GAP not in rest:
                matches.append((tuple(range(first, first + 1 + len(rest))), " ".join((keys[first], *rest))))
        if separable := rests.get(GAP):
            for start in range(first + 2, min(first + 2 + _LONGEST_GAP, len(keys))):
                if keys[start - 1] in _ENDS_A_GAP:
                    break
                for rest in separable:
                    if keys[start] == rest[1] and keys[start : start + len(rest) - 1] == rest[1:]:
                        words = first, *range(start, start + len(rest) - 1)
                        matches.append((words, " ".join((keys[first], *rest))))
        return matches

    def _by_rules(self, window: Window, rules: Language) -> dict[int, tuple[Words, Sequence[str]]]:
        """For each word that may be a target: it, with its particle if it has one, and its units."""
        found: dict[int, tuple[Words, Sequence[str]]] = {}
        for word, key in enumerate(window.keys):
            if key == "s" and word and window.keys[word - 1] == "'":  # an ending: "regio's", "geht's"
                continue
            lus = units_of(window, word, self.forms, rules)
            if (self.open_class and rules.is_content(key)) or self._entry(*lus).frames:
                found[word] = (word,), lus
        for verb, particle, lus in separated(window, self.forms, self.units, rules):
            if self.open_class or self._entry(*lus).frames:
                found[verb] = (verb, particle), lus
                found.pop(particle, None)
        return found

    def candidates(self, window: Window) -> list[Candidate]:
        keys, forms, longer, found = window.keys, self.forms, self._longer, []
        headline, rules = is_headline(window.cases), self._rules
        single = (
            self._by_rules(window, rules)
            if rules
            else {word: ((word,), forms[key]) for word, key in enumerate(keys) if key in forms}
        )
        for first in window.own:
            key = keys[first]
            if first not in single and key not in longer:
                continue
            capital = window.cases[first] in (Case.TITLE, Case.UPPER) and not (headline and first)
            case = 0 if not capital else 2 if first and keys[first - 1].isalnum() else 1
            if first in single:
                words, lus = single[first]
                case *= not (rules and rules.capital_nouns and lus)  # a noun has its capital anyway
                found.append(Candidate(words, self._entry(*lus), case))
            if key in longer and first + 1 < len(keys):
                for words, form in self._longer_matches(keys, first):
                    layout = 1 + min(_gap(window.cases[first + 1 : words[1]]), _LAYOUTS - 2)
                    found.append(Candidate(words, self._entry(*forms[form]), layout * _CASES + case))
        return found


def _gap(cases: Sequence[Case]) -> int:
    """The number of these words, where a name such as "Dr. Kim" is one."""
    return sum(Case.LOWER in pair for pair in pairwise([Case.LOWER, *cases]))
