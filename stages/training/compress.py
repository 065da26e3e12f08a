"""The compressed model's weights: a pruned student of finished models."""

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
from frameid.training.compression.parser import Weights
from frameid.training.compression.sentences import Sentences
from frameid.training.compression.teachers import Teachers
from frameid.training.data import TrainingData
from frameid.training.weights import FrameWeights, RoleWeights, WordWeights
from frameid.training.words.examples import as_headlines, from_semcor, with_disguised_names
from frameid.wordnet.graph import WordNet
from stages import paths
from stages.params import Params, run
from stages.training.inputs import COMPRESSED, WEIGHTS, folder, step, training_data

_FULLTEXT_REPEATS = 8
_CORPORA = ("europarl_raw", "state_union", "gutenberg")  # those whose terms leave the model free for any use


def _texts(params: Params, data: TrainingData) -> Iterator[str]:
    records = data.fulltext * _FULLTEXT_REPEATS + data.all_exemplars() + data.definitions()
    yield from (record.text for record in records)
    wordnet, chance = WordNet.load(paths.WORDNET), random.Random(0)
    yield from chain(wordnet.glosses, *wordnet.examples)
    semcor = list(from_semcor(locate("semcor", params.fetch.folder), wordnet, {}))
    named = list(with_disguised_names(semcor, chance))
    for sentence in chain(semcor, named, as_headlines(semcor + named, chance)):
        yield " ".join(token.text for token in sentence)
    for text in nltk_texts("en", params.fetch.folder, _CORPORA):
        yield from (text[start:end] for start, end in sentence_spans(text))


def texts(params: Params, data: TrainingData, corpus: str) -> Iterator[str]:
    """Less every copy of a dev or test sentence."""
    banned = {text_key(record.text) for record in Corpus.load(paths.fulltext(corpus)).records("dev", "test")}
    return (text for text in _texts(params, data) if text_key(text) not in banned)


def _finished(name: str) -> Weights:
    frames, roles, words = (folder(name, part) / WEIGHTS for part in ("frames", "roles", "words"))
    return Weights(
        FrameWeights.load(frames),
        RoleWeights.load(roles) if roles.exists() else None,
        WordWeights.load(words) if words.exists() else None,
    )


def main(params: Params) -> None:
    names, shares = zip(*params.compression.teachers.items(), strict=True)
    data, recipe = training_data(params, names[0]), params.compression.recipe
    device = torch_device(params.contextual_device)
    teachers = Teachers([_finished(name) for name in names], shares, data.lexicon, device)
    sentences = Sentences.of(
        texts(params, data, params.contextual[names[0]].corpus), data.forms, teachers.tokenizer
    )
    noted = params.compression.model_dump(mode="json")
    with (
        step(COMPRESSED, "frames", noted) as (frames, checkpoints),
        step(COMPRESSED, "roles", noted) as (roles, _),
        step(COMPRESSED, "words", noted) as (words, _),
    ):
        encoder, labeller, word_network = compress(sentences, teachers, recipe, checkpoints)
        encoder.rounded_if_faithful(record.text for record in data.fulltext).save(frames / WEIGHTS)
        labeller.save(roles / WEIGHTS)
        word_network.save(words / WEIGHTS)


if __name__ == "__main__":
    run(main)
