"""Spelling out every form of a lexicon's units, once, so that tagging needs no lemmatiser."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from simplemma.strategies.dictionaries import DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from frameid.inventory import Unit
from frameid.records import Record
from frameid.text.candidates import FormTable
from frameid.text.cues import learn_cues
from frameid.text.guesses import GuessTable
from frameid.text.inflection import inflecting_words, lemma_words, regular, spell_out
from frameid.text.languages import ENGLISH, Language, language
from frameid.text.words import phrase

_NOT_ENGLISH_FORM = {"n": ("ed", "ing", "er", "est"), "v": ("er", "est"), "a": ("ed", "ing", "s")}


def _dictionary(lang: str) -> Mapping[str, str]:
    return DefaultDictionaryFactory().get_dictionary(lang) if lang in SUPPORTED_LANGUAGES else {}


class Inflector:
    """The forms of the words of `lus`, from a dictionary of the language and from its regular endings."""

    def __init__(self, rules: Language, lus: Iterable[str]) -> None:
        split = [inflecting_words(lu, rules) for lu in lus]
        lemmas = {word for words, _ in split for word in words}
        self._rules, self._verbs = rules, {words[0] for words, pos in split if pos == "v" and len(words) == 1}
        self._forms: dict[tuple[str, bool], set[str]] = defaultdict(set)
        for form, lemma in _dictionary(rules.code).items():
            if (plain := lemma.lower().replace("_", "")) in lemmas and form.isalpha():  # Dutch has "op_geven"
                self._forms[plain, rules.capital_nouns and lemma[0].isupper()].add(form.lower())

    def __call__(self, word: str, pos: str) -> set[str]:
        forms = self._forms[word, self._rules.capital_nouns and pos == "n"]
        if self._rules is ENGLISH:
            unfitting = _NOT_ENGLISH_FORM.get(pos, ("",))
            forms = {form for form in forms if not form.endswith(unfitting)}
        elif pos != "v" and word in self._verbs and not self._rules.capital_nouns:
            forms = {form for form in forms if form.startswith(word) and len(form) < len(word) + 3}
        return forms | regular(word, pos, self._rules)


def _particle_verbs(rules: Language) -> set[str]:
    """The dictionary's verbs with a particle, and the bare ones: both are needed to find the two parts."""
    lemmas = (
        {lemma.replace("_", "") for lemma in _dictionary(rules.code).values()} if rules.particles else set()
    )
    bare = {lemma for lemma in lemmas if lemma.islower() and lemma.endswith("n") and len(lemma) > 2}
    pairs = ((particle + verb, verb) for particle in rules.particles for verb in bare)
    return {f"{verb}.v" for pair in pairs if pair[0] in bare for verb in pair}


def _attested(records: Iterable[Record]) -> dict[str, set[str]]:
    """The spellings of each unit in annotated text, less the slips: those seen once and unlike the lemma."""
    counts = Counter(
        (target.lu, target.words(record.text).lower())
        for record in records
        for target in record.targets or ()
        if target.lu
    )
    forms = defaultdict(set)
    for (lu, words), count in counts.items():
        if (form := phrase(words)) and (count > 1 or form[:2] == lu[:2].lower()):
            forms[lu].add(form)
    return forms


def _other_spellings(forms: Collection[str], lang: str) -> dict[str, str]:
    """The dictionary's words that differ from a listed form only as British spelling does from American."""
    words = _dictionary(lang)
    return {
        other: form
        for pattern, replacement in language(lang).spellings
        for form in forms
        if (other := re.sub(pattern, replacement, form)) not in forms and other in words
    }


def _by_unit(units: Iterable[Unit], frames: Sequence[str]) -> dict[str, list[tuple[int, float]]]:
    number = {frame: index for index, frame in enumerate(frames)}
    listed: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for unit in units:
        if unit.frame in number:
            listed[unit.lu].append((number[unit.frame], 1.0 if unit.score is None else round(unit.score, 3)))
    return dict(listed)


def build_forms(
    units: Iterable[Unit], frames: Sequence[str], lang: str, records: Sequence[Record]
) -> FormTable:
    """The targets of `records` add the forms that dictionary and rules lack."""
    listed, attested = _by_unit(units, frames), _attested(records)
    rules = language(lang)
    verbs = sorted(_particle_verbs(rules) - listed.keys())
    # A verb without frames needs forms only if it is bare, for its particle to be found.
    bare = [lu for lu in verbs if not lu.startswith(tuple(rules.particles))]
    inflect = Inflector(rules, [*listed, *bare])
    seen: dict[tuple[str, str], set[str]] = defaultdict(set)
    for lu in listed:
        words, pos = lemma_words(lu)
        if len(words) == 1:  # "gave" is seen for give.v, and serves "give up.v" too
            seen[words[0], pos] |= {form for form in attested[lu] if " " not in form}
    forms: dict[str, list[str]] = defaultdict(list)
    for lu in (*listed, *bare):
        for form in spell_out(
            lu, lambda word, pos: inflect(word, pos) | seen[word, pos], rules, attested[lu]
        ):
            forms[form].append(lu)
    listed |= {lu: [] for lu in verbs}
    offered = {form: [frame for lu in lus for frame, _ in listed[lu]] for form, lus in forms.items()}
    contested = {form for form, frames in offered.items() if len(set(frames)) < len(frames)}
    ordered = dict(sorted(forms.items()))
    cues, spellings = learn_cues(records, contested), _other_spellings(ordered, lang)
    return FormTable(listed, ordered, cues, spellings, lang=lang)


def build_guesses(
    units: Iterable[Unit],
    frames: Sequence[str],
    lang: str,
    words: Iterable[str],
    labelled: Sequence[Unit] = (),
) -> GuessTable:
    """From an induced lexicon. `words` are further lemma.pos, for which it found no frame.

    `labelled` units take the place of a word's induced ones. One whose frame is "" says that none fits.
    """
    known = {unit.lu for unit in labelled}
    induced: dict[str, list[tuple[int, float]]] = {lu: [] for lu in (*words, *known)}
    induced |= _by_unit([*(unit for unit in units if unit.lu not in known), *labelled], frames)
    single = {lu: scored for lu, scored in induced.items() if lu.rpartition(".")[0].isalpha()}
    inflect = Inflector(rules := language(lang), single)
    return GuessTable.of(single, {lu: spell_out(lu, inflect, rules) for lu in single}, known)
