"""The kinds of rule that a language can have."""

from collections.abc import Mapping
from dataclasses import dataclass, field

type Rewrites = tuple[tuple[str, str], ...]
"""Patterns, each with what replaces it."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ABBREVIATIONS = words("""
    Mr Mrs Ms Dr Prof St Mt Gen Col Lt Sgt Capt Sen Rep Gov Rev Jr Sr Inc Corp Co Ltd No Nr vs bzw ca Sig
    Jan Feb Aug Sep Sept Oct Nov Dec
""")


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    names: tuple[str, ...] = ()
    function_words: frozenset[str] = frozenset()
    """In lower case: articles, pronouns, prepositions, conjunctions, auxiliaries, and what elision leaves."""
    fused: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Two words that are written as one: the letters of the first, and the second as it is usually spelt."""
    spellings: Rewrites = ()
    """They turn one spelling of a word into another."""
    phrase_openers: frozenset[str] = frozenset()
    """Articles and the commonest prepositions, which belong to the role that follows them."""
    pronouns: frozenset[str] = frozenset()
    """Only where a subject may go unsaid: the personal pronouns. An auxiliary does not stand for one."""
    abbreviations: frozenset[str] = ABBREVIATIONS
    """A full stop after one of these ends no sentence."""
    endings: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By part of speech and a lemma's ending, regular endings. A dictionary has one lemma for each form, and
    so lacks "porta" as a form of "portare"."""
    reflexive: Rewrites = ()
    """They turn a reflexive verb's lemma into the plain one, whose forms it has."""
    clitics: Rewrites = ()
    """They turn a verb with pronouns joined to it into the bare form. The first that fits is taken."""
    particles: frozenset[str] = frozenset()
    """Prefixes that part from their verb, and stand at the end of its clause."""
    after_particle: frozenset[str] = frozenset()
    """The words that may follow such a particle. Before any other it is a preposition."""
    verb_last: bool = False
    """Whether a verb is the last word of its phrase in a dictionary: "in Anspruch nehmen"."""
    compounds: bool = False
    """Whether nouns join into one word, which has the frames of the last."""
    capital_nouns: bool = False

    def is_content(self, key: str) -> bool:
        """Whether a word, in lower case, may evoke a frame that no lexicon gives it."""
        return key.isalpha() and len(key) > 1 and key not in self.function_words
