import copy

import numpy as np
import pandas as pd
import pytest
import torch
from torch import nn

from frameid.datasets.corpus import Corpus
from frameid.papers.mlp.experiment import make_examples, run_experiment
from frameid.papers.mlp.features import Features, standardise
from frameid.papers.mlp.nadam import Nadam
from frameid.papers.mlp.networks import Dropout
from frameid.papers.mlp.settings import MlpSettings
from frameid.papers.mlp.training import fit
from frameid.records import Record, Target
from tests.toy_experiment import CORPUS, LEXICON, SMALL, VECTORS, features

GOLD = CORPUS.table().set_index("annotation_id")["frame"]


def run(**changes):
    return run_experiment(features(), LEXICON, MlpSettings(**SMALL | changes))


def errors(predictions, column="frame"):
    wrong = predictions[column].to_numpy() != GOLD[predictions["annotation_id"]].to_numpy()
    return wrong.sum() / predictions["seed"].nunique()


def test_nadam_takes_the_steps_of_torchs():
    torch.manual_seed(0)
    ours = nn.Sequential(nn.Linear(5, 7), nn.Tanh(), nn.Linear(7, 3))
    theirs, inputs = copy.deepcopy(ours), torch.randn(60, 4, 5)
    optimiser, reference = Nadam(ours, 0.01, torch.float32), torch.optim.NAdam(theirs.parameters(), 0.01)
    for batch in inputs:
        optimiser.step((ours(batch) - 1).square().mean())
        reference.zero_grad()
        (theirs(batch) - 1).square().mean().backward()
        reference.step()
    torch.testing.assert_close(list(ours.parameters()), list(theirs.parameters()), atol=1e-5, rtol=1e-4)


def test_dropout_drops_its_share_afresh_and_only_in_training():
    ones = torch.ones(100, 100)
    dropout = Dropout(0.4, ones.numel(), ones, np.random.default_rng(0))
    first, second = dropout(ones), dropout(ones)
    assert first.mean() == pytest.approx(1, abs=0.03)
    assert ((first == 0) & (second == 0)).float().mean() == pytest.approx(0.4 * 0.4, abs=0.02)
    assert torch.equal(dropout.eval()(ones), ones)


def test_context_is_the_mean_of_the_known_words():
    context = features().context("words", CORPUS.table().head(1))
    np.testing.assert_array_equal(context, [[0.5, 0, 0, 0.5, 0, 0]])


def test_reach_weighs_the_other_words_by_their_distance():
    corpus = Corpus.from_records(
        [Record(text, [Target(((5, 8),), "sit.v")]) for text in ("they sit ? firms", "they nap")]
    )
    senses = pd.DataFrame({"sentence": 0, "start": [5, 11], "end": [8, 16], "synset": VECTORS["visual"].keys})
    found = Features(corpus, VECTORS.__getitem__, lambda: senses)
    near, far = np.exp([-1 / 4, -2 / 4])
    expected = [[0, far, near, 0, 0, 0], [0, 0, near, 0, 0, 0]]
    np.testing.assert_allclose(found.context("words", corpus.table(), 4), expected, rtol=1e-6)
    np.testing.assert_allclose(found.context("visual", corpus.table(), 4), [[0, far], [0, 0]], rtol=1e-6)
    assert found.predicate("visual", corpus.table()).tolist() == [[1, 0], [0, 0]]


def test_scaling_is_learned_from_training_rows_and_keeps_unknown_at_zero():
    block = np.array([[1.0], [3.0], [0.0], [12.0]])
    assert standardise(block, np.array([True, True, True, False]), 2).ravel().tolist() == [-2, 2, 0, 20]


@pytest.mark.parametrize(
    ("changes", "wrong"),
    [
        ({}, 2),
        ({"modalities": ["words", "random"], "hidden": [32, 32, 32]}, 2),
        ({"gru": 16}, 2),
        ({"modalities": ["words", "imagined", "visual"]}, 0),
        ({"modalities": ["words", "autoextend"], "fusion": "late"}, 0),
    ],
)
def test_only_a_model_with_synsets_solves_the_cases_that_need_them(changes, wrong, precision):
    test = run(**changes).test
    assert errors(test) == wrong
    assert errors(test, "frame_no_lexicon") == wrong + 1  # the frame that training lacks


def test_reduced_sentences_leave_out_those_without_a_synset():
    assert set(GOLD[run(sentences="visual").test["annotation_id"]]) == {"Posture", "Located"}


@pytest.mark.parametrize(("protocol", "splits"), [("paper", {"train", "dev"}), ("clean", {"train"})])
def test_the_protocol_sets_what_is_learned_from(protocol, splits):
    examples = make_examples(features(), table := CORPUS.table(), MlpSettings(protocol=protocol), ["words"])
    assert set(table["split"][examples.train]) == splits
    assert set(table["split"][examples.dev]) == {"dev"}


def test_the_rate_halves_after_two_idle_epochs_and_training_stops_after_four():
    settings = MlpSettings(**SMALL | {"stop_after": 4})
    examples = make_examples(features(), CORPUS.table(), settings, ["words"])
    _, curve = fit(examples, settings, np.random.default_rng(0))
    best = max(curve, key=lambda epoch: epoch.dev_accuracy)
    assert [epoch.learning_rate / best.learning_rate for epoch in curve[best.epoch :]] == [1, 1, 0.5, 0.5]


def test_gains_that_are_too_small_do_not_prolong_training():
    curves = run(min_gain=100, stop_after=3).curves
    assert curves.groupby("seed").size().tolist() == [4, 4]


def test_a_share_of_the_data_lies_within_a_larger_one_and_keeps_the_test_set():
    quarter, half, whole = (features().annotations(share=share) for share in (0.25, 0.5, 1))
    assert set(quarter["annotation_id"]) < set(half["annotation_id"]) < set(whole["annotation_id"])
    assert (half["split"] != "test").sum() == pytest.approx(35, abs=7)
    assert (quarter["split"] == "test").sum() == 11


def test_a_seed_gives_the_same_result_whatever_runs_beside_it(two_cores):
    alone, together = run(seeds=1), run(seeds=3)
    for one, all_seeds in zip(alone, together, strict=True):
        pd.testing.assert_frame_equal(one, all_seeds[all_seeds["seed"] == 0])
    assert together.curves.groupby("seed")["loss"].first().nunique() == 3


def test_a_variant_changes_only_what_it_names():
    shared = MlpSettings(seeds=2, dropout=0.1, scales={"words": 3, "visual": 2})
    changed = shared.changed(MlpSettings(dropout=0.4, scales={"visual": 5}))
    assert (changed.seeds, changed.dropout, changed.scales) == (2, 0.4, {"words": 3, "visual": 5})
