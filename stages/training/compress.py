"""The bundled model's weights: a pruned student of finished models."""

import random
from collections.abc import Iterator
from itertools import chain

from frameid.datasets.corpus import Corpus
from frameid.datasets.fetching.locate import locate
from frameid.datasets.splits import text_key
from frameid.hardware import torch_device
from frameid.lexicon.spaces.texts import nltk_texts
from frameid.text.sentences import sentence_spans
from frameid.training.compression.fitting import compress
from frameid.training.compression.sentences import Sentences
from frameid.training.compression.teachers import Teachers
from frameid.training.data import TrainingData
from frameid.training.words.examples import as_headlines, from_semcor, with_disguised_names
from frameid.wordnet.graph import WordNet
from stages import paths
from stages.params import Params, run
from stages.training.inputs import WEIGHTS, step, training_data

_FULLTEXT_REPEATS = 8
_LEFT_OUT = ("reuters", "gutenberg")  # the one is kept for the benchmarks, and the other's English is old


def _texts(params: Params, data: TrainingData) -> Iterator[str]:
    records = data.fulltext * _FULLTEXT_REPEATS + data.all_exemplars() + data.definitions()
    yield from (record.text for record in records)
    wordnet, chance = WordNet.load(paths.WORDNET), random.Random(0)
    yield from chain(wordnet.glosses, *wordnet.examples)
    semcor = list(from_semcor(locate("semcor", params.fetch.folder), wordnet, {}))
    named = list(with_disguised_names(semcor, chance))
    for sentence in chain(named, as_headlines(semcor + named, chance)):
        yield " ".join(token.text for token in sentence)
    for text in nltk_texts("en", params.fetch.folder, _LEFT_OUT):
        yield from (text[start:end] for start, end in sentence_spans(text))


def texts(params: Params, data: TrainingData, corpus: str) -> Iterator[str]:
    """Less every copy of a dev or test sentence."""
    banned = {text_key(record.text) for record in Corpus.load(paths.fulltext(corpus)).records("dev", "test")}
    return (text for text in _texts(params, data) if text_key(text) not in banned)


def main(params: Params) -> None:
    names, shares = zip(*params.compression.teachers.items(), strict=True)
    data, recipe = training_data(params, names[0]), params.compression.recipe
    teachers = Teachers(
        [paths.MODELS / name for name in names], shares, torch_device(params.contextual_device)
    )
    sentences = Sentences.of(
        texts(params, data, params.contextual[names[0]].corpus), data.forms, teachers.tokenizer
    )
    noted = params.compression.model_dump(mode="json")
    with (
        step("bundled", "frames", noted) as (frames, checkpoints),
        step("bundled", "roles", noted) as (roles, _),
        step("bundled", "words", noted) as (words, _),
    ):
        trained = compress(sentences, teachers, recipe, checkpoints)
        for weights, draft in zip(trained, (frames, roles, words), strict=True):
            weights.save(draft / WEIGHTS)


if __name__ == "__main__":
    run(main)
