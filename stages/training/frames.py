"""The encoder of one model, for targets and frames: trained, taught, or taken from a release."""

from safetensors.torch import save_file

from frameid.embeddings.vectors import Vectors
from frameid.training.frames.run import EncoderTraining
from frameid.training.frames.visual import by_word
from frameid.training.transfer.taught import Taught
from frameid.training.weights import FrameWeights
from frameid.wordnet.graph import WordNet
from stages import paths
from stages.params import Params, run
from stages.params.encoder import Contextual
from stages.training.inputs import WEIGHTS, step, training_data
from stages.training.releases import released
from stages.training.transfer import BRIDGE, transfer


def visual_vectors() -> list[Vectors]:
    pictured = by_word(Vectors.load(paths.EMBEDDINGS / "visual"), WordNet.load(paths.WORDNET))
    return [Vectors.load(paths.EMBEDDINGS / "imagined" / "en"), pictured]


def teacher_of(model: Contextual) -> FrameWeights | None:
    if model.teacher:
        with released(model.teacher) as folder:
            return FrameWeights.from_stored(folder)
    return FrameWeights.load(path) if (path := model.labels / WEIGHTS).exists() else None


def main(params: Params, name: str) -> None:
    model, device = params.contextual[name], params.contextual_device
    recipe = (model.release or model.recipe).model_dump(mode="json")
    if model.transfer:
        recipe["transfer"] = model.transfer.model_dump(mode="json", exclude={"threshold"})
    if model.teacher:
        recipe["teacher"] = model.teacher.model_dump(mode="json")
    with step(name, "frames", recipe) as (draft, checkpoints):
        if model.release:
            with released(model.release) as folder:
                weights = FrameWeights.from_stored(folder)
        elif model.transfer:
            transferring = transfer(model, model.transfer, training_data(params, name))
            weights, bridge = transferring.frames(
                Taught.load(paths.TAUGHT), model.recipe, checkpoints, device
            )
            save_file(bridge, draft / BRIDGE)
        else:
            vectors = visual_vectors() if model.visual else ()
            training = EncoderTraining(training_data(params, name), model.recipe, device, vectors)
            weights = training.train(checkpoints, teacher_of(model))
        weights.save(draft / WEIGHTS)


if __name__ == "__main__":
    run(main)
