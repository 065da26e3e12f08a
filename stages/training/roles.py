"""The role labeller of one model."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from safetensors.torch import load_file

from frameid.training.recipe import RoleRecipe
from frameid.training.roles.fitting import train_roles
from frameid.training.roles.labels import model_labelled
from frameid.training.transfer.taught import Taught
from frameid.training.weights import FrameWeights, RoleWeights
from stages import paths
from stages.params import Params, run
from stages.params.encoder import Contextual
from stages.training.inputs import WEIGHTS, folder, step, training_data
from stages.training.releases import released
from stages.training.transfer import BRIDGE, transfer


def _start(model: Contextual) -> tuple[RoleWeights | None, FrameWeights | None]:
    """The labeller that goes on learning, and the encoder that it reads, if that is not the model's own."""
    if not (source := model.release or model.teacher):
        return None, None
    with released(source) as stored:
        return RoleWeights.from_stored(stored), None if model.release else FrameWeights.from_stored(stored)


def _trained(
    params: Params, name: str, recipes: Sequence[RoleRecipe], checkpoints: Path
) -> Iterator[RoleWeights | None]:
    model, device = params.contextual[name], params.contextual_device
    data, encoder = training_data(params, name), FrameWeights.load(folder(name, "frames") / WEIGHTS)
    if model.transfer:
        bridge = load_file(folder(name, "frames") / BRIDGE)
        transferring, taught = transfer(model, model.transfer, data), Taught.load(paths.TAUGHT)
        yield from (transferring.roles(taught, encoder, bridge, one, checkpoints, device) for one in recipes)
        return
    labelled = model_labelled(data.exemplars, model.labels) if model.labels.suffix == ".parquet" else []
    for recipe in recipes:
        start, teacher = _start(model)
        yield train_roles(data, encoder, recipe, checkpoints, device, start, teacher=teacher, taught=labelled)


def main(params: Params, name: str) -> None:
    model = params.contextual[name]
    noted = model.model_dump(mode="json")
    recipes = [noted["roles"], *noted["soup"]] if model.soup else noted["roles"]
    with step(name, "roles", recipes) as (draft, checkpoints):
        trained = _trained(params, name, [model.roles, *model.soup], checkpoints) if model.roles else ()
        if labellers := [weights for weights in trained if weights]:
            RoleWeights.mean(labellers).save(draft / WEIGHTS)


if __name__ == "__main__":
    run(main)
