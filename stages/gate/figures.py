"""Which numbers of the metrics files are figures of quality, and how many cases stand behind each."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

type Key = tuple[str, ...]
Kind = Literal["percent", "cosine", "error", "size", "count"]

_KINDS: dict[Kind, re.Pattern[str]] = {
    "error": re.compile(r"\.calibration_error$"),
    "cosine": re.compile(r"\.cosine$"),
    "percent": re.compile(r"[._](accuracy|f1|precision|recall|coverage|listed|top\d+)($|[._])"),
    "size": re.compile(r"^lexicon-[^.]+\.(paper|best)\.words$"),
    "count": re.compile(r"^corpus-.*\.(sentences|annotations|exemplars|frames|units)$"),
}
_IGNORED = re.compile(
    r"_(sd|cases)$|^frames-analysis\."
)  # that file counts frames.json's answers another way
COUNTS = (
    "cases",
    "elements",
    "targets",
    "annotations",
    "units",
    "pairs",
    "definitions",
    "held_out_words",
    "words",
)
"""The keys under which a section may give its number of cases, in order of preference."""


class Figure(NamedTuple):
    kind: Kind
    value: float
    cases: float | None
    spread: float  # the standard deviation over seeds
    seeds: float


def _numbers(value: Any, key: Key = ()) -> Iterator[tuple[Key, float]]:
    if isinstance(value, Mapping):
        for name, item in value.items():
            yield from _numbers(item, (*key, name))
    elif isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value):
        yield key, value


def _nearest(numbers: Mapping[Key, float], key: Key, *names: str) -> float | None:
    """The first of `names` in the figure's own section, else in the nearest section around it."""
    places = ((*key[:depth], name) for depth in reversed(range(len(key))) for name in names)
    return next((numbers[place] for place in places if place in numbers), None)


def figures(metrics: Mapping[str, Any]) -> dict[Key, Figure]:
    """`metrics` maps the stem of each file to its content."""
    numbers, found = dict(_numbers(metrics)), {}
    for key, value in numbers.items():
        name = ".".join(key)
        kind = next((kind for kind, pattern in _KINDS.items() if pattern.search(name)), None)
        if kind and not _IGNORED.search(name):
            prefix = "ambiguous_" if name.endswith("_ambiguous") else ""
            counted = _nearest(numbers, key, f"{key[-1]}_cases", *(prefix + count for count in COUNTS))
            spread = numbers.get((*key[:-1], f"{key[-1]}_sd"), 0)
            cases = value if kind in ("size", "count") else counted
            found[key] = Figure(kind, value, cases, spread, _nearest(numbers, key, "seeds") or 1)
    return found


def lacks_gold(metrics: Any, key: Key) -> bool:
    """Whether the figure is in a section `gold` that is null, as it is without the outside gold files."""
    for name in key:
        if not isinstance(metrics, Mapping) or name not in metrics:
            return False
        if (metrics := metrics[name]) is None:
            return name == "gold"
    return False
