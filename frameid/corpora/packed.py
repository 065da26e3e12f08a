"""The targets of a very long text, kept as compressed JSON: as objects they would take 80 times its size."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import batched, islice
from typing import Any

import orjson

from frameid.corpora.values import json_bytes
from frameid.records import Target


def pack(targets: Iterable[Target]) -> tuple[int, bytes]:
    fields = [target.to_dict() for target in targets]
    return len(fields), zlib.compress(json_bytes(fields, usual=True), 1)


class PackedTargets(Sequence[Target]):
    """Made of what `pack` gives. It is for going through in order."""

    def __init__(self, packs: Iterable[tuple[int, bytes]]) -> None:
        self._packs = [(count, data) for count, data in packs if count]

    def __len__(self) -> int:
        return sum(count for count, _ in self._packs)

    def __iter__(self) -> Iterator[Target]:
        for array in self.arrays():
            yield from map(Target.from_dict, orjson.loads(array))

    def __getitem__(self, index: Any) -> Any:
        chosen = range(len(self))[index]
        return next(islice(self, chosen, None)) if isinstance(chosen, int) else list(self)[index]

    def arrays(self) -> Iterator[bytes]:
        return (zlib.decompress(data) for _, data in self._packs)


def targets_json(targets: Sequence[Target]) -> Iterator[bytes]:
    """One JSON array, in pieces of bounded size."""
    if isinstance(targets, PackedTargets):
        arrays = targets.arrays()
    else:
        stretches = batched(targets, 1000)
        arrays = (json_bytes([target.to_dict() for target in some], usual=True) for some in stretches)
    opening = b"["
    for array in arrays:
        yield opening + array[1:-1]
        opening = b","
    yield b"[]" if opening == b"[" else b"]"
