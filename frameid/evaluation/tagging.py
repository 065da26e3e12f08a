"""Scoring a tagger on gold records: with frames given, with targets given, and from raw text."""

import logging
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import batched, chain
from typing import Any

import numpy as np

from frameid.annotation.annotator import Annotator
from frameid.annotation.passages import passages_of
from frameid.errors import FrameIdError
from frameid.evaluation.tagger.renaming import namer
from frameid.evaluation.tagger.roles import score_roles
from frameid.evaluation.tagger.scores import calibration_error, overlap, percent
from frameid.progress import progress
from frameid.records import Record, Target
from frameid.spans import joined

logger = logging.getLogger(__name__)

_IN_STEP = 512  # records that go through all conditions while their states are remembered


@dataclass(frozen=True)
class Answers:
    """The gold records that have a frame, and the model's answer to each under every condition."""

    gold: list[Record]
    with_lexicon: list[Record]  # given the spans, and the gold's `lu` if it has one
    spans_only: list[Record]  # the model may look the words up itself
    no_lexicon: list[Record]  # every frame competes on equal terms
    raw_text: list[Record]  # listed words only, as FrameNet's annotation has them
    with_guesses: list[Record]
    frames_given: list[Record] | None = None  # if both the gold and the model have roles


def targets_of(records: Iterable[Record]) -> list[Target]:
    return [target for record in records for target in record.targets or ()]


def answer(annotator: Annotator, records: Iterable[Record], lang: str | None = None) -> Answers:
    name, records = namer(annotator.lexicon), list(records)
    for old, new in sorted({(t.frame, name(t)) for t in targets_of(records) if t.frame}):
        if old != new:
            logger.info("The gold's frame %r is scored as %s, which has its id.", old[:80], new)
    framed = [
        Record(r.text, [replace(t, frame=name(t)) for t in r.targets or () if t.frame], r.extra)
        for r in records
    ]
    if not (gold := [record for record in framed if record.targets]):
        raise FrameIdError('The gold data has no target with a "frame"; there is nothing to score.')
    roles = any(target.elements for target in targets_of(gold)) and annotator.tagger.labeller is not None

    annotator.vocabulary(lang)
    # This opens every language's model, and refuses a bad record by its own number before any is tagged.
    deque(passages_of((r if r.targets else "" for r in framed), lang, annotator.vocabulary), 0)
    steps = list(batched(gold, _IN_STEP))
    turns = [_in_every_way(annotator.remembering(), some, lang, roles) for some in progress(steps, "Tagging")]
    return Answers(gold, *(list(chain.from_iterable(parts)) for parts in zip(*turns, strict=True)))


def _in_every_way(
    annotator: Annotator, gold: Sequence[Record], lang: str | None, roles: bool
) -> list[list[Record]]:
    """In the order of `Answers`. One way at a time, since each holds the states of the texts ahead."""

    def tag(given: Callable[[Target], Target] | None, **options: Any) -> list[Record]:
        shown = (Record(r.text, given and list(map(given, r.targets or ())), r.extra) for r in gold)
        answers = annotator.pipe(shown, lang=lang, **options)
        return [Record(r.text, r.targets, r.extra) for r in answers]  # which let go of the annotator

    return [
        tag(lambda t: Target(t.spans, t.lu), roles=roles),
        tag(lambda t: Target(t.spans), roles=False),
        tag(lambda t: Target(t.spans), roles=False, use_lexicon=False),
        tag(None, roles=roles, listed_only=True),
        tag(None, roles=False),
        *([tag(lambda t: Target(t.spans, t.lu, t.frame), keep_frames=True)] if roles else []),
    ]


def _score_frames(annotator: Annotator, answers: Answers) -> dict[str, Any]:
    """Accuracy in percent. A gold frame that the model does not know counts as an error."""
    gold, frames_of = targets_of(answers.gold), annotator.lexicon.frames_of
    ambiguous = np.array([len(frames_of.get(target.lu or "", ())) > 1 for target in gold])
    unknown = Counter(target.frame for target in gold if target.frame not in annotator.lexicon.definitions)
    scores: dict[str, Any] = {
        "targets": len(gold),
        "ambiguous_targets": int(ambiguous.sum()),
        "targets_of_unknown_frames": unknown.total(),
        "unknown_frames": [frame for frame, _ in unknown.most_common()],
    }
    for condition in ("with_lexicon", "spans_only", "no_lexicon"):
        targets = targets_of(getattr(answers, condition))
        right = np.array([ours.frame == theirs.frame for ours, theirs in zip(targets, gold, strict=True)])
        scores[condition] = {
            "accuracy": percent(right),
            "accuracy_ambiguous": percent(right[ambiguous]),
            "calibration_error": calibration_error([target.score for target in targets], right),
        }
    return scores


def _placed(records: Sequence[Record]) -> list[tuple[Hashable, Target]]:
    """By exact span. "give" and "up" side by side are one."""
    return [((row, joined(r.text, t.spans)), t) for row, r in enumerate(records) for t in r.targets or ()]


def _score_raw_text(answers: Answers) -> dict[str, Any]:
    gold, listed, guessing = map(_placed, (answers.gold, answers.raw_text, answers.with_guesses))
    places, pairs = {place: 1.0 for place, _ in gold}, {(place, t.frame): 1.0 for place, t in gold}

    def overlaps(found: list[tuple[Hashable, Target]]) -> list[dict[str, float]]:
        return [
            overlap({place: 1.0 for place, _ in found}, places),
            overlap({(place, t.frame): 1.0 for place, t in found}, pairs),
        ]

    (detection, end_to_end), (met, named) = overlaps(listed), overlaps(guessing)
    error = calibration_error(
        [t.score for _, t in listed], [(place, t.frame) in pairs for place, t in listed]
    )
    judged = [(place, t.frame) in pairs for place, t in guessing if t.guessed and place in places]
    return {
        "target_detection": detection,
        "end_to_end": end_to_end | {"calibration_error": error},
        "with_guesses": {
            "target_recall": met["recall"],
            "frame_recall": named["recall"],
            "f1": named["f1"],
            "guesses": {"cases": len(judged), "accuracy": percent(judged)},
        },
    }


def _score_roles(annotator: Annotator, answers: Answers) -> dict[str, Any] | None:
    """A gold target without `elements` says nothing about roles, and those found for it do not count."""
    if answers.frames_given is None:
        return None
    silent = {place for place, target in _placed(answers.gold) if target.elements is None}

    def counted(records: list[Record]) -> list[Record]:
        return [
            Record(r.text, [t for t in r.targets or () if (row, joined(r.text, t.spans)) not in silent])
            for row, r in enumerate(records)
        ]

    given = {
        "frames_given": answers.frames_given,
        "targets_given": answers.with_lexicon,
        "raw_text": answers.raw_text,
    }
    return {
        name: score_roles(counted(found), counted(answers.gold), annotator.lexicon)
        for name, found in given.items()
    }


def score(annotator: Annotator, answers: Answers) -> dict[str, Any]:
    frames = _score_frames(annotator, answers) | _score_raw_text(answers)
    return {"model": annotator.fingerprint, **frames, "roles": _score_roles(annotator, answers)}


def evaluate(annotator: Annotator, gold: Iterable[Record], lang: str | None = None) -> dict[str, Any]:
    """The figures of `frameid evaluate --json`."""
    return score(annotator, answer(annotator, gold, lang))
