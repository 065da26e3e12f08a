"""One run of training for targets and frames, from a pretrained encoder to finished weights."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import Path

from frameid.embeddings.vectors import Vectors
from frameid.hardware import torch_device
from frameid.network.pretrained import load_pretrained
from frameid.training.data import TrainingData
from frameid.training.frames.distillation import Teacher
from frameid.training.frames.examples import build_examples
from frameid.training.frames.fitting import train_frames
from frameid.training.frames.network import FrameNetwork
from frameid.training.frames.visual import piece_vectors
from frameid.training.recipe import FrameRecipe
from frameid.training.weights import FrameWeights


class EncoderTraining:
    """`word_vectors` are extra input to the encoder."""

    def __init__(
        self,
        data: TrainingData,
        recipe: FrameRecipe,
        device: str = "auto",
        word_vectors: Sequence[Vectors] = (),
    ) -> None:
        self.data, self.recipe, on = data, recipe, torch_device(device)
        transformer, self.tokenizer = load_pretrained(recipe.base)
        self.examples = build_examples(data, self.tokenizer, max(recipe.exemplars))
        extra = piece_vectors(self.tokenizer, len(transformer.words), word_vectors) if word_vectors else None
        first = FrameNetwork(transformer, len(data.frames), extra).to(on)
        self.networks = [first, *(deepcopy(first) for _ in range(recipe.members - 1))]

    def train(self, checkpoints: Path, teacher: FrameWeights | None = None) -> FrameWeights:
        """Go on from the folder `checkpoints`, if it holds those of this very run."""
        taught = None
        if teacher:
            examples = build_examples(self.data, teacher.tokenizer, max(self.recipe.exemplars))
            taught = Teacher(teacher, examples, self.networks[0].table.device)
        for member, network in enumerate(self.networks):
            recipe = self.recipe.model_copy(update={"seed": self.recipe.seed + member, "members": 1})
            train_frames(network, self.examples, recipe, checkpoints / f"member-{member}.safetensors", taught)
        members = [network.member() for network in self.networks]
        weights = FrameWeights(self.networks[0].transformer.shape, members, self.tokenizer)
        return weights.rounded_if_faithful(record.text for record in self.data.fulltext)
