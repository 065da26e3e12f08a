"""Where sentences end."""

import re
from collections.abc import Iterator

from frameid.records import Span
from frameid.text.languages import ENGLISH, Language

_BREAK = re.compile(
    r"""[.!?…](?<![.!?…]{2})[.!?…]*+["'’”»)\]]*+\s++|(?:\r\n|\n|\r(?!\n))[^\S\r\n]*+[\r\n]\s*+"""
)
_LAST_WORD = re.compile(r"\b(\w+) ?\Z")
_NUMBERED = re.compile(r"\w|\d\d")  # an initial, or an ordinal


def _abbreviated(text: str, stop: int, language: Language) -> bool:
    last = _LAST_WORD.search(text, max(stop - 6, 0), stop)
    return bool(last and (last[1] in language.abbreviations or _NUMBERED.fullmatch(last[1])))


def sentence_spans(text: str, language: Language = ENGLISH) -> Iterator[Span]:
    """Stretches that cover the text."""
    start = 0
    for gap in _BREAK.finditer(text):
        stop, end = gap.span()
        if end == len(text):
            continue
        goes_on = text[end].islower() or text[end] in ",;:.)'"
        goes_on |= text[stop] == "." and _abbreviated(text, stop, language)
        if not goes_on or gap[0].count("\n") > 1:
            yield start, end
            start = end
    yield start, len(text)
