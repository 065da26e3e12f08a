"""The forms of a lexical unit, as far as rules give them."""

import re
from collections.abc import Callable, Iterable

from frameid.inventory import split_lu, without_remarks
from frameid.text.candidates import GAP
from frameid.text.languages import ENGLISH, Language
from frameid.text.words import phrase

_VERBAL = ("v", "idio")


def lemma_words(lu: str) -> tuple[list[str], str]:
    """The words of a unit as they are looked up, and the part of speech by which they inflect."""
    lemma, pos = split_lu(lu)
    return phrase(without_remarks(lemma)).split(), "v" if pos in _VERBAL else pos


def regular_english(word: str, pos: str) -> set[str]:
    stem = word[:-1] + "i" if re.search("[^aeiou]y$", word) else word
    plural = stem + "es" if stem != word or re.search("(s|x|z|ch|sh)$", word) else word + "s"
    if pos != "v" or not word.isalpha():
        return {plural} if pos == "n" and word.isalpha() else set()
    forms = {plural, stem.removesuffix("e") + "ed", re.sub("(?<=.[^eoy])e$", "", word) + "ing"}
    if re.search("[^aeiou][aeiou][^aeiouwxy]$", word):
        doubled = {word + word[-1] + ending for ending in ("ed", "ing")}
        return forms | doubled if re.search("[aeiouy].+[aeiou]", word) else {plural} | doubled
    return forms


def regular(word: str, pos: str, rules: Language) -> set[str]:
    if rules is ENGLISH:
        return regular_english(word, pos)
    endings = rules.endings.get(pos, {})
    return {
        word.removesuffix(own) + ending
        for own in endings
        if word.endswith(own) and len(word) > len(own) + 1
        for ending in endings[own].split()
    }


def inflecting_words(lu: str, rules: Language) -> tuple[list[str], str]:
    """Like `lemma_words`, less a reflexive verb's pronoun."""
    words, pos = lemma_words(lu)
    lemma = " ".join(words)
    for pattern, replacement in rules.reflexive if pos == "v" else ():
        lemma = re.sub(pattern, replacement, lemma)
    return lemma.split(), pos


def spell_out(
    lu: str, inflect: Callable[[str, str], Iterable[str]], rules: Language, attested: Iterable[str] = ()
) -> set[str]:
    """Every form of a unit. Of a phrase with a verb, only that inflects; in English it may stand apart."""
    words, pos = inflecting_words(lu, rules)
    forms, last = set(attested), len(words) - 1
    for head in ({last * rules.verb_last} if pos == "v" else {0, last}) if words else ():
        for form in {words[head], *inflect(words[head], pos)}:
            forms.add(" ".join([*words[:head], form, *words[head + 1 :]]))
    if pos == "v" and last > 0 and rules is ENGLISH:
        forms |= {form.replace(" ", f" {GAP} ", 1) for form in forms if " " in form}
    return forms
