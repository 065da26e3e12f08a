"""What the stages of one model read, and where they keep its weights."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from frameid.datasets.corpus import Corpus
from frameid.files import atomic_folder, write_json
from frameid.inventory import Lexicon
from frameid.training.data import TrainingData, completed
from stages import paths
from stages.params import Params
from stages.params.corpora import GERMAN

WEIGHTS = "weights.safetensors"
COMPRESSED = "compressed"
"""The model that `compression` makes, and which has no entry under `contextual`."""


def folder(name: str, step: str) -> Path:
    return paths.DATA / "weights" / name / step


def training_data(params: Params, name: str) -> TrainingData:
    """The train split and the exemplars, less every copy of a dev or test sentence."""
    corpus = params.contextual[name].corpus
    lexicon, fulltext = Lexicon.load(paths.lexicon(corpus)), Corpus.load(paths.fulltext(corpus))
    train = fulltext.records("train")
    if corpus == GERMAN:  # its lexicon names no roles, and it has no exemplars
        data = TrainingData(completed(lexicon, train), train, [], "de")
    else:
        data = TrainingData(lexicon, train, Corpus.load(paths.exemplars(corpus)).records())
    return data.without(fulltext.records("dev", "test"))


@contextmanager
def step(name: str, title: str, recipe: object) -> Iterator[tuple[Path, Path]]:
    """A folder for the weights, and one for checkpoints, which outlives a killed run."""
    checkpoints = paths.DATA / "checkpoints" / name / title
    with atomic_folder(folder(name, title)) as draft:
        write_json(draft / "recipe.json", recipe)
        yield draft, checkpoints
    shutil.rmtree(checkpoints, ignore_errors=True)
