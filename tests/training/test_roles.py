"""The role labeller: its training, its graph, and its run in torch."""

from collections import Counter
from copy import deepcopy

import numpy as np
import pyarrow.parquet as pq
import pytest
import torch

from frameid.inventory import BUNDLED, Frame, Lexicon, Relation, Role
from frameid.network.batched import BatchedRoles, BatchedWords
from frameid.network.encoding import encode_words, piece_encoder
from frameid.network.export import roles_from_onnx, roles_to_onnx, words_from_onnx, words_to_onnx
from frameid.network.pretrained import load_pretrained
from frameid.network.roles import RoleArchitecture, RoleNetwork
from frameid.network.sessions import open_graph
from frameid.network.words import WordArchitecture, WordNetwork
from frameid.records import Element, Record, Target
from frameid.text.windows import Splitter
from frameid.training.data import TrainingData, completed
from frameid.training.recipe import RoleRecipe
from frameid.training.roles import fitting as training
from frameid.training.roles.labels import model_labelled, save_labels
from frameid.training.roles.vectors import RoleVectors, keys
from frameid.training.weights import FrameWeights, Member, RoleWeights, WordWeights
from tests.tiny_encoder import corpus, write_base

RECIPE = RoleRecipe(sentence_width=32, width=16, exemplars=(1, 1), batch_words=100)
ASKED = [(9, [8, 2, 3]), (1, [0]), (9, [4])]


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    write_base(base := tmp_path_factory.mktemp("base"))
    transformer, tokenizer = load_pretrained(str(base))
    return FrameWeights(transformer.shape, [Member(transformer.state_dict(), None, None)], tokenizer)


def data(records):
    return TrainingData(completed(Lexicon((), ()), records), records[::2], records[1::2])


def sentence(words, targets, roles):
    chance = np.random.default_rng(words + targets)
    states, vectors = (chance.normal(size=size).astype("f") for size in ((words, 64), (targets, roles, 16)))
    return states, chance.integers(4, size=words), np.eye(words, dtype="f")[:targets], vectors


def test_the_graph_and_the_batched_run_agree_with_the_network_at_any_size():
    torch.manual_seed(0)
    model = roles_to_onnx(RoleNetwork(RoleArchitecture(64, 32, 1, 16, 2)), int8=False)
    inputs = [sentence(4, 1, 2), sentence(30, 7, 9), sentence(30, 2, 4)]
    for given, batched in zip(inputs, BatchedRoles(model, "cpu")(inputs), strict=True):
        expected = roles_from_onnx(model)(*map(torch.from_numpy, given))
        for outputs in (open_graph(model, fold_constants=True)(*given), batched):
            for output, wanted in zip(outputs, expected, strict=True):
                np.testing.assert_allclose(output, wanted.detach(), atol=1e-3)


def test_the_word_networks_batched_run_agrees_with_its_graph():
    torch.manual_seed(0)
    model = words_to_onnx(WordNetwork(WordArchitecture(64, 5)), int8=False)
    inputs = [(*sentence(words, len(asked), 1)[:2], np.array(asked)) for words, asked in ASKED]
    for given, batched in zip(inputs, BatchedWords(model, "cpu")(inputs), strict=True):
        for output, wanted in zip(batched, open_graph(model, fold_constants=True)(*given), strict=True):
            np.testing.assert_allclose(output, wanted, atol=1e-5)


def test_a_killed_run_resumes_to_the_same_weights(encoder, tmp_path, monkeypatch):
    whole = training.train_roles(data(corpus()), encoder, RECIPE, tmp_path / "whole", "cpu")
    calls, loss = [], training.role_loss

    def dies_once(*arguments):
        calls.append(None)
        if len(calls) == 7:
            raise KeyboardInterrupt
        return loss(*arguments)

    monkeypatch.setattr(training, "role_loss", dies_once)
    monkeypatch.setattr("frameid.training.loop.CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        training.train_roles(data(corpus()), encoder, RECIPE, tmp_path / "broken", "cpu")
    training.train_roles(data(corpus()), encoder, RECIPE, tmp_path / "broken", "cpu").save(
        tmp_path / "weights"
    )
    resumed = RoleWeights.load(tmp_path / "weights")
    torch.testing.assert_close(resumed.vectors, whole.vectors, rtol=0, atol=0)
    torch.testing.assert_close(resumed.network.state_dict(), whole.network.state_dict(), rtol=0, atol=0)


def test_a_labeller_keeps_what_it_knows_behind_another_encoder(encoder, tmp_path):
    known = data(corpus())
    taught = training.train_roles(
        known, encoder, RECIPE.model_copy(update={"exemplars": (1,) * 30}), tmp_path, "cpu"
    )
    turned = deepcopy(encoder)  # the same last states, on another scale and with an offset
    turned.members[0].encoder["layers.1.down_norm.weight"] *= -20
    turned.members[0].encoder["layers.1.down_norm.bias"] += 30
    idle = RECIPE.model_copy(update={"learning_rate": 1e-9})
    moved = training.train_roles(known, turned, idle, tmp_path, "cpu", taught, teacher=encoder)

    def reading(labeller, weights):
        splitter = Splitter(weights.tokenizer)
        (window,) = splitter(Record(known.exemplars[0].text))
        sums, sizes = encode_words(piece_encoder(next(weights.encoders()), "cpu"), [window], splitter.marks)
        states = torch.from_numpy(sums / sizes[:, None]).float()
        return labeller.network.read(states[None], torch.tensor([window.cases]))[0]

    wanted = reading(taught, encoder)
    assert torch.cosine_similarity(reading(moved, turned), wanted).min() > 0.95
    assert torch.cosine_similarity(reading(taught, turned), wanted).mean() < 0.8


def test_no_unit_shows_more_exemplars_than_the_recipe_allows(encoder, tmp_path):
    known = data(corpus())
    training.train_roles(known, encoder, RECIPE.model_copy(update={"per_unit": 2}), tmp_path, "cpu")
    least, most = (f(len(r.text.split()) for r in known.exemplars) for f in (min, max))
    units = {record.targets[0].frame for record in known.exemplars}
    words = len(np.load(tmp_path / "states.npy")) - sum(len(r.text.split()) for r in known.fulltext)
    assert 2 * len(units) * least <= words <= 2 * len(units) * most < len(known.exemplars) * least


def test_a_teachers_roles_come_back_to_their_sentences_beside_the_gold(tmp_path):
    gold = Target(((4, 7),), "run.v", "Motion", elements=(Element("Theme", 0, 3),))
    home = Target(((8, 12),), None, "Buildings", elements=(Element("Building", 8, 12),))
    rival, bare = (
        Target(((4, 7),), None, "Leadership", elements=()),
        Target(((0, 3),), None, "People", elements=()),
    )
    save_labels([Record("Ann ran home", [bare, rival, home]), Record("No.", [])], path := tmp_path / "labels")
    records = [Record("Ann ran home", [gold]), Record("Bob ran home", [gold]), Record("No.", [])]
    assert model_labelled(records, path) == [Record("Ann ran home", [gold, bare, home])]
    assert "text" not in pq.read_schema(path).names


def test_model_labelled_text_is_seen_once_an_epoch_and_not_while_finishing(encoder, tmp_path, monkeypatch):
    known, seen, make = data(corpus()), Counter(), training.make_role_batch

    def counting(examples, states, slices, device):
        seen.update((int(window), slices.exemplars) for window in slices.windows)
        return make(examples, states, slices, device)

    monkeypatch.setattr(training, "make_role_batch", counting)
    recipe = RECIPE.model_copy(update={"repeats": 2, "finishing": 1})
    training.train_roles(known, encoder, recipe, tmp_path, "cpu", taught=known.exemplars[:3])
    expected = [(False, 6)] * len(known.fulltext) + [(False, 2)] * 3 + [(True, 2)] * len(known.exemplars)
    assert [(exemplar, count) for (_, exemplar), count in sorted(seen.items())] == expected


def test_a_soup_lies_midway_between_its_labellers_and_leaves_them_as_they_are():
    torch.manual_seed(0)
    pair = [RoleWeights(RoleNetwork(RoleArchitecture(64, 32, 1, 16, 2)), torch.randn(5, 16)) for _ in "ab"]
    soup = RoleWeights.mean(pair)
    one, other, mean = ({**own.network.state_dict(), "vectors": own.vectors} for own in (*pair, soup))
    torch.testing.assert_close(mean, {name: (one[name] + other[name]) / 2 for name in one})
    assert not torch.equal(one["join.weight"], mean["join.weight"])


def test_the_bundled_networks_come_out_of_their_folder_without_loss():
    pairs = (
        (
            roles_from_onnx(roles_to_onnx((roles := RoleWeights.from_stored(BUNDLED)).network, int8=True)),
            roles,
        ),
        (
            words_from_onnx(words_to_onnx((words := WordWeights.from_stored(BUNDLED)).network, int8=True)),
            words,
        ),
    )
    for again, stored in pairs:
        torch.testing.assert_close(again.state_dict(), stored.network.state_dict(), rtol=1e-6, atol=0)


def test_targets_whose_roles_nobody_looked_for_teach_none(encoder, tmp_path):
    known = data(corpus())
    for record in known.fulltext + known.exemplars:
        record.targets[0].extra["status"] = "UNANN"
    assert training.train_roles(known, encoder, RECIPE, tmp_path, "cpu") is None


def test_a_role_learns_from_its_namesakes_and_its_parents():
    roles = {"Attack": "Assailant", "Act": "Agent", "Put": "Agent", "Melt": "Patient"}
    frames = tuple(Frame(frame, roles=(Role(role),)) for frame, role in roles.items())
    lexicon = Lexicon(frames, (), (Relation("Inheritance", "Act", "Attack", (("Agent", "Assailant"),)),))
    vectors = RoleVectors(lexicon, 1)
    vectors(np.array([1]))[0][0, 1].sum().backward()
    vectors.features.data += vectors.features.grad.to_dense()
    moved = dict(zip(keys(lexicon), vectors.table()[:, 0].tolist(), strict=True))
    assert min(moved["Attack", "Assailant"], moved["Put", "Agent"]) > moved["Melt", "Patient"]


def test_in_integers_a_target_is_close_to_the_network_and_the_same_beside_any_other():
    torch.manual_seed(0)
    network = RoleNetwork(RoleArchitecture(64, 32, 1, 16, 2))
    graph = open_graph(roles_to_onnx(network, int8=True), fold_constants=True)
    states, cases, marks, roles = given = sentence(12, 5, 3)
    together, alone = graph(*given), graph(states, cases, marks[:1], roles[:1])
    for some, one in zip(together, alone, strict=True):
        np.testing.assert_allclose(some[:1], one, atol=1e-5)
    exact = network(*map(torch.from_numpy, given)).logits.detach()
    assert np.median(np.abs(together[2][:, 0] - exact[:, 0].numpy())) < 0.05
