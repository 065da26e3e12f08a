"""Fitting a model's temperatures and thresholds to dev data."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_softmax

from frameid.annotation import frames, roles, targets
from frameid.annotation.annotator import Annotator
from frameid.annotation.guesses import guess
from frameid.model.calibration import Calibration, logit
from frameid.model.roles import RoleQuery
from frameid.records import Record, Span, Target, has_roles
from frameid.spans import joined

_PULL = 2.0  # towards the defaults, in units of one example's loss, so that a tiny dev set changes little
LENGTH_BONUS = 0.3
_MISLABELLED = 1e-3  # no projected label counts as less likely than this


class JudgedGuess(NamedTuple):
    """A word in its sentence, with the frames that were found to fit it, and those that were not."""

    text: str
    span: Span
    fitting: frozenset[str]
    unfitting: frozenset[str]


def _fit(loss: Callable[..., float], *start: float) -> list[float]:
    def pulled(values: np.ndarray) -> float:
        return loss(*values) + _PULL * float(((values - start) ** 2).sum())

    bounds = [(0.2 if value > 0 else None, None) for value in start]
    return [round(float(value), 3) for value in minimize(pulled, start, bounds=bounds).x]


def _logistic(features: np.ndarray, right: np.ndarray, scale: np.ndarray | float = 1.0) -> list[float]:
    """A weight for each column, and an offset. The chance is `scale` times theirs."""

    def loss(*weights: float) -> float:
        chances = (expit(features @ weights[:-1] + weights[-1]) * scale).clip(1e-3, 1 - 1e-4)
        return -np.log(np.where(right, chances, 1 - chances)).sum()

    return _fit(loss, 1.0, *[0.0] * features.shape[1])


def _best_threshold(right: int, found: int, wanted: int) -> float:
    """With calibrated probabilities F1 peaks at a threshold of half its own value: no search is needed."""
    return round(max(right / (found + wanted), 0.3), 3)


def _for_frames(annotator: Annotator, dev: Sequence[Record]) -> dict[str, Any]:
    number = annotator.folder.numbers
    gold = [replace(r, targets=[target for target in r.targets or () if target.frame in number]) for r in dev]
    vectors, listed, spelt, answers = [], [], [], []
    for record, vocabulary, reading in annotator.read(gold):
        vectors.append(reading.vectors)
        for (place, words), candidate in zip(reading.window.given, reading.candidates, strict=True):
            listed.append(candidate.entry)
            spelt.append(vocabulary.forms.of_words(reading.window, words))
            answers.append(number[(record.targets or [])[place].frame or ""])
    if not answers:
        return {}
    logits, rows = annotator.tagger.reader.head.all_frames(np.concatenate(vectors)), np.arange(len(answers))

    def loss(values: np.ndarray, counted: np.ndarray | slice = slice(None)) -> float:
        return -log_softmax(values, 1)[rows, answers][counted].sum()

    is_listed = frames.with_bonus(np.zeros_like(logits), listed, Calibration().bonus)
    covered = is_listed[rows, answers] > 0
    (among_listed,) = _fit(lambda t: loss(np.where(is_listed, logits / t, -1e4), covered), 1.0)
    (among_all,) = _fit(lambda t: loss(logits / t), 1.0)
    by_words, bonus = _fit(
        lambda t, bonus: loss(frames.with_bonus(logits / t, spelt, bonus)), 1.0, Calibration().bonus
    )
    fitted = {
        "listed_temperature": among_listed,
        "open_temperature": among_all,
        "guessed_temperature": by_words,
        "bonus": bonus,
    }

    def mixed(by_words: float, bonus: float, odds: float, within: float) -> dict[str, Any]:
        share = {"lexicon_share": float(expit(odds)), "lexicon_temperature": within}
        return fitted | share | {"guessed_temperature": by_words, "bonus": bonus}

    def mixed_loss(*values: float) -> float:
        shares = frames.favoured(logits, spelt, Calibration(**mixed(*values)))
        return -np.log(shares[rows, answers] + _MISLABELLED).sum()

    return mixed(*_fit(mixed_loss, 1.0, 3.0, 0.0, 2.0)) if any(record.extra for record in dev) else fitted


def _for_targets(annotator: Annotator, dev: Sequence[Record]) -> dict[str, Any]:
    raw = [Record(r.text, None, {"gold": {joined(r.text, t.spans) for t in r.targets or ()}}) for r in dev]
    windows, logits, fits, marked = [], [], [], []
    for record, _, reading in annotator.read(raw):
        windows.append(reading.candidates)
        for candidate, evokes in zip(reading.candidates, reading.evokes, strict=True):
            logits.append(evokes)
            fits.append(max(targets.frame_fits(reading, candidate)) * targets.sense_fit(reading, candidate))
            marked.append(
                joined(record.text, [reading.window.spans[w] for w in candidate.words])
                in record.extra["gold"]
            )
    if not marked:
        return {}
    right, ends = np.array(marked), np.cumsum([len(candidates) for candidates in windows])
    slope, offset = _logistic(np.array(logits)[:, None], right, np.array(fits))
    chances = expit(np.array(logits) * slope + offset) * fits
    each = zip(windows, np.split(chances, ends), np.split(right, ends), strict=False)
    found = np.concatenate(
        [hit[targets.choose(candidates, own.tolist(), 0.5, LENGTH_BONUS)] for candidates, own, hit in each]
    )
    threshold = _best_threshold(
        int(found.sum()), len(found), sum(len(record.targets or ()) for record in dev)
    )
    return {
        "evokes_slope": slope,
        "evokes_offset": offset,
        "threshold": threshold,
        "length_bonus": LENGTH_BONUS,
    }


def _for_roles(annotator: Annotator, dev: Sequence[Record]) -> dict[str, Any]:
    if not (labeller := annotator.tagger.labeller):
        return {}
    number, every = annotator.folder.numbers, Calibration(role_threshold=0.05)
    gold = [
        replace(r, targets=[t for t in r.targets or () if t.frame in number and has_roles(t)]) for r in dev
    ]
    scores, marked, wanted = [], [], 0
    for record, _, reading in annotator.read(gold):
        window = reading.window
        given = [(words, (record.targets or [])[place]) for place, words in window.given]
        query = RoleQuery(
            reading.states, window.cases, [(words, number[t.frame or ""]) for words, t in given]
        )
        for (_, target), (_, frame), proposals in zip(
            given, query.targets, labeller([query])[0], strict=True
        ):
            elements = {(element.name, element.start, element.end) for element in target.first_layer}
            wanted += len(elements)
            for element in roles.elements(
                roles.select(proposals, every), window.spans, labeller.table.names[frame]
            ):
                scores.append(logit(element.score or 0))
                marked.append((element.name, element.start, element.end) in elements)
    if not marked:
        return {}
    right = np.array(marked)
    slope, offset = _logistic(np.array(scores)[:, None], right)
    found = right[slope * np.array(scores) + offset >= 0]
    return {
        "role_slope": slope,
        "role_offset": offset,
        "role_threshold": _best_threshold(int(found.sum()), len(found), wanted),
    }


def _for_guesses(annotator: Annotator, judged: Sequence[JudgedGuess], fitted: Calibration) -> dict[str, Any]:
    """A guess whose frame nobody has judged is passed over."""
    features, fits, marked = [], [], []
    records = (Record(one.text, [Target((one.span,))], {"judged": one}) for one in judged)
    for record, vocabulary, reading in annotator.read(records):
        if (word := reading.candidates[0].words[0]) in reading.senses:
            made, one = guess(reading, word, vocabulary, fitted), record.extra["judged"]
            frame = annotator.folder.frames[made.ranking[0][0]]
            if made.labelled is None and frame in one.fitting | one.unfitting:
                features.append(made.evidence)
                fits.append(made.bound)
                marked.append(frame in one.fitting)
    if not marked:
        return {}
    *weights, offset = _logistic(np.array(features), np.array(marked), np.array(fits))
    return {"guess_weights": tuple(weights), "guess_offset": offset}


def calibrate(annotator: Annotator, dev: Sequence[Record], judged: Sequence[JudgedGuess] = ()) -> Calibration:
    """What the data says nothing about keeps the value that the annotator has.

    Records in a further language are projected, and lack some targets: they cannot say what is none.
    """
    further, fitted = annotator.folder.languages[1:], annotator.folder.calibration
    annotated = [
        replace(record, extra={"lang": lang} if (lang := record.extra.get("lang")) in further else {})
        for record in dev
        if record.targets
    ]
    complete = [record for record in annotated if not record.extra]
    for fit, records in ((_for_frames, annotated), (_for_targets, complete), (_for_roles, annotated)):
        fitted = fitted._replace(**fit(annotator, records) if records else {})
    return fitted._replace(**_for_guesses(annotator, judged, fitted))
