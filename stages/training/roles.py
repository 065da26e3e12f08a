"""The role labeller of one model."""

from dataclasses import replace

from safetensors.torch import load_file

from frameid.training.roles.fitting import train_roles
from frameid.training.roles.labels import model_labelled
from frameid.training.transfer.taught import Taught
from frameid.training.weights import FrameWeights, RoleWeights
from stages import paths
from stages.params import Params, run
from stages.training.inputs import WEIGHTS, folder, step, training_data
from stages.training.releases import released
from stages.training.transfer import BRIDGE, transfer


def main(params: Params, name: str) -> None:
    model, device = params.contextual[name], params.contextual_device
    with step(name, "roles", model.roles and model.roles.model_dump(mode="json")) as (draft, checkpoints):
        if not model.roles:
            return
        data, encoder = training_data(params, name), FrameWeights.load(folder(name, "frames") / WEIGHTS)
        if model.labels.suffix == ".parquet":
            data = replace(data, fulltext=data.fulltext + model_labelled(data.exemplars, model.labels))
        if model.transfer:
            bridge = load_file(folder(name, "frames") / BRIDGE)
            transferring, taught = transfer(model, model.transfer, data), Taught.load(paths.TAUGHT)
            weights = transferring.roles(taught, encoder, bridge, model.roles, checkpoints, device)
        elif model.teacher:
            with released(model.teacher) as stored:
                start, teacher = RoleWeights.from_stored(stored), FrameWeights.from_stored(stored)
            weights = train_roles(data, encoder, model.roles, checkpoints, device, start, teacher=teacher)
        else:
            weights = train_roles(data, encoder, model.roles, checkpoints, device)
        if weights:
            weights.save(draft / WEIGHTS)


if __name__ == "__main__":
    run(main)
