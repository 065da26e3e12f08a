"""Trained weights in full precision, as they pass from one step of a model's making to the next."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer
from torch import Tensor

from frameid.files import atomic_file
from frameid.network.encoding import encode_words, piece_encoder
from frameid.network.export import roles_from_onnx, words_from_onnx
from frameid.network.graph import from_onnx, to_onnx
from frameid.network.role_table import RoleTable
from frameid.network.roles import RoleArchitecture, RoleNetwork
from frameid.network.transformer import Architecture
from frameid.network.words import WordArchitecture, WordNetwork
from frameid.records import Record
from frameid.text.windows import Splitter

_SAMPLE = 64  # windows on which int8 is checked
_LEAST_COSINE = 0.98  # between int8 states and the true ones: MiniLM has 0.99; MPNet 0.9, or 0.99 by piece


def _save(path: Path, tensors: Mapping[str, Tensor], **notes: Any) -> None:
    with atomic_file(path) as draft:
        save_file(
            {name: t.cpu().contiguous() for name, t in tensors.items()}, draft, {"notes": json.dumps(notes)}
        )


def _load(path: Path) -> tuple[dict[str, Tensor], dict[str, Any]]:
    with safe_open(path, "pt") as file:
        return load_file(path), json.loads(file.metadata()["notes"])


class Member(NamedTuple):
    """One network for frames."""

    encoder: dict[str, Tensor]
    table: Tensor
    detectors: Tensor


@dataclass(frozen=True, eq=False)
class FrameWeights:
    architecture: Architecture
    members: Sequence[Member]
    tokenizer: Tokenizer
    int8: bool = False
    by_piece: bool = False

    @classmethod
    def from_stored(cls, folder: Path) -> Self:
        """From the files of a model folder with one network."""
        transformer = from_onnx(encoder := (folder / "encoder.0.onnx").read_bytes())
        with np.load(folder / "head.npz", allow_pickle=False) as head:
            member = Member(
                transformer.state_dict(), *(torch.tensor(head[n]).float() for n in ("table", "detectors"))
            )
        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        int8, by_piece = (kind in encoder for kind in (b"DynamicQuantizeMatMul", b"ReduceMax"))
        return cls(transformer.shape, [member], tokenizer, int8, by_piece)

    def encoders(self) -> Iterator[bytes]:
        return (
            to_onnx(self.architecture, member.encoder, int8=self.int8, by_piece=self.by_piece)
            for member in self.members
        )

    def rounded_if_faithful(self, texts: Iterable[str]) -> Self:
        """In the quickest form that leaves the states of the first texts' words as good as unchanged."""
        splitter = Splitter(self.tokenizer)
        sample = list(islice((window for text in texts for window in splitter(Record(text))), _SAMPLE))

        def last_states(weights: FrameWeights) -> Tensor:
            states, _ = encode_words(piece_encoder(next(weights.encoders()), "cpu"), sample, splitter.marks)
            return torch.from_numpy(states[:, self.architecture.width :])

        true = last_states(exact := replace(self, int8=False, by_piece=False))
        for rounded in (replace(self, int8=True, by_piece=by_piece) for by_piece in (False, True)):
            if torch.cosine_similarity(true, last_states(rounded)).mean() >= _LEAST_COSINE:
                return rounded
        return exact

    def save(self, path: Path) -> None:
        tensors = {
            f"{number}/{name}": tensor
            for number, (encoder, table, detectors) in enumerate(self.members)
            for name, tensor in {**encoder, "table": table, "detectors": detectors}.items()
        }
        _save(
            path,
            tensors,
            architecture=self.architecture,
            int8=self.int8,
            by_piece=self.by_piece,
            tokenizer=self.tokenizer.to_str(),
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        tensors, notes = _load(path)
        members = []
        for number in range(sum(name.endswith("/table") for name in tensors)):
            own = {name.partition("/")[2]: t for name, t in tensors.items() if name.startswith(f"{number}/")}
            members.append(Member(own, own.pop("table"), own.pop("detectors")))
        return cls(
            Architecture(*notes["architecture"]),
            members,
            Tokenizer.from_str(notes["tokenizer"]),
            notes["int8"],
            notes["by_piece"],
        )


class RoleWeights(NamedTuple):
    network: RoleNetwork
    vectors: Tensor  # a row for each frame, followed by one for each of its roles

    @classmethod
    def mean(cls, labellers: Sequence[RoleWeights]) -> RoleWeights:
        """A model soup. The labellers must have gone on from one start."""
        network, each = deepcopy(labellers[0].network), [one.network.state_dict() for one in labellers]
        network.load_state_dict({name: torch.stack([own[name] for own in each]).mean(0) for name in each[0]})
        return cls(network, torch.stack([one.vectors for one in labellers]).mean(0))

    @classmethod
    def from_stored(cls, folder: Path) -> RoleWeights | None:
        """From the files of a model folder, if it has a role labeller."""
        if not (graph := folder / "roles.onnx").exists():
            return None
        vectors = RoleTable.load(folder / "roles.npz").vectors()
        return cls(roles_from_onnx(graph.read_bytes()), torch.from_numpy(vectors))

    def save(self, path: Path) -> None:
        _save(
            path,
            {**self.network.state_dict(), "vectors": self.vectors},
            architecture=self.network.architecture,
        )

    @classmethod
    def load(cls, path: Path) -> RoleWeights:
        tensors, notes = _load(path)
        network, vectors = RoleNetwork(RoleArchitecture(*notes["architecture"])), tensors.pop("vectors")
        network.load_state_dict(tensors)
        return cls(network, vectors)


class WordWeights(NamedTuple):
    network: WordNetwork

    @classmethod
    def from_stored(cls, folder: Path) -> WordWeights | None:
        """From the files of a model folder, if it has a word network."""
        graph = folder / "words.onnx"
        return cls(words_from_onnx(graph.read_bytes())) if graph.exists() else None

    def save(self, path: Path) -> None:
        _save(path, self.network.state_dict(), architecture=self.network.architecture)

    @classmethod
    def load(cls, path: Path) -> WordWeights:
        tensors, notes = _load(path)
        network = WordNetwork(WordArchitecture(*notes["architecture"]))
        network.load_state_dict(tensors)
        return cls(network)
