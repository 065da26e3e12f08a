"""Code-switching: FrameNet's exemplars with their words swapped for those of another language.

Parallel text is of one genre. This shows the rest of the generated lexicon, in English word order.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from tokenizers import Tokenizer

from frameid.records import Record
from frameid.text.candidates import FormTable
from frameid.text.languages import Language
from frameid.training.transfer.pairs import Pair
from frameid.training.transfer.taught import Taught

_EXEMPLARS = 3  # of each unit
_BESIDE = 3, 7  # the fewest and the most words on either side of the target
_SWAPPED = 0.9
_WORD = re.compile(r"\w+")


class Translation(NamedTuple):
    """An entry of a generated lexicon. `source` is the English unit that it was drawn from."""

    lu: str
    frame: str
    score: float
    source: str


class Snippet(NamedTuple):
    text: str
    start: int  # of its target


def snippets(
    exemplars: Sequence[Record], wanted: Iterable[Translation], chance: random.Random
) -> dict[tuple[str, str], list[Snippet]]:
    """A few exemplars of each source unit and its frame, cut to the target's neighbourhood."""
    found: dict[tuple[str, str], list[Snippet]] = {(each.source, each.frame): [] for each in wanted}
    for record in chance.sample(exemplars, len(exemplars)):
        for target in record.targets or ():
            own = found.get((target.lu or "", target.frame or ""))
            if own is not None and len(own) < _EXEMPLARS and target.words(record.text).isalpha():
                start = target.spans[0][0]
                before = " ".join([*record.text[:start].split()[-chance.randint(*_BESIDE) :], ""])
                after = " ".join(record.text[start:].split()[: 1 + chance.randint(*_BESIDE)])
                own.append(Snippet(before + after, len(before)))
    return {unit: own for unit, own in found.items() if own}


def _glosses(pairs: Iterable[Pair]) -> dict[str, Counter[str]]:
    """How each English form is translated, less the chance links."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for pair in pairs:
        for ours, theirs in pair.links:
            if (
                ours
                and (word := _WORD.match(pair.text, ours))
                and (english := _WORD.match(pair.english, theirs))
            ):
                counts[english[0].lower()][word[0]] += 1
    usual = {
        english: Counter({word: n for word, n in own.items() if n >= max(2, own.total() / 10)})
        for english, own in counts.items()
    }
    return {english: own for english, own in usual.items() if own}


class Switcher:
    def __init__(
        self,
        rules: Language,
        translations: Sequence[Translation],
        forms: FormTable,
        pairs: Iterable[Pair],
        tokenizer: Tokenizer,
    ) -> None:
        self._rules, self._glosses = rules, _glosses(pairs)
        self._forms: dict[str, dict[str, float]] = defaultdict(dict)
        spellings = [
            (lu, form.capitalize() if rules.capital_nouns and lu.endswith(".n") else form)
            for form, lus in forms.forms.items()
            for lu in lus
            if form.isalpha() and form not in rules.function_words
        ]
        spelt = tokenizer.encode_batch_fast([f" {form}" for _, form in spellings], add_special_tokens=False)
        for (lu, form), pieces in zip(spellings, spelt, strict=True):
            self._forms[lu][form] = len(pieces) ** -3.0  # a form of few pieces is a common one
        self._weights = {
            each: each.score * max(self._forms[each.lu].values()) ** 0.5
            for each in translations
            if each.lu in self._forms
        }
        self._by_source: dict[tuple[str | None, str], dict[Translation, float]] = defaultdict(dict)
        for each, weight in self._weights.items():
            self._by_source[each.source, each.frame][each] = weight

    def _form(self, lu: str, chance: random.Random) -> str:
        return chance.choices(list(self._forms[lu]), list(self._forms[lu].values()))[0]

    def __call__(
        self,
        shown: Mapping[tuple[str, str], Sequence[Snippet]],
        taught: Taught,
        frames: Sequence[str],
        count: int,
        chance: random.Random,
    ) -> Iterator[tuple[Pair, set[int]]]:
        """Each with the starts of the words that are mere glosses, and so may have another sense."""
        usable = [each for each in self._weights if (each.source, each.frame) in shown]
        if not usable:
            return
        for main in chance.choices(usable, [self._weights[each] for each in usable], k=count):
            text, target = chance.choice(shown[main.source, main.frame])
            words, starts, glossed = [], [], []
            for start, word in taught.words[text].items():
                english, frame = text[start : word.end], frames[word.ranking[0][0]] if word.ranking else ""
                others = self._by_source.get((word.lu, frame)) if word.chance > 0.5 else None
                glosses, swapped = self._glosses.get(english.lower()), chance.random() < _SWAPPED
                if start == target:
                    words.append(self._form(main.lu, chance))
                elif swapped and others and not (glosses and chance.random() < 0.3):
                    words.append(
                        self._form(chance.choices(list(others), list(others.values()))[0].lu, chance)
                    )
                elif swapped and glosses:
                    glossed.append(len(words))
                    words.append(chance.choices(list(glosses), list(glosses.values()))[0])
                else:
                    words.append(english)
                starts.append(start)
            places = list(accumulate((len(word) + 1 for word in words), initial=0))
            pair = Pair(self._rules.code, " ".join(words), text, list(zip(places, starts, strict=False)))
            yield pair, {places[index] for index in glossed}
