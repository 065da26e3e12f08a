"""The first step: from what the caller gives to windows, each with its candidates."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from frameid.annotation.vocabulary import Vocabulary
from frameid.errors import FrameIdError
from frameid.model.folder import WORDS
from frameid.model.reader import Reading
from frameid.records import Record
from frameid.text.candidates import Candidate
from frameid.text.windows import Window


class Passage(NamedTuple):
    """One window of a record. A record's last passage may have none, as when its text is blank."""

    record: Record
    vocabulary: Vocabulary
    reading: Reading | None
    last: bool


def passages_of(
    texts: Iterable[Any], lang: str | None, vocabulary_of: Callable[[object], Vocabulary]
) -> Iterator[Passage]:
    for number, text in enumerate(texts, 1):
        try:
            record = _record(text)
            vocabulary, waiting = vocabulary_of(lang or record.extra.get("lang")), None
            for window in vocabulary.splitter(record):
                if waiting:
                    yield Passage(record, vocabulary, waiting, False)
                waiting = _reading(record, window, vocabulary)
        except FrameIdError as error:
            raise FrameIdError(f"Record {number}: {str(error).rstrip('.')}.") from error
        yield Passage(record, vocabulary, waiting, True)


def _reading(record: Record, window: Window, vocabulary: Vocabulary) -> Reading | None:
    forms, is_content = vocabulary.forms, vocabulary.language.is_content
    if record.targets is None:
        candidates = forms.candidates(window)
    else:
        units = [(words, forms.of_unit(record.targets[number].lu)) for number, words in window.given]
        candidates = [Candidate(w, e if e.frames else forms.of_words(window, w)) for w, e in units]
    content = enumerate(window.keys if WORDS in vocabulary.folder.files and vocabulary.curated else ())
    asked = [word for word, key in content if is_content(key)]
    return Reading(window, candidates, asked) if candidates or asked else None


def _record(text: Any) -> Record:
    if isinstance(text, Record):
        return text.check()
    if isinstance(text, str):
        return Record(text)
    if _missing(text):
        return Record("")
    if isinstance(text, bytes | int | float):
        raise FrameIdError(f"a text must be a string, not {text!r:.40}; decode it, or convert it with str()")
    return Record.from_dict(
        {**text, "text": ""} if isinstance(text, dict) and _missing(text.get("text", "")) else text
    )


def _missing(value: Any) -> bool:
    """Whether it is what a table gives for an empty cell: None, NaN, or pandas' NA or NaT."""
    return (
        value is None
        or (isinstance(value, float) and value != value)
        or type(value).__name__ in ("NAType", "NaTType")
    )
