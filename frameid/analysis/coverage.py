"""The content words of a text, and which of them the lexicon accounts for."""

from typing import NamedTuple

from frameid.records import Record, Target
from frameid.text.languages import Language
from frameid.text.sentences import sentence_spans
from frameid.text.words import word_spans

_SHORTEST, _LONGEST = 3, 60


class Coverage(NamedTuple):
    """`gaps` are the content words in no listed target, each with the unit and frame of its guess, if any."""

    words: int
    content_words: int
    gaps: list[Target]


def coverage(record: Record, language: Language) -> Coverage:
    """A content word has three letters or more, and is neither a function word nor a name.

    A name is a capitalised word inside a sentence, outside the targets.
    """
    text, function_words = record.text, language.function_words
    covering: dict[int, Target] = {}
    for target in record.targets or ():
        for span in target.spans if target.frame else ():
            covering.update(dict.fromkeys(range(*span), target))
    words = content_words = 0
    gaps = []
    for sentence in sentence_spans(text, language):
        capitals_mark_names = language.code != "de" and not text[slice(*sentence)].isupper()
        first = words + 1
        for start, end in word_spans(text, *sentence):
            word = text[start:end]
            words += word[0].isalnum()
            if (
                not (_SHORTEST <= end - start <= _LONGEST and word.isalpha())
                or word.lower() in function_words
            ):
                continue
            found = covering.get(start) or covering.get(end - 1)
            if not found and words > first and capitals_mark_names and word[0].isupper():
                continue
            content_words += 1
            if not found:
                gaps.append(Target(((start, end),)))
            elif found.guessed:
                gaps.append(Target(((start, end),), found.lu, found.frame))
    return Coverage(words, content_words, gaps)
