"""The tables of Botschen et al. (2018) as HTML, with the published figure under each of ours.

`scores` and `analysis` are what `runs.headline` and `runs.details` give for one corpus.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from markupsafe import Markup

from frameid.evaluation.metrics import METRICS, SETTINGS
from frameid.papers.report.page import beside, table
from frameid.papers.results import published

type Figures = Mapping[str, Any]
_GROUPS = ("With lexicon", "Without lexicon")
_SCORE_HEADER = ["Acc.", "Acc. amb.", "F1", "F1 amb."] * 2
_PUBLISHED = " Published figures are in grey."


def _paired(ours: Iterable[Any], theirs: Sequence[Any]) -> list[Any]:
    return [beside(value, note) for value, note in zip_longest(ours, theirs)]


def _row(scores: Figures, suffix: str = "") -> list[float | None]:
    return [scores.get(setting, {}).get(metric + suffix) for setting in SETTINGS for metric in METRICS]


def lexicon_table(corpus: str, analysis: Figures) -> Markup:
    row = _paired(analysis["lexicon"].values(), published.LEXICONS.get(corpus, ()))
    header = ["Frames", "Lexical units", "Frames per predicate", "Ambiguous, %"]
    return table("Table 1. The lexicon." + _PUBLISHED, header, [row], labels=0)


def splits_table(corpus: str, analysis: Figures) -> Markup:
    columns = ("sentences", "annotations_as_paper", "visual", "autoextend")
    rows = [
        [split, *_paired(map(counts.get, columns), theirs or ())]
        for (split, counts), theirs in zip_longest(
            analysis["splits"].items(), published.SPLITS.get(corpus, ())
        )
    ]
    header = ["Split", "Sentences", "Annotations", "Visual", "AutoExtend"]
    caption = (
        "Table 2. The data, counted as the paper does, and the sentences with a synset that has a vector."
    )
    return table(caption + _PUBLISHED, header, rows)


def paper_scores_table(corpus: str, analysis: Figures) -> Markup:
    theirs = published.SCORES.get(corpus, {})
    rows = [
        [name, *_paired(_row(model["as_paper"]), theirs.get(published.name_of(name), ()))]
        for name, model in analysis["models"].items()
    ]
    rows += [[name, *_paired((), theirs[name])] for name in published.EARLIER if name in theirs]
    caption = "Table 3. Test scores in percent, counted as the paper does. F1 is the macro average."
    return table(caption + _PUBLISHED, ["Model", *_SCORE_HEADER], rows, groups=_GROUPS)


def scores_table(scores: Figures, caption: str) -> Markup:
    rows = [
        [beside(name, f"{model['seeds']} × {model['annotations']:,}")]
        + [beside(mean, sd, "±") for mean, sd in zip(_row(model), _row(model, "_sd"), strict=True)]
        for name, model in scores.items()
    ]
    header = [beside("Model", "seeds × annotations"), *_SCORE_HEADER]
    return table(caption, header, rows, groups=_GROUPS)


def errors_table(corpus: str, analysis: Figures) -> Markup:
    rows = []
    for name, model in analysis["models"].items():
        if "errors" in model:
            ours = [share for setting in SETTINGS for share in model["errors"][setting].values()]
            rows.append(
                [name, *_paired(ours, published.ERRORS.get(corpus, {}).get(published.name_of(name), ()))]
            )
    caption = (
        "Table 4. Answers in percent. An error is unseen if training lacks the predicate, of an unseen label "
        "if it lacks it with the gold frame, and otherwise normal. "
        "Ours are means over seeds; the published ones, in grey, are of a best run."
    )
    return table(
        caption, ["Model", *["Correct", "Unseen", "Unseen label", "Normal"] * 2], rows, groups=_GROUPS
    )


def _p(value: float | None) -> str | None:
    return None if value is None else f"{value:.2g}"


def significance_tables(analysis: Figures) -> list[Markup]:
    differences, earlier = [], []
    for name, model in analysis["models"].items():
        if against := model.get("against"):
            differences.append([beside(name, against["model"], "against ")])
            for test in (against[setting] for setting in SETTINGS):
                interval = f"{test['bootstrap_low']:+.2f} to {test['bootstrap_high']:+.2f}"
                gain = beside(f"{test['difference']:+.2f}", interval)
                differences[-1] += [gain, _p(test["t_test_p"]), _p(test["bootstrap_p"])]
        if "t_test_p_against_hermann" in model:
            mean = model["as_paper"]["with_lexicon"]["accuracy"]
            earlier.append([name, mean, model["best_seed"], _p(model["t_test_p_against_hermann"])])
    tables = []
    if differences:
        caption = (
            "Differences in accuracy, with the bootstrap's 95% interval. The t-test varies the seeds; "
            "the paired bootstrap varies the test sentences too."
        )
        header = ["Model", *["Points", "t-test p", "Bootstrap p"] * 2]
        tables.append(table(caption, header, differences, groups=_GROUPS))
    if earlier:
        target = published.SCORES["fn15"][published.HERMANN][0]
        caption = (
            f"Accuracy with lexicon, counted as the paper does, against {target} of {published.HERMANN}."
        )
        tables.append(table(caption, ["Model", "Mean", "Best seed", "t-test p"], earlier))
    return tables
