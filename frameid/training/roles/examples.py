"""Annotated targets as rows of word positions, from which the role labeller learns."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain
from typing import NamedTuple

from frameid.inventory import Lexicon
from frameid.progress import progress
from frameid.records import Record, Target, has_roles
from frameid.text.windows import Splitter, Window, Words


class Filler(NamedTuple):
    first: int
    last: int
    role: int  # its place among the frame's roles


class Annotation(NamedTuple):
    frame: int
    words: Words
    fillers: tuple[Filler, ...]


@dataclass(frozen=True)
class RoleExamples:
    """Running text up to the window `fulltext`, model-labelled text up to `taught`, and then exemplars."""

    windows: list[Window]
    annotations: list[list[Annotation]]
    fulltext: int
    taught: int


def _fillers(window: Window, target: Target, roles: Sequence[str]) -> tuple[Filler, ...]:
    found: dict[tuple[int, int], int] = {}
    for element in target.first_layer:
        if (words := window.words_in(element.start, element.end)) and element.name in roles:
            found.setdefault((words[0], words[-1]), roles.index(element.name))
    return tuple(Filler(*span, role) for span, role in found.items())


def _annotated(
    records: Sequence[Record], lexicon: Lexicon, splitter: Callable[[Record], Splitter]
) -> Iterator[tuple[Window, list[Annotation]]]:
    frames = {f.name: (n, [role.name for role in f.roles]) for n, f in enumerate(lexicon.frames) if f.roles}
    for record in progress(records, "Preparing roles"):
        targets = [target for target in record.targets or () if target.frame in frames and has_roles(target)]
        for window in splitter(record)(Record(record.text, targets)):
            annotations = []
            for number, words in window.given:
                frame, roles = frames[targets[number].frame or ""]
                annotations.append(Annotation(frame, words, _fillers(window, targets[number], roles)))
            window.spans = ()  # of no further use, and most of a window's memory
            yield window, annotations


def role_examples(
    fulltext: Sequence[Record],
    taught: Sequence[Record],
    exemplars: Sequence[Record],
    lexicon: Lexicon,
    splitter: Callable[[Record], Splitter],
) -> RoleExamples:
    parts = [list(_annotated(records, lexicon, splitter)) for records in (fulltext, taught, exemplars)]
    whole, ends = list(chain(*parts)), accumulate(map(len, parts[:2]))
    return RoleExamples([window for window, _ in whole], [found for _, found in whole], *ends)
