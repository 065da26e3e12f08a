"""The induced lexicon as the tagger reads it: for any form of a common word, the frames that it may evoke."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

_CACHED_FORMS = 50_000
_LABELLED = "!"


class InducedUnit(NamedTuple):
    """`shares` has the share of its uses that evoke each frame. For the rest, no frame fits.

    Those of a `labelled` unit were model-labelled, and not induced.
    """

    lu: str
    pos: str
    shares: dict[int, float]
    labelled: bool = False


class GuessTable:
    """Sorted lines, searched by bisection, so that opening it parses nothing.

    A line is a form and its units, or a unit and its pairs of frame number and share in thousandths.
    A labelled unit's line ends in "!".
    """

    def __init__(self, content: str) -> None:
        self._lines = content.split("\n")
        self.units = lru_cache(_CACHED_FORMS)(self._units)

    @classmethod
    def of(
        cls,
        units: Mapping[str, Sequence[tuple[int, float]]],
        forms: Mapping[str, Collection[str]],
        labelled: Collection[str] = (),
    ) -> Self:
        lines = [
            " ".join([lu, *(f"{f}:{share * 1000:.0f}" for f, share in own), *[_LABELLED] * (lu in labelled)])
            for lu, own in units.items()
        ]
        by_form = defaultdict(list)
        for lu in sorted(units):
            for form in forms[lu]:
                by_form[form].append(lu)
        return cls("\n".join(sorted([*lines, *(" ".join([form, *lus]) for form, lus in by_form.items())])))

    def content(self) -> str:
        return "\n".join(self._lines)

    def _fields(self, key: str) -> list[str]:
        place = bisect_left(self._lines, key)
        first, *rest = self._lines[min(place, len(self._lines) - 1)].split(" ")
        return rest if first == key else []

    def _units(self, form: str) -> tuple[InducedUnit, ...]:
        found = []
        for lu in self._fields(form) if form.isalpha() else ():
            fields = self._fields(lu)
            shares = {int(f): int(s) / 1000 for f, _, s in (x.partition(":") for x in fields) if s}
            found.append(InducedUnit(lu, lu.rpartition(".")[2], shares, _LABELLED in fields))
        return tuple(found)

    def forms_of(self, lus: Collection[str]) -> dict[str, set[str]]:
        """The forms of these units, irregular ones included."""
        forms, wanted = defaultdict(set), set(lus)
        for line in self._lines:
            form, *rest = line.split(" ")
            for lu in wanted.intersection(rest):
                forms[lu].add(form)
        return forms
