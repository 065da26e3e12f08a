"""The report's section on the experiment of Botschen et al. (2018), for one corpus."""

from collections.abc import Mapping, Sequence
from itertools import batched
from typing import Any

from markupsafe import Markup

from frameid.papers.mlp.settings import MlpSettings
from frameid.papers.report import paper_tables
from frameid.papers.report.page import TEMPLATES, beside, line_chart, table
from frameid.papers.results.analysis import confusions
from frameid.papers.results.runs import Run

TITLES = {"fn15": "FrameNet 1.5", "fn17": "FrameNet 1.7", "salsa": "SALSA (German)"}
_AROUND = 70  # characters of an example on either side of its target
_CURVES_PER_CHART = 4


def _example(text: str, spans: Sequence[Sequence[int]]) -> Markup:
    ordered = sorted((start, end) for start, end in spans)
    at = text.rfind(" ", 0, max(ordered[0][0] - _AROUND, 0)) + 1
    stop = text.find(" ", ordered[-1][1] + _AROUND) % (len(text) + 1)  # the end, if no space follows
    marked = Markup("…" if at else "")
    for start, end in ordered:
        marked += Markup("{}<mark>{}</mark>").format(text[at:start], text[start:end])
        at = end
    return marked + text[at:stop] + ("…" if stop < len(text) else "")


def _confusions(run: Run) -> Markup:
    pairs = confusions(run.gold("test"), run.answers("with_lexicon"))
    rows = [
        [beside(_example(p.text, p.spans), f"{p.gold}, taken for {p.predicted}"), f"{p.per_seed:.1f}"]
        for p in pairs.itertuples()
    ]
    caption = f"The commonest confusions of {run.name}, with lexicon."
    return table(caption, ["An example, and the two frames", "Errors per seed"], rows)


def _charts(runs: Sequence[Run]) -> list[Markup]:
    charts = []
    for protocol, note in (("paper", "dev is trained on"), ("clean", "dev is held out")):
        curves = [(r.name, r.curves) for r in runs if r.curves is not None and r.protocol == protocol]
        for some in batched(curves, _CURVES_PER_CHART):
            for column, label in (
                ("dev_accuracy", "dev accuracy without lexicon, %"),
                ("loss", "training loss"),
            ):
                series = {
                    name: [(c["epoch"], c[column]) for _, c in epochs.groupby(["seed", "network"])]
                    for name, epochs in some
                }
                charts.append(
                    line_chart(f"A line per seed; {protocol} protocol: {note}.", series, "epoch", label)
                )
    return charts


def _models(models: Mapping[str, MlpSettings]) -> Markup:
    def network(model: MlpSettings) -> Markup:
        layers = ", ".join(map(str, [*[f"GRU {model.gru}"] * bool(model.gru), *model.hidden]))
        return beside(layers, "late fusion" if model.fusion == "late" else None)

    def context(model: MlpSettings) -> Markup:
        weights = "sentence mean" if model.reach is None else f"by nearness, reach {model.reach:g}"
        return beside(", ".join(model.modalities), weights)

    rows = [
        [
            beside(name, f"{model.share:.0%} of the data" if model.share < 1 else None),
            ", ".join(model.predicate),
            context(model),
            network(model),
        ]
        for name, model in models.items()
    ]
    caption = "The vectors that each trained model reads. By nearness, a word weighs exp(−distance / reach)."
    return table(caption, ["Model", "Predicate", "Context", "Hidden units"], rows, labels=4)


def section(
    corpus: str, scores: Mapping[str, Any], analysis: Mapping[str, Any], runs: Sequence[Run]
) -> Markup:
    trained = {run.name: run.settings for run in runs if run.settings}
    dev = {name: model["dev"] for name, model in scores.items() if "dev" in model}
    once = "Test scores with each annotation counted once, and their standard deviation over seeds."
    parts = {
        "models": _models(trained),
        "scores": [
            paper_tables.paper_scores_table(corpus, analysis),
            paper_tables.scores_table(scores, once),
            *([paper_tables.scores_table(dev, "Dev scores, on which to choose settings.")] if dev else []),
        ],
        "significance": paper_tables.significance_tables(analysis),
        "data": [paper_tables.lexicon_table(corpus, analysis), paper_tables.splits_table(corpus, analysis)],
        "errors": paper_tables.errors_table(corpus, analysis),
        "confusions": {run.name: _confusions(run) for run in runs if run.name in trained},
        "charts": _charts(runs),
    }
    return Markup(TEMPLATES.get_template("experiment.html").render(parts))
