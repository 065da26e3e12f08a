"""Score the packaged multilingual model: on outside gold for each language, and on FrameNet's dev set."""

from typing import Any

import frameid
from frameid.annotation.annotator import MULTILINGUAL
from frameid.corpora.reading import read_records
from frameid.datasets.corpus import Corpus
from frameid.evaluation.tagging import evaluate
from frameid.files import write_json
from stages import growth, paths
from stages.params import Params, run


def main(params: Params) -> None:
    annotator = frameid.load(MULTILINGUAL)
    english = Corpus.load(paths.fulltext(growth.CORPUS)).records("dev")
    metrics: dict[str, Any] = {"en": {"dev": evaluate(annotator, english)}}
    for lang, path in params.multilingual_gold.items():
        file = growth.gold_file(path)
        metrics[lang] = {"gold": evaluate(annotator, read_records(file), lang) if file else None}
    write_json(paths.METRICS / "multilingual.json", metrics)


if __name__ == "__main__":
    run(main)
