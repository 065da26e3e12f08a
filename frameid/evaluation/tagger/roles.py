"""Scoring roles. An element counts only under the right target and the right frame."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from frameid.evaluation.tagger.scores import Items, calibration_error, overlap, percent
from frameid.inventory import Lexicon
from frameid.records import Record, Target
from frameid.spans import joined

_SEPARATE = "Path"  # SemEval-2007 scores each part of a path on its own


def _targets(records: Sequence[Record]) -> Iterator[tuple[Hashable, Target]]:
    for row, record in enumerate(records):
        for target in record.targets or ():
            yield (row, joined(record.text, target.spans), target.frame), target


def _spans(records: Sequence[Record]) -> dict[tuple[Hashable, str, int, int], float | None]:
    return {
        (key, e.name, e.start, e.end): e.score
        for key, target in _targets(records)
        for e in target.first_layer
    }


def _weighted(records: Sequence[Record], lexicon: Lexicon) -> dict[Hashable, float]:
    """A core role is worth 1 and any other 0.5. The parts of an element are one item."""
    items: dict[Hashable, float] = {}
    for key, target in _targets(records):
        parts, roles = defaultdict(set), lexicon.roles_of.get(target.frame or "", {})
        for element in target.first_layer:
            parts[element.name, element.name == _SEPARATE and element.start].add((element.start, element.end))
        for (name, _), spans in parts.items():
            items[key, name, frozenset(spans)] = (
                1.0 if name in roles and roles[name].core_type == "Core" else 0.5
            )
    return items


def _frames(records: Sequence[Record]) -> Items:
    return {key: 1.0 for key, _ in _targets(records)}


def score_roles(found: Sequence[Record], gold: Sequence[Record], lexicon: Lexicon) -> dict[str, Any]:
    """`exact` counts each span with its name, and `weighted` follows SemEval-2007.

    `semeval` adds that scorer's point for each frame. `recall_within` is the share of gold elements that lie
    inside one of the same name, for gold that marks only head words.
    """
    ours, theirs = _spans(found), _spans(gold)
    weighted = _weighted(found, lexicon), _weighted(gold, lexicon)
    elements = {key: target.first_layer for key, target in _targets(found)}
    wanted = _frames(gold)  # an element's score takes its target and frame for granted
    framed = {item: score for item, score in ours.items() if item[0] in wanted}
    within = [
        any(e.name == one.name and e.start <= one.start and one.end <= e.end for e in elements.get(key, ()))
        for key, target in _targets(gold)
        for one in target.first_layer
    ]
    return {
        "cases": len(theirs),
        "exact": overlap(dict.fromkeys(ours, 1.0), dict.fromkeys(theirs, 1.0)),
        "weighted": overlap(*weighted),
        "semeval": overlap({**weighted[0], **_frames(found)}, {**weighted[1], **_frames(gold)}),
        "recall_within": percent(within),
        "calibration_error": calibration_error(list(framed.values()), [item in theirs for item in framed]),
    }
