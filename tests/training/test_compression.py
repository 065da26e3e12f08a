"""Pruning, and a student that learns from finished models."""

from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

import frameid
from frameid.annotation.building.export import to_parts
from frameid.errors import FrameIdError
from frameid.inventory import Lexicon
from frameid.model.folder import ModelFolder
from frameid.network.transformer import Architecture, Transformer
from frameid.network.words import WordArchitecture, WordNetwork
from frameid.records import Record
from frameid.text.windows import Splitter
from frameid.training.compression.fitting import compress
from frameid.training.compression.parser import Weights, by_word
from frameid.training.compression.sentences import Sentences
from frameid.training.compression.student import pruned
from frameid.training.compression.teachers import Teachers
from frameid.training.data import TrainingData, completed
from frameid.training.frames.run import EncoderTraining
from frameid.training.recipe import CompressionRecipe, FrameRecipe, RoleRecipe
from frameid.training.roles.fitting import train_roles
from frameid.training.weights import WordWeights
from tests.tiny_encoder import corpus, write_base

CPU = torch.device("cpu")
DATA = TrainingData(completed(Lexicon((), ()), corpus()), corpus(), [])
TEXTS = [record.text for record in corpus()]
RECIPE = CompressionRecipe(
    layers=2, inner=16, sentence_width=32, width=24, epochs=25, batch_pieces=128, learning_rate=0.02
)


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    folder = tmp_path_factory.mktemp("teacher")
    write_base(folder / "base", attentive=True)
    recipe = FrameRecipe(base=str(folder / "base"), exemplars=(0,) * 15, batch_pieces=128, learning_rate=3e-3)
    encoder = EncoderTraining(DATA, recipe, "cpu").train(folder)
    recipe = RoleRecipe(sentence_width=32, width=16, exemplars=(0,) * 25, batch_words=100, learning_rate=5e-3)
    roles = train_roles(DATA, encoder, recipe, folder, "cpu")
    return Weights(encoder, roles, WordWeights(WordNetwork(WordArchitecture(64, 2, 8, 8))))


def test_a_student_learns_frames_and_roles_from_plain_text(teacher, tmp_path):
    ensemble = Weights(replace(teacher.encoder, members=teacher.encoder.members * 2), None, None)
    teachers = Teachers([teacher, ensemble, teacher], [1, 0, 3], DATA.lexicon, CPU)
    sentences = Sentences.of([*TEXTS, "ann ran"], DATA.forms, teachers.tokenizer)
    weights = compress(sentences, teachers, RECIPE, tmp_path / "checkpoints")
    (model := tmp_path / "model").mkdir()
    ModelFolder.create(model, to_parts(DATA.lexicon, {"en": DATA.forms}, {}, *weights))
    assert (weights[0].architecture.inner, weights[1].vectors.shape[1]) == (16, 24)
    asked = [Record(r.text, [replace(r.targets[0], frame=None, elements=None)]) for r in corpus()]
    for gold, found in zip(corpus(), frameid.load(model).pipe(asked), strict=True):
        (wanted,), (target,) = gold.targets, found.targets
        assert target.frame == wanted.frame
        assert [replace(element, score=None) for element in target.elements] == list(wanted.elements)


def test_pruning_drops_the_units_that_never_vary_at_no_cost():
    torch.manual_seed(0)
    whole, ids = Transformer(Architecture(20, 16, 2, 2, 12, 1e-5, False)), torch.randint(20, (8, 6))
    whole.words.normal_(), whole.positions.normal_()
    for layer in whole.layers:
        layer.up.weight.data[::2] = 0
    torch.testing.assert_close(pruned(whole, 2, 6, ids)(ids), whole(ids))
    assert not torch.allclose(pruned(whole, 2, 5, ids)(ids)[1], whole(ids)[1], atol=1e-3)
    with pytest.raises(FrameIdError, match="only 2 layers of 12"):
        pruned(whole, 4, 6, ids)


@pytest.fixture(scope="module")
def bundled():
    folder = frameid.load().folder
    return folder.forms("en"), folder.tokenizer


@settings(max_examples=20, deadline=None, derandomize=True)
@given(
    st.lists(
        st.lists(st.sampled_from(["the", "unzipping", "NATO", ",", "gave", "up"]), max_size=3), min_size=1
    )
)
def test_each_sentence_is_in_one_lesson_and_each_word_has_its_own_pieces(bundled, rests):
    texts = [" ".join(["Attack", *rest]) for rest in rests]
    sentences, seen = Sentences.of(texts, *bundled), []
    for windows in sentences.batches(40, np.random.default_rng(0)):
        lesson = sentences.lesson(windows, CPU)
        means = by_word(
            torch.cat([lesson.batch.ids, lesson.batch.ids[lesson.again]])[..., None].float(), lesson
        )
        for number, row in zip([*windows, *windows[lesson.again.numpy()]], means[..., 0], strict=True):
            (window,) = Splitter(bundled[1])(Record(texts[number]))
            assert row.tolist() == pytest.approx([np.mean(word) for word in window.pieces])
        seen += windows.tolist()
    assert sorted(seen) == list(range(len(texts)))


def test_teachers_that_do_not_fit_together_are_refused(teacher):
    tokenizer = Tokenizer.from_str(teacher.encoder.tokenizer.to_str().replace('"cook"', '"chef"'))
    for change, message in [
        ({"encoder": replace(teacher.encoder, tokenizer=tokenizer)}, "different word pieces"),
        ({"roles": teacher.roles._replace(vectors=teacher.roles.vectors[1:])}, "other frames or roles"),
        ({"words": None}, "needs a word network"),
        ({"roles": None}, "no role labeller"),
    ]:
        with pytest.raises(FrameIdError, match=message):
            Teachers([teacher._replace(**change), teacher], [1, 1], DATA.lexicon, CPU)
