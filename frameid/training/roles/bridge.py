"""Putting a trained role labeller behind another encoder, by a linear map between the two kinds of states."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor

from frameid.network.encoding import encode_words, piece_encoder
from frameid.network.roles import RoleNetwork
from frameid.records import Record
from frameid.text.windows import Splitter, Window
from frameid.training.frames.network import least_squares
from frameid.training.states import States
from frameid.training.weights import FrameWeights

_SAMPLE = 2000  # sentences


def behind(network: RoleNetwork, weight: Tensor, bias: Tensor) -> RoleNetwork:
    """A labeller that makes of `states` what `network` makes of `states @ weight.T + bias`."""
    weights = network.state_dict()
    weights["join.bias"] = weights["join.bias"] + weights["join.weight"] @ bias
    weights["join.weight"] = weights["join.weight"] @ weight
    moved = RoleNetwork(network.architecture._replace(states=weight.shape[1]))
    moved.load_state_dict(weights)
    return moved


def bridged(
    network: RoleNetwork,
    teacher: FrameWeights,
    states: States,
    windows: Sequence[Window],
    records: Sequence[Record],
) -> tuple[RoleNetwork, States]:
    """The teacher's labeller behind `states`, which are those of `windows`, and those states standardised.

    The map is fitted on the sentences that `records` share with the windows. Standardising keeps a few large
    dimensions from drowning the rest under dropout.
    """
    numbers, splitter = {window.keys: n for n, window in enumerate(windows)}, Splitter(teacher.tokenizer)
    shared = [w for record in records for w in splitter(Record(record.text)) if w.keys in numbers][:_SAMPLE]
    sums, sizes = encode_words(piece_encoder(next(teacher.encoders()), "cpu"), shared, splitter.marks)
    theirs = torch.from_numpy(sums / sizes[:, None]).float()
    words = np.concatenate([states.starts[numbers[w.keys]] + np.arange(len(w.keys)) for w in shared])
    ours, _ = states.take(words, torch.device("cpu"))
    gain = theirs.std(0).mean() / ours.std(0).clamp(min=1e-4)
    weight = least_squares((ours - ours.mean(0)) * gain, theirs - theirs.mean(0))
    return behind(network, weight.T, theirs.mean(0)), replace(states, standard=(gain, -gain * ours.mean(0)))
