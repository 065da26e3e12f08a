"""Learn English sense disambiguation from SemCor, and measure it."""

from typing import Any

from frameid.datasets.fetching.locate import locate
from frameid.disambiguation.disambiguator import Disambiguator
from frameid.disambiguation.semcor import read_semcor
from frameid.disambiguation.training import train
from frameid.embeddings.contextual import ContextEncoder
from frameid.files import write_json
from frameid.hardware import one_blas_thread
from frameid.wordnet.graph import WordNet
from stages import paths
from stages.params import Params, run

MODEL = paths.MODELS / "senses"


def learn(params: Params, wordnet: WordNet, *, english: bool) -> tuple[Disambiguator, dict[str, Any]]:
    documents = list(read_semcor(locate("semcor", params.fetch.folder), wordnet))
    encoder = ContextEncoder(params.senses.encoder if english else params.senses.multilingual_encoder)
    return train(documents, wordnet, encoder, english=english)


@one_blas_thread()
def main(params: Params) -> None:
    model, figures = learn(params, WordNet.load(paths.WORDNET), english=True)
    model.save(MODEL)
    write_json(paths.METRICS / "senses.json", figures)


if __name__ == "__main__":
    run(main)
