"""One model's roles for all that the English tagger finds in a sample of the exemplars."""

import random

import frameid
from frameid.progress import progress
from frameid.training.roles.labels import save_labels
from stages import paths
from stages.params import Params, run
from stages.training.inputs import training_data
from stages.training.releases import released

SENTENCES = 30_000


def main(params: Params, name: str) -> None:
    model = params.contextual[name]
    texts = sorted({record.text for record in training_data(params, name).exemplars})
    sample = random.Random(model.recipe.seed).sample(texts, min(SENTENCES, len(texts)))
    with released(model.teacher) as folder:
        found = list(progress(frameid.load(folder).pipe(sample, roles=False), "Finding targets", len(sample)))
    tagged = frameid.load(paths.MODELS / name, device=params.contextual_device).pipe(found, keep_frames=True)
    path = paths.PREDICTIONS / model.corpus / f"{name}-roles.parquet"
    save_labels(progress(tagged, "Labelling roles", len(found)), path)


if __name__ == "__main__":
    run(main)
