"""What is particular to each language: a module for each, and `rules` for what a rule means."""

import re

from frameid.text.languages.dutch import DUTCH
from frameid.text.languages.english import ENGLISH
from frameid.text.languages.french import FRENCH
from frameid.text.languages.german import GERMAN
from frameid.text.languages.italian import ITALIAN
from frameid.text.languages.rules import Language
from frameid.text.languages.spanish import SPANISH

__all__ = ["ENGLISH", "LANGUAGES", "Language", "language"]

LANGUAGES = (ENGLISH, GERMAN, ITALIAN, SPANISH, FRENCH, DUTCH)
_BY_NAME = {name: known for known in LANGUAGES for name in (known.code, *known.names)}


def language(name: object) -> Language:
    """German for "DE", "de-AT" or "German". A language that has no rules here is only its code."""
    code = re.split("[-_]", str(name).strip().lower())[0]
    return _BY_NAME.get(code) or Language(code)
