"""Telling "visit.n" from "visit.v" where both evoke the same frame, which the encoder has no reason to learn.

Naive Bayes over the spelling and the neighbouring words.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping

from frameid.inventory import split_lu
from frameid.records import Record
from frameid.text.words import phrase

type Cues = dict[str, dict[str, float]]
"""Log weights: by "<word" before or ">word" after, of each part of speech; by "=form", of each unit."""

_FEWEST = 20
_PULL = 5.0  # towards no evidence, in targets
_NEAR = 30  # characters that hold the neighbouring word


def learn_cues(records: Iterable[Record], contested: Collection[str]) -> Cues:
    """`contested` are the forms that two units of one frame share."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    tags: Counter[str] = Counter()
    for record in records:
        for target in record.targets or ():
            if (form := phrase(target.words(record.text))) in contested and target.lu:
                start, end, tag = min(target.spans)[0], max(target.spans)[1], split_lu(target.lu)[1]
                before = phrase(record.text[max(start - _NEAR, 0) : start]).rpartition(" ")[2]
                after = phrase(record.text[end : end + _NEAR]).partition(" ")[0]
                counts[f"={form}"][target.lu] += 1
                counts[f"<{before}"][tag] += 1
                counts[f">{after}"][tag] += 1
                tags[tag] += 1
    shares = {tag: count / tags.total() for tag, count in sorted(tags.items())}
    cues: Cues = {}
    for cue, seen in sorted(counts.items()):
        if cue[0] == "=":  # a root, since exemplars were sampled by unit and overstate the differences
            cues[cue] = {lu: round(math.log1p(count) / 2, 2) for lu, count in sorted(seen.items())}
        elif seen.total() >= _FEWEST:
            odds = {
                tag: (seen[tag] / share + _PULL) / (seen.total() + _PULL) for tag, share in shares.items()
            }
            cues[cue] = {tag: round(math.log(value), 2) for tag, value in odds.items()}
    return cues


def likeliest(
    lus: Iterable[str], cues: Mapping[str, Mapping[str, float]], before: str, form: str, after: str
) -> str:
    """Without evidence, the first."""
    left, own, right = cues.get(f"<{before}", {}), cues.get(f"={form}", {}), cues.get(f">{after}", {})

    def weight(lu: str) -> float:
        tag = split_lu(lu)[1]
        return own.get(lu, 0) + left.get(tag, 0) + right.get(tag, 0)

    return max(lus, key=weight)
