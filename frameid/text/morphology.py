"""From a word in its sentence to its lexical units, where no table of forms can list them all."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from frameid.text.languages import Language
from frameid.text.windows import Case, Window

type Forms = Mapping[str, Sequence[str]]

_SHORTEST_HEAD, _SHORTEST_MODIFIER = 4, 3
_LONGEST_CLAUSE = 30
_ENDS_A_CLAUSE = frozenset(";:!?")


def _as(pos: str, lus: Sequence[str]) -> list[str]:
    return [lu for lu in lus if lu.endswith(pos)]


def _without_clitics(key: str, forms: Forms, rules: Language) -> list[str]:
    bare = (re.sub(pattern, replacement, key) for pattern, replacement in rules.clitics)
    return next((verbs for form in bare if form != key and (verbs := _as(".v", forms.get(form, ())))), [])


def _head_of_compound(key: str, forms: Forms) -> list[str]:
    """The longest noun that ends the word."""
    ends = (key[start:] for start in range(_SHORTEST_MODIFIER, len(key) - _SHORTEST_HEAD + 1))
    return next((nouns for end in ends if (nouns := _as(".n", forms.get(end, ())))), [])


def units_of(window: Window, word: int, forms: Forms, rules: Language) -> Sequence[str]:
    key, lower = window.keys[word], window.cases[word] == Case.LOWER
    if not (lus := forms.get(key)):
        compound = rules.compounds and (lower != rules.capital_nouns or not word)
        return _head_of_compound(key, forms) if compound else _without_clitics(key, forms, rules)
    if rules.capital_nouns and (lower or (word and window.keys[word - 1] not in ":\"'«»")):
        return [lu for lu in lus if lu.endswith(".n") != lower] or lus
    return lus


def separated(
    window: Window, forms: Forms, units: Collection[str], rules: Language
) -> Iterator[tuple[int, int, list[str]]]:
    """Each verb whose particle stands apart: its place, the particle's, and the units of the two together.

    The verb is the nearest one that takes the particle. A pair of commas may lie between them.
    """
    keys = window.keys
    for last, particle in enumerate(keys):
        following = "".join(keys[last + 1 : last + 2])
        if particle not in rules.particles or (following.isalnum() and following not in rules.after_particle):
            continue
        if rules.capital_nouns and window.cases[last] == Case.TITLE:
            continue
        commas = 0
        for first in reversed(range(max(last - _LONGEST_CLAUSE, 0), last)):
            commas += keys[first] == ","
            if keys[first] in _ENDS_A_CLAUSE:
                break
            verbs = () if commas % 2 else _as(".v", units_of(window, first, forms, rules))
            if whole := [lu for verb in verbs if (lu := particle + verb) in units]:
                yield first, last, whole
                break
