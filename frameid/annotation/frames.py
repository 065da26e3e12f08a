"""The third step: which frame a candidate evokes."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from frameid.annotation.vocabulary import Vocabulary
from frameid.inventory import split_lu
from frameid.model.calibration import Calibration
from frameid.model.head import Head
from frameid.model.reader import Reading
from frameid.text.candidates import Candidate, Entry
from frameid.text.word_classes import OF_POS, WordClass

type Ranking = list[tuple[int, float]]
"""Frame numbers with their probabilities, best first."""

_FLOOR = 1e-3
_OWN_BONUS = 1.5  # a user lists a sense because their text has it


def among_listed(
    reading: Reading, index: int, fits: Sequence[float], fitted: Calibration, vocabulary: Vocabulary
) -> Ranking:
    """`fits` says for each of the entry's frames how well the word's class suits its unit."""
    words, entry, _ = reading.candidates[index]
    if len(entry.frames) == 1:
        return [(entry.frames[0], 1.0)]
    logits = [value / fitted.listed_temperature for value in reading.listed[index]]
    if entry.own:
        untaught = any((lu, f) in vocabulary.untaught for f in entry.own for lu in entry.units(f))
        # The encoder knows this word's other frames by heart; the word network goes by the context.
        if untaught and len(words) == 1 and (senses := reading.senses.get(words[0])) is not None:
            logits = [math.log(_FLOOR + (senses.item(f) if f < len(senses) - 1 else 0)) for f in entry.frames]
        logits = [
            value + _OWN_BONUS * (f in entry.own) for f, value in zip(entry.frames, logits, strict=True)
        ]
    highest = max(logits)
    shares = [
        math.exp(value - highest) * max(fit * fit, _FLOOR) for value, fit in zip(logits, fits, strict=True)
    ]
    total = sum(shares)
    return sorted(
        ((f, share / total) for f, share in zip(entry.frames, shares, strict=True)), key=lambda p: -p[1]
    )


def with_bonus(logits: np.ndarray, entries: Iterable[Entry], bonus: float) -> np.ndarray:
    """Raise the frames that the lexicon lists. A generated unit counts by its weight."""
    raised = logits.copy()
    for row, entry in zip(raised, entries, strict=True):
        if entry.frames:
            row[list(entry.frames)] += np.maximum(bonus + np.log(np.maximum(entry.weights, 1e-6)), 0)
    return raised


def weighted(entry: Entry, fits: Sequence[float]) -> Entry:
    return entry._replace(
        weights=tuple(weight * fit for weight, fit in zip(entry.weights, fits, strict=True))
    )


def favoured(logits: np.ndarray, entries: Sequence[Entry], fitted: Calibration) -> np.ndarray:
    """The probability of every frame. A part stays with the entry, however unsure the model is."""
    temperatures = [[fitted.guessed_temperature if e.frames else fitted.open_temperature] for e in entries]
    raised = with_bonus(logits / temperatures, entries, fitted.bonus)
    shares = np.exp(raised - raised.max(1, keepdims=True))
    shares /= shares.sum(1, keepdims=True)
    for row, own, entry in zip(shares, logits, entries, strict=True) if fitted.lexicon_share else ():
        if part := fitted.lexicon_share * min(sum(entry.weights), 1):
            odds = entry.weights * np.exp(own[list(entry.frames)] / fitted.lexicon_temperature)
            row *= 1 - part
            row[list(entry.frames)] += part * odds / odds.sum()
    return shares


def _highest(shares: np.ndarray, top: int) -> np.ndarray:
    some = np.argpartition(-shares, min(top, shares.shape[1]) - 1)[:, :top]
    return np.take_along_axis(some, np.argsort(-np.take_along_axis(shares, some, 1), kind="stable"), 1)


def among_all(
    head: Head, vectors: np.ndarray, entries: Sequence[Entry], top: int, fitted: Calibration
) -> list[Ranking]:
    shares = favoured(head.all_frames(vectors), entries, fitted)
    best = shares.argmax(1)[:, None] if top == 1 else _highest(shares, top)
    pairs = zip(best.tolist(), np.take_along_axis(shares, best, 1).tolist(), strict=True)
    return [list(zip(frames, values, strict=True)) for frames, values in pairs]


def unit(reading: Reading, candidate: Candidate, frame: int, vocabulary: Vocabulary) -> str | None:
    """The lexical unit by which the candidate evokes `frame`, if the lexicon has one."""
    if len(lus := candidate.entry.units(frame)) < 2:
        return lus[0] if lus else None
    if reading.classes:
        classes = reading.classes[candidate.words[0]]
        likely = [lu for lu in lus if classes[OF_POS.get(split_lu(lu)[1], WordClass.OTHER)] > 0.6]
        lus = tuple(likely) or lus
    return vocabulary.forms.by_neighbours(lus, reading.window, candidate.words)
