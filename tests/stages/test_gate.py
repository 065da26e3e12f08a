import copy
import json
import subprocess
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from dvc.repo import Repo
from hypothesis import given
from hypothesis import strategies as st

from frameid.errors import FrameIdError
from frameid.evaluation.metrics import score
from frameid.files import write_json
from frameid.papers.mlp.experiment import run_experiment
from frameid.papers.mlp.settings import MlpSettings
from stages import paths
from stages.gate import __main__ as gate
from stages.gate.comparison import regressions, tolerance
from stages.gate.figures import Figure, figures
from tests.toy_experiment import CORPUS, LEXICON, SMALL, features

REAL = {
    path.stem: json.loads(path.read_bytes()) for path in (Path(__file__).parents[2] / paths.METRICS).iterdir()
}


def failing(before, now):
    return [line.split()[0] for line in regressions(before, now)]


def test_every_committed_figure_has_its_number_of_cases():
    assert len(figures(REAL)) > 300
    assert failing(REAL, REAL) == []


@pytest.mark.parametrize(
    ("place", "weaker", "caught"),
    [
        ("frames.fn15.uni", "frames.fn15.data", "with_lexicon.accuracy"),
        ("frames.fn15.uni.without_lexicon", "frames.fn15.data.without_lexicon", "accuracy"),
        ("frames.fn15.data-lexicon", "frames.fn15.lexicon", "with_lexicon.f1_macro_ambiguous"),
        ("bundled-fn17.test.with_lexicon", "bundled-fn17.test.no_lexicon", "accuracy"),
        ("bundled-fn17.test.target_detection", "bundled-fn17.test.end_to_end", "f1"),
        ("bundled-fn17.test.roles.frames_given", "bundled-fn17.test.roles.raw_text", "exact.f1"),
        ("ensemble-fn17.test.end_to_end", "encoder-fn15.test.end_to_end", "calibration_error"),
        ("senses.given_lemmas.accuracy.model", "senses.given_lemmas.accuracy.first_sense", ""),
        ("imagined-en.cosine", "imagined-en.cosine_of_mean_picture", ""),
        ("autoextend.matching.autoextend", "autoextend.matching.average", "top10"),
        ("induction.all.methods.combined", "induction.all.methods.paradigmatic", "top1"),
        ("induction-it.gold.methods.best", "induction-it.gold.methods.combined", "top10"),
        ("new-words.unmentioned", "new-words.added", "top1"),
        ("synsets.sample.likely", "synsets.sample.all", "precision"),
        ("links.gold.best", "links.gold.paper", "f1"),
        ("lexicon-it.gold.best", "lexicon-it.gold.paper", "recall"),
        ("lexicon-de.best", "lexicon-de.paper", "words"),
        ("corpus-fn17.test", "corpus-fn15.test", "annotations"),
    ],
)
def test_each_family_fails_when_a_weaker_methods_real_figures_take_its_place(place, weaker, caught):
    now, (*section, name) = copy.deepcopy(REAL), place.split(".")
    reduce(getitem, section, now)[name] = reduce(getitem, weaker.split("."), REAL)
    assert f"{place}.{caught}".rstrip(".") in failing(REAL, now)


@pytest.mark.parametrize(
    ("before", "now", "fails"),
    [
        ({"units": 592, "top10": 84.63}, {"top10": 84.01}, False),
        ({"units": 59_200, "top10": 84.63}, {"top10": 84.01}, True),
        ({"units": 59_200, "part": {"units": 592, "f1": 84.63}}, {"part": {"f1": 84.01}}, False),
        ({"units": 59_200, "top10_cases": 592, "top10": 84.63}, {"top10": 84.01}, False),
        ({"targets": 9000, "ambiguous_targets": 90, "f1_ambiguous": 80}, {"f1_ambiguous": 77}, False),
        ({"cases": 5000, "top1": 0.9}, {"top1": 0.8}, False),
        ({"cases": 5000, "cosine": 0.9}, {"cosine": 0.8}, True),
        ({"cases": 150, "f1": 100}, {"f1": 99.33}, False),
        ({"cases": 5000, "f1": 80}, {"f1": 99}, False),
        ({"cases": 5000, "calibration_error": 4}, {"calibration_error": 1}, False),
        ({"cases": 5000, "calibration_error": 1}, {"calibration_error": 4}, True),
        ({"cases": 5000, "f1": 80}, {"f1": float("nan")}, True),
        ({"f1": 80}, {"f1": 80}, True),
        ({"cases": 50, "best": {"f1": 80}}, {"best": None}, True),
        ({"cases": 50, "gold": {"f1": 80}}, {"gold": None}, False),
        ({"cases": 50, "gold": {"f1": 80}}, {}, True),
        ({"epochs": 40, "accuracy_sd": 3}, {"epochs": 10}, False),
    ],
)
def test_which_changes_fail(before, now, fails):
    assert bool(failing({"file": before}, {"file": now})) == fails


@given(st.floats(1, 99), st.integers(100, 10**6), st.floats(0.1, 2), st.integers(1, 9))
def test_the_tolerance_shrinks_with_more_cases_and_more_seeds(value, cases, spread, seeds):
    figure = Figure("percent", value, cases, spread, 10)
    assert tolerance(figure._replace(cases=4 * cases), seeds) < tolerance(figure, seeds)
    assert tolerance(figure, seeds + 1) < tolerance(figure, seeds)


def reproduce(**changes):
    settings = MlpSettings(**SMALL | {"modalities": ["words", "visual"]} | changes)
    scores = score(CORPUS.table("test"), run_experiment(features(), LEXICON, settings).test, LEXICON)
    write_json(Path("scores.json"), {"mm": scores})
    with Repo() as repository:
        repository.reproduce(["dvc.yaml"])


def test_the_gate_holds_what_was_remade_and_fails_a_worse_model(tmp_path, monkeypatch, capsys, precision):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["git", "init", "-q"], check=True)
    Repo.init().close()
    metrics = [{"data/metrics/frames.json": {"cache": False}}]
    stage = {"cmd": "cp scores.json data/metrics/frames.json", "deps": ["scores.json"], "metrics": metrics}
    write_json(Path("dvc.yaml"), {"stages": {"evaluate": stage}})
    write_json(paths.METRICS / "long-training.json", {"cases": 100, "f1": 80})
    reproduce(seeds=3)
    with pytest.raises(FrameIdError, match="needs committed metrics"):
        gate.main(None)
    subprocess.run(["git", "add", "."], check=True)
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", *identity, "commit", "-qm", "Scores"], check=True)

    Path("scores.json").write_text("{}")
    with pytest.raises(FrameIdError, match="out of date: evaluate"):
        gate.main(None)

    reproduce(seeds=1)
    gate.main(None)
    assert "does not make them: long-training.\nAll 8 figures hold" in capsys.readouterr().out

    reproduce(modalities=["words"])
    with pytest.raises(FrameIdError, match=r"frames\.mm\.with_lexicon\.accuracy fell from 100 to 81\.82"):
        gate.main(None)

    (paths.METRICS / "long-training.json").unlink()
    with pytest.raises(FrameIdError, match=r"long-training\.f1 is missing"):
        gate.main(None)
