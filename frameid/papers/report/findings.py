"""The sentences with which the report opens. Each verdict follows from the run's own figures."""

from collections.abc import Iterator, Mapping
from typing import Any

from frameid.papers.results import published

type Figures = Mapping[str, Any]
_LEVEL = 0.05
_PAIRS = {"mm-paper": "With the paper's input", "mm": "With the context weighted by nearness"}


def of_tagger(test: Figures) -> str:
    found = (
        f"On FrameNet 1.7, the bundled model names the right frame for "
        f"{test['with_lexicon']['accuracy']:.1f}% of given targets. From raw text, it finds targets with "
        f"their frames at F1 {test['end_to_end']['f1']:.1f}."
    )
    if roles := test.get("roles"):
        found += f" Given the frames, it finds their roles at F1 {roles['frames_given']['exact']['f1']:.1f}."
    return found


def _difference(test: Figures) -> str:
    verdict = "not significant" if test["bootstrap_p"] >= _LEVEL else "significant"
    return f"{test['difference']:+.2f} points (p = {test['bootstrap_p']:.2g}, {verdict})"


def of_experiment(corpus: str, title: str, analysis: Figures) -> Iterator[str]:
    models, theirs = analysis["models"], published.SCORES.get(corpus)
    accuracies = {
        name: model["as_paper"]["with_lexicon"]["accuracy"]
        for name, model in models.items()
        if "errors" in model
    }
    if accuracies:
        name = "uni-paper" if "uni-paper" in accuracies else next(iter(accuracies))
        best = max(accuracies, key=accuracies.__getitem__)
        yield (
            f"On {title}, the classifier of Botschen et al. ({name}) reaches {accuracies[name]:.1f}% with "
            "the lexicon"
            + (f", where they report {theirs['uni'][0]:.1f}%." if theirs else ".")
            + (f" Its best variant here, {best}, reaches {accuracies[best]:.1f}%." if best != name else "")
        )
    for name, lead in _PAIRS.items():
        if against := models.get(name, {}).get("against"):
            yield (
                f"{lead}, visual vectors ({name} against {against['model']}) change accuracy by "
                f"{_difference(against['with_lexicon'])} with the lexicon, and by "
                f"{_difference(against['without_lexicon'])} without."
            ) + (_published_gain(theirs) if theirs and name == "mm-paper" else "")


def _published_gain(scores: Figures) -> str:
    gains = [scores["mm"][column] - scores["uni"][column] for column in (0, 4)]
    return f" The paper reports {gains[0]:+.2f} and {gains[1]:+.2f}."


def of_lexicon(metrics: Figures) -> Iterator[str]:
    task = metrics["induction"]["all"]
    new = metrics["new-words"]["added"]
    best, paper = task["methods"]["best"], task["methods"]["combined"]
    yield (
        f"For a word that is left out of the lexicon, the right frame of {task['frames']} comes first in "
        f"{best['top1']:.0f}% of cases and among ten in {best['top10']:.0f}%. The method of De Cao et al. "
        f"reaches {paper['top1']:.0f}% and {paper['top10']:.0f}%."
    )
    yield (
        f"Really new words are harder: for the {new['units']} units that FrameNet 1.7 added to frames of "
        f"1.5, the right frame comes first in {new['top1']:.0f}%."
    )
    if gold := metrics["links"]["gold"]:
        yield (
            "Lexical units are linked to their WordNet senses at F1 "
            f"{gold['best_cross_validated']['f1']:.0f}, against {gold['paper']['f1']:.0f} for that paper's "
            "method."
        )
