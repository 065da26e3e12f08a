"""The role labeller and the word network in torch, for a GPU: all sentences of one length in one call.

Each takes and gives what its ONNX graph does, for many sentences.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from frameid.hardware import torch_device
from frameid.network.export import roles_from_onnx, words_from_onnx

type Arrays = Sequence[np.ndarray]


class _Batched:
    def __init__(self, device: str) -> None:
        self._device = torch_device(device)

    def _tensors(self, *arrays: np.ndarray) -> list[Tensor]:
        return [torch.from_numpy(array).to(self._device) for array in arrays]

    def _of_one_length(self, *columns: Arrays) -> Sequence[Arrays]:
        raise NotImplementedError

    @torch.inference_mode()
    def __call__(self, inputs: Sequence[Arrays]) -> list[Arrays]:
        by_length = defaultdict(list)
        for number, (states, *_) in enumerate(inputs):
            by_length[len(states)].append(number)
        outputs: dict[int, Arrays] = {}
        for numbers in by_length.values():
            columns = zip(*(inputs[number] for number in numbers), strict=True)
            outputs.update(zip(numbers, self._of_one_length(*columns), strict=True))
        return [outputs[number] for number in range(len(inputs))]


def _split(rows: Tensor, like: Arrays) -> list[np.ndarray]:
    return np.split(rows.cpu().numpy(), np.cumsum([len(each) for each in like[:-1]], dtype=int))


def _owners(rows: Arrays) -> np.ndarray:
    return np.repeat(np.arange(len(rows)), [len(each) for each in rows])


class BatchedRoles(_Batched):
    def __init__(self, model: bytes, device: str) -> None:
        super().__init__(device)
        self._network = roles_from_onnx(model).to(self._device)

    def _of_one_length(self, *columns: Arrays) -> Sequence[Arrays]:
        states, cases, marks, roles = columns
        owners, most = _owners(roles), max(each.shape[1] for each in roles)
        padded = np.zeros((len(owners), most, roles[0].shape[2]), np.float32)
        for rows, own in zip(np.split(padded, np.flatnonzero(np.diff(owners)) + 1), roles, strict=True):
            rows[:, : own.shape[1]] = own
        given = self._tensors(np.stack(states), np.stack(cases), owners, np.concatenate(marks), padded)
        proposals = self._network.propose(self._network.read(given[0], given[1])[given[2]], *given[3:])
        each = zip(roles, *(_split(part, roles) for part in proposals), strict=True)
        return [(firsts, lasts, logits[:, :, : own.shape[1] - 1]) for own, firsts, lasts, logits in each]


class BatchedWords(_Batched):
    def __init__(self, model: bytes, device: str) -> None:
        super().__init__(device)
        self._network = words_from_onnx(model).to(self._device)

    def _of_one_length(self, *columns: Arrays) -> Sequence[Arrays]:
        states, cases, asked = columns
        places = _owners(asked) * len(cases[0]) + np.concatenate(asked)
        classes, senses = self._network.logits(*self._tensors(np.stack(states), np.stack(cases), places))
        return list(zip(_split(classes.softmax(1), cases), _split(senses.softmax(1), asked), strict=True))
