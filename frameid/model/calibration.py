"""The few numbers that turn a model's logits into probabilities and decisions."""

import math
from collections.abc import Sequence
from typing import NamedTuple


class Calibration(NamedTuple):
    """Fitted on dev data, after export. A model of format 1 has the fields up to `threshold`."""

    listed_temperature: float = 1.0  # among the lexicon's frames
    open_temperature: float = 1.0  # among all frames
    guessed_temperature: float = 1.0  # among all frames, where only the words are given and not their unit
    bonus: float = 5.0  # for the frames that the lexicon lists for such words
    evokes_slope: float = 1.0
    evokes_offset: float = 0.0
    threshold: float = 0.5  # the probability from which a listed word counts as a target
    length_bonus: float = 1.0  # what each further word adds to that probability, where two targets overlap
    guess_weights: Sequence[float] = (1.0, 0.0, 0.0, 0.0)  # of a guess's evidence, in a logistic model
    guess_offset: float = 0.0
    guess_threshold: float = 0.55  # a wrong frame is worse than none
    role_slope: float = 1.0
    role_offset: float = 0.0
    role_threshold: float = 0.4
    lexicon_share: float = 0.0  # of the probability, that a generated lexicon keeps for its own frames
    lexicon_temperature: float = 1.0  # among those


def sigmoid(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)


def logit(probability: float) -> float:
    return math.log((probability + 1e-6) / (1 - probability + 2e-6))
