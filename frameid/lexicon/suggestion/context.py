"""What a tagger makes of a word in an example, in a definition, or alone."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import exp, fsum, log
from typing import TYPE_CHECKING

from frameid.inventory import split_lu
from frameid.lexicon.suggestion.readings import shared_start
from frameid.records import Record, Target
from frameid.text.words import plain, word_spans

if TYPE_CHECKING:
    from frameid.annotation.annotator import Annotator

_FRAMES = 30
_FLOOR = 1e-3
_NEUTRAL = 0.03
"""The tagger's score at which it speaks neither for a frame nor against it."""
_UNSEEN = log(_FLOOR / _NEUTRAL)
"""The evidence for a frame that the tagger does not name."""
_CONTEXT_WEIGHT = 0.4
"""The tagger prefers a word's listed frames in any context, so its scores are raised to this power."""
_UNRANKED = 0.01
"""The score of a frame for which no sense speaks, before the tagger is heard."""


def marked(text: str, start: int, end: int) -> Record:
    return Record(text, [Target(((start, end),))])


def mark_word(lemma: str, example: str, lemmas: Callable[[str], list[str]]) -> Record | None:
    """The example with the word as its target, if it holds a form of it. A phrase goes by its first word."""
    head = lemma.split()[0]
    spans = word_spans(example, 0, len(example))
    forms = [plain(example[start:end]).lower() for start, end in spans]
    if (
        (at := example.lower().find(lemma)) >= 0
        and not lemma.isalpha()
        and len(example.lower()) == len(example)
    ):
        return marked(example, at, at + len(lemma))

    def closeness(form: str) -> float:
        bases = {form, *(split_lu(lu)[0].lower() for lu in lemmas(form))}
        if head in bases or any(head == particle + base for base in bases for particle in forms):
            return 1
        shared = shared_start(form, head)
        return shared / (len(head) + 1) if shared >= max(3, len(head) - 3) else 0

    best = max(range(len(forms)), key=lambda place: closeness(forms[place]), default=None)
    return marked(example, *spans[best]) if best is not None and closeness(forms[best]) else None


def evidence(annotator: Annotator, uses: Sequence[Record], lang: str | None) -> dict[str, float]:
    """For each frame, the log of how much the first targets of `uses` speak for it, on average."""
    given = [Record(use.text, [Target(use.targets[0].spans)]) for use in uses if use.targets]
    sums: Counter[str] = Counter()
    for record in annotator.pipe(given, lang=lang, top=_FRAMES, use_lexicon=False, roles=False):
        for target in record.targets or ():
            sums.update({frame: log(1 + score / _FLOOR) for frame, score in target.alternatives})
    return {frame: _UNSEEN + total / len(given) for frame, total in sums.items()}


def weigh(scores: dict[str, float], evidence: dict[str, float]) -> dict[str, float]:
    """Bayes' rule. The tagger always names some frame, so it has no say on "no frame fits"."""
    weights = {
        frame: (scores.get(frame, 0) + _UNRANKED) * exp(_CONTEXT_WEIGHT * evidence.get(frame, _UNSEEN))
        for frame in scores.keys() | evidence.keys()
    }
    total = fsum(weights.values()) + max(1 - sum(scores.values()), 0.05)
    return {frame: weight / total for frame, weight in weights.items()}
