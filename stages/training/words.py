"""The network of one model for word classes and guesses: trained, or taken from a release."""

from collections import defaultdict

import pyarrow.parquet as pq

from frameid.datasets.fetching.locate import locate
from frameid.training.weights import FrameWeights, WordWeights
from frameid.training.words.fitting import SenseText, train_words
from frameid.wordnet.graph import WordNet
from stages import paths
from stages.params import Params, run
from stages.params.encoder import Release
from stages.training.inputs import WEIGHTS, folder, step, training_data
from stages.training.lexicons import generated_units
from stages.training.releases import released


def main(params: Params, name: str) -> None:
    recipe = params.contextual[name].words or params.contextual[name].release
    with step(name, "words", recipe and recipe.model_dump(mode="json")) as (draft, checkpoints):
        if isinstance(recipe, Release):
            with released(recipe) as stored:
                if weights := WordWeights.from_stored(stored):
                    weights.save(draft / WEIGHTS)
        elif recipe:
            links: dict[str, dict[str, float]] = defaultdict(dict)
            for row in pq.read_table(paths.LEXICON / "synsets.parquet").to_pylist():
                links[row["synset"]][row["frame"]] = row["score"]
            data, semcor = training_data(params, name), locate("semcor", params.fetch.folder)
            senses = SenseText(
                semcor, WordNet.load(paths.WORDNET), links, generated_units("en", data.lexicon)
            )
            encoder = FrameWeights.load(folder(name, "frames") / WEIGHTS)
            train_words(data, senses, encoder, recipe, checkpoints, params.contextual_device).save(
                draft / WEIGHTS
            )


if __name__ == "__main__":
    run(main)
