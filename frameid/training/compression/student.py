"""The student as it starts: the first teacher, with fewer layers and inner units and a narrower labeller."""

from copy import deepcopy

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from frameid.errors import FrameIdError
from frameid.network.roles import RoleArchitecture, RoleNetwork
from frameid.network.transformer import Transformer
from frameid.training.compression.parser import Parser
from frameid.training.compression.teachers import Teachers
from frameid.training.frames.network import FrameNetwork
from frameid.training.recipe import CompressionRecipe
from frameid.training.weights import RoleWeights


@torch.no_grad()
def pruned(whole: Transformer, layers: int, inner: int, ids: Tensor) -> Transformer:
    """Evenly spaced layers, each with the inner units that move its output most on the sample `ids`."""
    if layers > whole.shape.layers or inner > whole.shape.inner:
        raise FrameIdError(
            f"The teacher has only {whole.shape.layers} layers of {whole.shape.inner} inner units."
        )
    active: list[Tensor] = []
    hooks = [
        module.register_forward_pre_hook(lambda _, given: active.append(given[0][ids >= 0]))
        for name, module in whole.named_modules()
        if name.endswith(".down")
    ]
    whole(ids)
    for hook in hooks:
        hook.remove()
    weights = {name: weight for name, weight in whole.state_dict().items() if not name.startswith("layers.")}
    for place, number in enumerate(np.linspace(0, whole.shape.layers - 1, layers).round().astype(int)):
        own, mean = whole.layers[number].state_dict(), active[number].mean(0)
        down = own["down.weight"]
        kept = (active[number].std(0) * down.norm(dim=0)).topk(inner).indices
        own |= {name: own[name][kept] for name in ("up.weight", "up.bias")}
        own |= {
            "down.weight": down[:, kept],
            "down.bias": own["down.bias"] + down @ mean.index_fill(0, kept, 0),
        }
        weights |= {f"layers.{place}.{name}": weight for name, weight in own.items()}
    return Transformer.from_weights(whole.shape._replace(layers=layers, inner=inner), weights)


class _Relearning(FrameNetwork):
    """Its embeddings learn too: they cost no arithmetic, and take over what the lost units knew of words."""

    def __init__(self, transformer: Transformer, frames: int) -> None:
        super().__init__(transformer, frames)
        self.changes = nn.Parameter(torch.zeros_like(transformer.words))

    def added(self, ids: Tensor) -> Tensor:
        return functional.embedding(ids.clamp(min=0), self.changes)


class Student(Parser):
    """A role's vector is a part of its own plus a linear map of the teachers', which all roles train."""

    def __init__(self, teachers: Teachers, recipe: CompressionRecipe, sample: Tensor) -> None:
        first = teachers.first
        frames = _Relearning(
            pruned(first.frames.transformer, recipe.layers, recipe.inner, sample), len(first.rows)
        )
        frames.table.data = first.frames.table.detach().clone()
        frames.detector_by_shape.data = first.frames.detector_by_shape.detach().clone()
        sizes = recipe.sentence_width, recipe.sentence_layers, recipe.width, recipe.target_layers
        labeller = RoleNetwork(RoleArchitecture(first.labeller.architecture.states, *sizes))
        if recipe.sentence_width == first.labeller.architecture.sentence_width:
            read = {
                n: w
                for n, w in first.labeller.state_dict().items()
                if n.startswith(("cases", "join", "sentence"))
            }
            labeller.load_state_dict(read, strict=False)
        taught = torch.cat([one.vectors / one.vectors.std() for one in teachers.parsers.values()], 1).cpu()
        super().__init__(frames, RoleWeights(labeller, taught), deepcopy(first.words), teachers.lexicon)
        self.turn = nn.Linear(self.vectors.shape[1], recipe.width)
        self.own = nn.Parameter(torch.zeros(len(self.vectors), recipe.width))

    def role_vectors(self) -> Tensor:
        return self.turn(self.vectors) + self.own
