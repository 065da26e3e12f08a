"""Frames for the words and senses that the lexicon lacks: by context and the induced lexicon."""

import math
from typing import NamedTuple

import numpy as np

from frameid.annotation import targets
from frameid.annotation.frames import Ranking, among_listed
from frameid.annotation.vocabulary import Vocabulary
from frameid.model.calibration import Calibration, logit, sigmoid
from frameid.model.reader import Reading
from frameid.text.guesses import InducedUnit
from frameid.text.word_classes import OF_POS, WordClass

_UNFORESEEN = 0.01  # the share of a frame that the induced lexicon does not give the word
_LEAST_CONTEXT = 0.003
_DOUBT = 0.02
_FRAMELESS = 0.1  # the chance that a frame fits a word that is labelled as having none


class Guess(NamedTuple):
    """`context` and `prior` are what the sentence and the induced lexicon say for the best frame."""

    lu: str | None
    ranking: Ranking
    context: float
    prior: float
    new_sense: bool  # the word is listed, but not for this frame
    bound: float  # the most that its chance can be: a name gets no frame
    labelled: float | None = None  # its chance, where labels give that

    @property
    def evidence(self) -> tuple[float, ...]:
        return logit(self.context), logit(self.prior), math.log(self.ranking[0][1]), self.new_sense

    def chance(self, fitted: Calibration) -> float:
        """The probability that the best frame fits."""
        if self.labelled is not None:
            return self.labelled * self.bound
        weighed = sum(w * value for w, value in zip(fitted.guess_weights, self.evidence, strict=True))
        return sigmoid(weighed + fitted.guess_offset) * self.bound

    def scores(self, fitted: Calibration) -> Ranking:
        """The best frame has `chance`, and the others their part of what is left."""
        (best, top), *others = self.ranking
        chance = self.chance(fitted)
        scale = min(chance / top, (1 - chance) / max(1 - top, 1e-9))
        return [(best, chance), *((frame, share * scale) for frame, share in others)]


def _listed(
    reading: Reading, word: int, vocabulary: Vocabulary, fitted: Calibration
) -> tuple[dict[int, float], float]:
    """The shares of a word's listed frames, less where it is hardly a target; and their `sense_fit`."""
    for index, candidate in enumerate(reading.candidates):
        if candidate.words == (word,) and candidate.entry.frames:
            fits = targets.frame_fits(reading, candidate)
            share = max(fits) * math.sqrt(targets.chance(reading, index, fitted))
            ranking = among_listed(reading, index, fits, fitted, vocabulary)
            return {frame: p * share for frame, p in ranking}, targets.sense_fit(reading, candidate)
    return {}, 1.0


def _labelled(unit: InducedUnit, senses: np.ndarray, bound: float) -> Guess:
    """The labels say how often a frame fits at all, and the context only chooses among them."""
    joint = {f: share * math.sqrt(senses.item(f) + _DOUBT) for f, share in unit.shares.items()}
    ranking = _ranked(joint)
    return Guess(unit.lu, ranking, 0, 0, False, bound, sum(unit.shares.values()) * ranking[0][1])


def _ranked(weights: dict[int, float]) -> Ranking:
    total = sum(weights.values())
    return sorted(((frame, value / total) for frame, value in weights.items()), key=lambda p: (-p[1], p[0]))


def guess(reading: Reading, word: int, vocabulary: Vocabulary, fitted: Calibration, pos: str = "") -> Guess:
    """`word` is one of the reading's `senses`; `pos` is its part of speech, where that is given."""
    senses, classes, form = reading.senses[word], reading.classes[word], reading.window.keys[word]
    unit = max(
        vocabulary.guesses.units(form) if vocabulary.guesses else (),
        # Of "saw" as a form of see.v and as saw.v, the one with frames wins a tie.
        key=lambda u: (u.pos == pos) + classes[OF_POS[u.pos]] + 1e-4 * (sum(u.shares.values()) + u.labelled),
        default=InducedUnit("", "", {}),
    )
    common = max(1 - classes[WordClass.NAME] - classes[WordClass.TITLE] - classes[WordClass.OTHER], 0)
    listed, in_listed_sense = _listed(reading, word, vocabulary, fitted)
    labelled = unit.labelled and not any(share > _UNFORESEEN for share in listed.values())
    if labelled and unit.shares:
        return _labelled(unit, senses, common)
    shares = unit.shares | listed
    frames = {*shares, int(senses[:-1].argmax())}
    ranking = _ranked(
        {f: math.sqrt(shares.get(f, 0) + _UNFORESEEN) * (senses.item(f) + _LEAST_CONTEXT) for f in frames}
    )
    best = ranking[0][0]
    return Guess(
        unit.lu or None,
        ranking,
        senses.item(best),
        min(shares.get(best, 0) + _UNFORESEEN, 0.99),
        any(listed.values()) and best not in listed,
        common * (in_listed_sense if best in listed else 1),
        _FRAMELESS if labelled else None,
    )
