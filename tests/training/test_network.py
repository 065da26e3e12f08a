import json
from dataclasses import replace

import numpy as np
import onnx
import pytest
import torch

from frameid.annotation.annotator import Annotator
from frameid.annotation.building.export import export, to_parts
from frameid.embeddings.vectors import Vectors
from frameid.errors import FrameIdError
from frameid.inventory import Unit
from frameid.network.encoding import piece_encoder
from frameid.network.graph import from_onnx, to_onnx
from frameid.network.pretrained import load_pretrained
from frameid.network.quantisation import to_nibbles
from frameid.records import Record
from frameid.training.data import TrainingData
from frameid.training.frames import fitting as training
from frameid.training.frames.batches import make_batch
from frameid.training.frames.run import EncoderTraining
from frameid.training.recipe import FrameRecipe
from frameid.training.weights import FrameWeights
from tests.records import lexicon_of
from tests.tiny_encoder import SENSES, corpus, write_base

LEXICON = lexicon_of([Unit("run.v", frame) for frame in SENSES])
WINDOWS = [[0, 5, 9, 2], [0, *range(4, 20), *range(4, 20), 2]]


@pytest.fixture(scope="module")
def recipe(tmp_path_factory):
    write_base(base := tmp_path_factory.mktemp("base"))
    return FrameRecipe(base=str(base), exemplars=(1,) * 4, batch_pieces=128, learning_rate=0.003)


def builder(recipe, records=None, word_vectors=(), **changes):
    data = TrainingData(LEXICON, records or corpus(), [])
    return EncoderTraining(data, recipe.model_copy(update=changes), "cpu", word_vectors)


@pytest.mark.parametrize("kind", ["bert", "roberta", "mpnet"])
def test_torch_and_onnx_agree_with_transformers(tmp_path, kind):
    reference = write_base(tmp_path, kind)
    ours, _ = load_pretrained(str(tmp_path))
    padded = torch.tensor([window + [-1] * (len(WINDOWS[1]) - len(window)) for window in WINDOWS])
    with torch.no_grad():
        layers = [
            reference(torch.tensor([window]), output_hidden_states=True).hidden_states for window in WINDOWS
        ]
        expected = torch.cat([torch.cat(states[1:], 2)[0] for states in layers]).numpy()
        np.testing.assert_allclose(torch.cat(ours(padded), 2)[padded >= 0], expected, atol=1e-4)
        for int8, by_piece, tolerance in ((False, False, 1e-4), (True, False, 0.3), (True, True, 0.3)):
            model = to_onnx(ours.shape, ours.state_dict(), int8=int8, by_piece=by_piece)
            states = piece_encoder(model, "cpu")(np.concatenate(WINDOWS), np.array(list(map(len, WINDOWS))))
            np.testing.assert_allclose(states, expected, atol=tolerance)
            np.testing.assert_allclose(
                torch.cat(from_onnx(model)(padded), 2)[padded >= 0], expected, atol=tolerance
            )


def test_a_config_may_leave_out_what_has_a_default(tmp_path):
    write_base(tmp_path)
    config = json.loads((tmp_path / "config.json").read_text())
    del config["layer_norm_eps"], config["hidden_act"]
    (tmp_path / "config.json").write_text(json.dumps(config))
    assert load_pretrained(str(tmp_path))[0].shape.epsilon == 1e-12


def test_int8_is_chosen_only_where_it_keeps_the_states(recipe, tmp_path):
    weights = builder(recipe).train(tmp_path)
    weights.save(tmp_path / "weights")
    weights = FrameWeights.load(tmp_path / "weights")
    assert weights.int8 and not weights.by_piece
    weights.members[0].encoder["layers.0.up.bias"][0] = 500  # one large activation, which takes all the steps
    weights.members[0].encoder["layers.0.down.weight"][:, 0] = 0
    assert not weights.rounded_if_faithful(["the cook ran home ."]).int8


def test_one_piece_with_huge_activations_gets_a_scale_of_its_own(recipe, tmp_path):
    weights = builder(recipe).train(tmp_path)
    encoder = weights.members[0].encoder
    encoder["positions"][0, 0] = 1000  # so that the opening mark alone sets off one inner unit
    encoder["layers.0.up.weight"][0], encoder["layers.0.up.bias"][0] = 1e4 * torch.eye(32)[0], -4e4
    encoder["layers.0.down.weight"][:, 0] = 0
    rounded = weights.rounded_if_faithful(["the cook ran home ."])
    assert rounded.int8 and rounded.by_piece
    (tmp_path / "model").mkdir()
    export(tmp_path / "model", to_parts(LEXICON, {"en": builder(recipe).data.forms}, {}, rounded), [])
    assert FrameWeights.from_stored(tmp_path / "model").by_piece


def test_embeddings_of_four_bits_are_stored_in_half_the_room_and_lose_nothing(recipe):
    transformer, _ = load_pretrained(recipe.base)
    full = to_onnx(transformer.shape, transformer.state_dict(), int8=True)
    transformer.words = torch.from_numpy(to_nibbles(transformer.words.numpy()))
    halved = to_onnx(transformer.shape, transformer.state_dict(), int8=True)
    stored = onnx.load_from_string(halved).graph.node[-2].attribute[0].g.initializer
    assert [2 * len(each.raw_data) for each in stored if each.name == "words"] == [transformer.words.numel()]
    torch.testing.assert_close(from_onnx(halved).words, transformer.words)
    assert not torch.allclose(from_onnx(full).words, transformer.words)
    states = piece_encoder(halved, "cpu")(np.array(WINDOWS[0]), np.array([4]))
    np.testing.assert_allclose(
        states, torch.cat(transformer(torch.tensor(WINDOWS[:1])), 2)[0].detach(), atol=0.3
    )


def test_frozen_layers_stay_as_they_are(recipe, tmp_path):
    before, (after,) = (
        load_pretrained(recipe.base)[0].state_dict(),
        builder(recipe, frozen=1).train(tmp_path).members,
    )
    changed = {name[:8] for name, weight in before.items() if not torch.equal(weight, after.encoder[name])}
    assert changed == {"layers.1"}


def test_a_teacher_of_other_frames_is_refused(recipe, tmp_path):
    teacher = builder(recipe).train(tmp_path)
    fewer = replace(teacher, members=[member._replace(table=member.table[1:]) for member in teacher.members])
    with pytest.raises(FrameIdError, match="other frames"):
        builder(recipe).train(tmp_path, fewer)


def test_a_base_that_is_no_encoder_is_named(tmp_path):
    with pytest.raises(FrameIdError, match=r"config\.json"):
        load_pretrained(str(tmp_path))


def test_a_killed_run_resumes_to_the_same_weights(recipe, tmp_path, monkeypatch):
    (whole := builder(recipe)).train(tmp_path / "whole")
    calls = []

    def dies_once(*arguments):
        calls.append(None)
        if len(calls) == 6:
            raise KeyboardInterrupt
        return loss(*arguments)

    loss = training.gold_loss
    monkeypatch.setattr(training, "gold_loss", dies_once)
    monkeypatch.setattr("frameid.training.loop.CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        builder(recipe).train(tmp_path / "broken")
    (resumed := builder(recipe)).train(tmp_path / "broken")
    assert len(calls) == len(training.plan(whole.examples, recipe, taught=False)) + 1
    torch.testing.assert_close(
        resumed.networks[0].state_dict(), whole.networks[0].state_dict(), rtol=0, atol=0
    )

    (other := builder(recipe, seed=1)).train(tmp_path / "broken")  # must not take over that checkpoint
    assert not torch.equal(other.networks[0].table, whole.networks[0].table)


@pytest.mark.parametrize("change", ["labels", "base"])
def test_a_checkpoint_is_dropped_when_labels_or_base_weights_change(recipe, tmp_path, change):
    def changed():
        run = builder(recipe)
        if change == "labels":
            run.examples.evokes[:] = 0
        else:
            run.networks[0].transformer.norm.bias.data += 0.5
        return run

    builder(recipe).train(tmp_path / "used")
    (after,), (fresh,) = (changed().train(tmp_path / name).members for name in ("used", "fresh"))
    torch.testing.assert_close(after, fresh, rtol=0, atol=0)


def test_an_exported_ensemble_with_visual_input_averages_its_members(recipe, tmp_path, monkeypatch):
    monkeypatch.setattr("frameid.training.frames.network.fast_dtype", lambda device: torch.float32)
    pictures = Vectors(["home", "shop"], np.eye(2, dtype=np.float32))
    built = builder(recipe, word_vectors=[pictures], members=2)
    weights = replace(built.train(tmp_path / "state"), int8=False)
    assert built.networks[0].projection.abs().sum() > 0
    (tmp_path / "model").mkdir()
    export(tmp_path / "model", to_parts(LEXICON, {"en": built.data.forms}, {}, weights), [])
    batch = make_batch(built.examples, np.arange(5), torch.device("cpu"))
    outputs = [network(batch) for network in built.networks]
    annotator = Annotator(tmp_path / "model")
    readings = [reading for *_, reading in annotator.read(record.text for record in corpus()[:5])]
    vectors, evokes = np.concatenate([r.vectors for r in readings]), [r.evokes[0] for r in readings]
    mean = sum(output.frames for output in outputs).detach() / 2
    np.testing.assert_allclose(annotator.tagger.reader.head.all_frames(vectors), mean, atol=0.02)
    np.testing.assert_allclose(evokes, sum(o.evokes for o in outputs).detach() / 2, atol=0.05)


def test_a_student_learns_unannotated_sentences_from_its_teacher(recipe, tmp_path, precision):
    teacher = builder(recipe, repeats=8).train(tmp_path / "teacher")
    student = builder(recipe, [Record(record.text, []) for record in corpus()], exemplars=(0,) * 40, seed=1)
    student.train(tmp_path / "student", teacher)
    batch = make_batch(student.examples, np.arange(len(corpus())), torch.device("cpu"))
    answers = [student.data.frames[frame] for frame in student.networks[0](batch).frames.argmax(1)]
    assert np.mean([a == record.targets[0].frame for a, record in zip(answers, corpus(), strict=True)]) > 0.9
