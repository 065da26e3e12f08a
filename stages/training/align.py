"""What a model learns further languages from: parallel sentences with linked words, and the lexicons."""

import csv
import shutil
from pathlib import Path

from frameid.datasets.fetching.locate import locate
from frameid.files import atomic_folder
from frameid.lexicon.translation import europarl
from frameid.lexicon.translation.wordnets import read_word_senses
from frameid.lexicon.word_senses import tag_counts
from frameid.training.transfer.pairs import Pair, save_pairs
from frameid.wordnet.graph import WordNet
from stages import paths, sources
from stages.params import Params, run

WRITTEN = Path(__file__).with_name("parallel_sentences.tsv")
"""Model-written, in the manner of encyclopedias, news and everyday life, all of which Europarl lacks."""
_DEV_EVERY = 3


def main(params: Params) -> None:
    wordnet, corpus = WordNet.load(paths.WORDNET), locate(europarl.CORPUS, params.fetch.folder)
    rows = list(csv.DictReader(WRITTEN.read_text("utf-8").splitlines(), delimiter="\t"))
    parts: dict[str, list[Pair]] = {"europarl": [], "written": [], "dev": []}
    for lang in params.languages:
        words = read_word_senses(sources.wordnets(params, lang), wordnet.index, tag_counts(wordnet))
        written = [(row[lang], row["en"]) for row in rows if lang in row]
        for number, (text, english, links) in enumerate(
            europarl.ParallelText(corpus, lang, words, wordnet).linked(written)
        ):
            part = "europarl" if number >= len(written) else "written" if number % _DEV_EVERY else "dev"
            parts[part].append(Pair(lang, text, english, [(ours[0], theirs[0]) for ours, theirs in links]))
    with atomic_folder(paths.PARALLEL) as draft:
        for name, pairs in parts.items():
            save_pairs(pairs, draft / f"{name}.jsonl")
        for lang in params.languages:
            shutil.copyfile(paths.LEXICON / f"{lang}.parquet", draft / f"{lang}.parquet")


if __name__ == "__main__":
    run(main)
