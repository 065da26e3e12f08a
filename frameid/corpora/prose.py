"""Running text as records: by line, sentence, paragraph or file."""

import logging
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from frameid.corpora.columns import own_name
from frameid.corpora.contexts import trimmed
from frameid.corpora.sources import LONGEST_TEXT, Opened, too_long
from frameid.records import Record
from frameid.text.languages import language
from frameid.text.sentences import sentence_spans

logger = logging.getLogger(__name__)

_LINE_END = re.compile(r"\r\n?|\n")
_STRETCH = 100_000
"""Characters of a paragraph after which its finished sentences are given."""
_SAMPLE = 200
_WIDTHS = range(30, 141)


def looks_wrapped(lines: list[str]) -> bool:
    """Many lines reach the same margin and break off inside a sentence, which a capital opened."""
    widths = sorted(len(line) for line in lines if line.strip())
    if len(widths) < 3 or (margin := widths[len(widths) * 9 // 10]) not in _WIDTHS:
        return False
    broken = sum(
        len(line) > 0.7 * margin
        and line.rstrip()[-1:] not in ".!?:\"'”’"
        and following.lstrip()[:1].islower()
        for line, following in pairwise(lines)
    )
    return broken >= max(2, 0.3 * len(widths)) and any(re.search(r"[.!?]", line) for line in lines)


def _lines(opened: Opened) -> Iterator[str]:
    sample: list[str] | None = [] if opened.options.unit is None else None
    lines = (line.rstrip("\r\n") for line in opened.lines())
    for number, line in enumerate(lines, 1):
        yield line
        if sample is not None:
            sample.append(line[:1000])
            if number % _SAMPLE == 0:
                sample = None if _warn_if_wrapped(sample, opened) or number >= 5 * _SAMPLE else []
    _warn_if_wrapped(sample or [], opened)


def _warn_if_wrapped(sample: list[str], opened: Opened) -> bool:
    if wrapped := looks_wrapped(sample):
        logger.warning(
            "%s looks like wrapped prose, but each line is a record, so sentences are cut. "
            "Add --unit sentence or --unit paragraph (or --unit line, if lines are what you want).",
            opened.source,
        )
    return wrapped


def _paragraphs(opened: Opened, whole: bool) -> Iterator[str]:
    lines: list[str] = []
    size = 0
    for number, line in enumerate(opened.lines(), 1):
        if whole or not line.isspace():
            lines.append(line)
            if (size := size + len(line)) > LONGEST_TEXT:
                raise too_long(f"{opened.source}, the {opened.options.unit} that holds line {number}")
        elif lines:
            yield "".join(lines).rstrip("\r\n")
            lines, size = [], 0
    if whole:
        yield "".join(lines)
    elif lines:
        yield "".join(lines).rstrip("\r\n")


def _spans(text: str, lang: object) -> list[tuple[int, int]]:
    spans = (trimmed(text, start, end) for start, end in sentence_spans(text, language(lang)))
    return [(start, end) for start, end in spans if start < end]


class _Sentences:
    """Takes a file's lines, and gives its sentences with their first `line` and their offsets in it."""

    def __init__(self, lang: str | None) -> None:
        self._lang = lang
        self.lines: list[str] = []
        self.size = self._offset = 0
        self._line = 1

    def take(self, ended: bool) -> Iterator[Record]:
        """Unless the paragraph has `ended`, its last sentence waits for more."""
        text, position = "".join(self.lines), 0
        spans = _spans(text, self._lang)
        rest = len(text) if ended or not spans else spans.pop()[0]
        for start, end in [*spans, (rest, rest)]:
            self._line += len(_LINE_END.findall(text, position, start))
            position = start
            if start < end:
                place = {"line": self._line, "start": self._offset + start, "end": self._offset + end}
                yield Record(text[start:end], None, place)
        self.lines, self.size, self._offset = [text[rest:]], len(text) - rest, self._offset + rest


def _sentences(opened: Opened) -> Iterator[Record]:
    sentences, stretch = _Sentences(opened.options.lang), 0 if opened.source.live else _STRETCH
    due = stretch
    for number, line in enumerate(opened.lines(), 1):
        sentences.lines.append(line)
        sentences.size += len(line)
        if line.isspace() or sentences.size > min(due, LONGEST_TEXT):
            yield from sentences.take(line.isspace())
            if sentences.size > LONGEST_TEXT:
                raise too_long(f"{opened.source}, the sentence that holds line {number}")
            due = max(stretch, 2 * sentences.size if sentences.size > 1000 else 0)
    yield from sentences.take(True)


def text_records(opened: Opened) -> Iterator[Record]:
    if (unit := opened.options.unit) == "sentence":
        return _sentences(opened)
    return map(
        Record, _paragraphs(opened, unit == "file") if unit in ("paragraph", "file") else _lines(opened)
    )


def by_sentence(records: Iterable[Record], counted_as: str, lang: str | None = None) -> Iterator[Record]:
    """Each sentence keeps its record's fields, and gains the record's number and its own offsets in it.

    A record with targets stays whole, and a blank one stays.
    """
    for number, record in enumerate(records, 1):
        whole, own = [(0, len(record.text))], lang or record.extra.get("lang")
        for start, end in whole if record.targets else _spans(record.text, own) or whole:
            place = {counted_as: number, "start": start, "end": end}
            fields = {own_name(name, record.extra): value for name, value in place.items()}
            yield Record(record.text[start:end], record.targets, record.extra | fields)


def document_records(paragraphs: Iterable[Record], opened: Opened) -> Iterator[Record]:
    """The paragraphs of a document, in the unit that was asked for."""
    if opened.options.unit == "sentence":
        return by_sentence(paragraphs, "paragraph", opened.options.lang)
    if opened.options.unit != "file":
        return iter(paragraphs)
    texts, size = [], 0
    for paragraph in paragraphs:
        texts.append(paragraph.text)
        if (size := size + len(paragraph.text) + 2) > LONGEST_TEXT:
            raise too_long(str(opened.source))
    return iter([Record("\n\n".join(texts))])
