"""A sentence beside its English translation, with the words that stand for each other."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import orjson

from frameid.files import atomic_file

_RUNNING_START = 6  # words that count into every sentence's length, so that fragments are not preferred


class Pair(NamedTuple):
    """A link has the start of a word in `text`, and that of its translation in `english`."""

    lang: str
    text: str
    english: str
    links: Sequence[Sequence[int]]


def save_pairs(pairs: Iterable[Pair], path: Path) -> None:
    with atomic_file(path) as draft:
        draft.write_bytes(b"".join(orjson.dumps(list(pair)) + b"\n" for pair in pairs))


def load_pairs(path: Path) -> list[Pair]:
    return [Pair(*orjson.loads(line)) for line in path.read_bytes().splitlines()]


def most_varied(pairs: Sequence[Pair], words: int) -> list[Pair]:
    """About so many words of the pairs. Each next one has the most linked words that were seldom seen."""
    linked = [{pair.text[start:].partition(" ")[0].lower() for start, _ in pair.links} for pair in pairs]
    sizes, seen = [pair.text.count(" ") + 1 for pair in pairs], Counter[str]()

    def gain(index: int) -> float:
        return sum(1 / (1 + seen[word]) for word in sorted(linked[index])) / (sizes[index] + _RUNNING_START)

    queue, chosen = sorted((-gain(index), index) for index in range(len(pairs))), []
    while queue and words > 0:
        _, index = heapq.heappop(queue)
        if queue and -gain(index) > queue[0][0]:
            heapq.heappush(queue, (-gain(index), index))
        else:
            chosen.append(pairs[index])
            seen.update(linked[index])
            words -= sizes[index]
    return chosen
