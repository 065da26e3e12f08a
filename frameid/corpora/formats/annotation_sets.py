"""A target as FrameNet's annotation set, which its full-text XML and SemEval's share but for their tags."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, count, islice
from typing import IO, Any, NamedTuple

from frameid.corpora.formats import notes
from frameid.records import Element, Record, Target

NEW_ID = "\0"
"""Stands for a number that the file has not used yet."""
_WORD = re.compile(r"\S+")
_ILLEGAL = re.compile(f"[{notes.ILLEGAL}]")

type Label = tuple[str, int, int]


class Layer(NamedTuple):
    name: str
    rank: int
    labels: list[Label]


def own_id(value: Any) -> str:
    """Ids are whole numbers here."""
    return str(value) if re.fullmatch(r"[0-9]{1,9}", str(value)) else NEW_ID


def label_attributes(label: Label) -> str:
    """The end is inclusive."""
    return f'name="{notes.escape(label[0])}" start="{label[1]}" end="{label[2] - 1}"'


def sentence_notes(record: Record) -> dict[str, Any]:
    return notes.of_record(record, _ILLEGAL.sub("\ufffd", record.text))


def _rank(element: Element) -> int:
    return rank if type(rank := element.extra.get("rank")) is int and 1 < rank < 10 else 1


def layers(target: Target, text: str) -> tuple[list[Layer], dict[str, Any]]:
    """With the target's notes. Each of its words has a label, as in FrameNet: the scorer compares labels."""
    words = [word.span() for span in target.spans for word in _WORD.finditer(text, *span)] or list(
        target.spans
    )
    ranks: dict[int, list[Label]] = {1: []}
    for element in sorted(target.elements or (), key=_rank):
        ranks.setdefault(_rank(element), []).append((element.name, element.start, element.end))
    found = [Layer("Target", 1, [("Target", *span) for span in words])]
    found += [Layer("FE", rank, labels) for rank, labels in ranks.items()]
    as_read = [
        label for label in chain(*ranks.values()) if text[label[1]].strip() and text[label[2] - 1].strip()
    ]
    rest = notes.of_target(target, sorted(words) if text[slice(*words[0])].strip() else (), as_read)
    del rest["lu"]
    return found, rest


def names(target: Target) -> str:
    pairs = ("luName", target.lu), ("frameName", target.frame)
    return "".join(f' {key}="{notes.escape(value)}"' for key, value in pairs if value)


def write_numbered(pieces: Iterable[bytes], file: IO[bytes]) -> None:
    numbers: Iterator[int] = count(1)
    for piece in pieces:
        template = piece.replace(b"%", b"%%").replace(NEW_ID.encode(), b"%d")
        file.write(template % tuple(islice(numbers, piece.count(0))))
        file.flush()
