"""Generate the lexicon of another language."""

from typing import Any

import pandas as pd

from frameid.corpora.reading import read_records
from frameid.datasets.fetching.locate import locate
from frameid.files import write_json
from frameid.lexicon.lemmas import in_frame_order
from frameid.lexicon.lemmatiser import lemmatiser, short_code
from frameid.lexicon.tables import save_table
from frameid.lexicon.translation import entries, europarl, labels, usage
from frameid.lexicon.translation.gold import gold_task, score_lexicon
from frameid.lexicon.translation.wordnets import read_word_senses, sense_table
from frameid.lexicon.word_senses import tag_counts
from frameid.wordnet.graph import WordNet
from frameid.wordnet.languages import read_lemmas
from stages import growth, paths, sources
from stages.params import Params, run


def main(params: Params, lang: str) -> None:
    wordnet, lexicon, files = (
        WordNet.load(paths.WORDNET),
        growth.english_lexicon(),
        sources.wordnets(params, lang),
    )
    words = read_word_senses(files, wordnet.index, tag_counts(wordnet))
    corpus = locate(europarl.CORPUS, params.fetch.folder)
    translations = europarl.ParallelText(corpus, lang, words, wordnet).translations()
    words = usage.with_usage(words, translations, short_code(lang), wordnet)
    save_table(growth.WORD_SENSES / f"{lang}.parquet", senses := sense_table(words))

    frames, units = pd.read_parquet(growth.SYNSET_FRAMES), in_frame_order(lexicon.units)
    common = usage.common_verbs(words, translations)
    best = entries.generate(senses, frames, units, wordnet, params.languages[lang], common)
    best = labels.with_common_verbs(best, labels.read(labels.COMMON_VERBS, lang))
    save_table(paths.LEXICON / f"{lang}.parquet", best)

    paper = pd.read_parquet(growth.LINKS / "paper.parquet").to_numpy()
    lexicons = {"paper": entries.generate_as_paper(paper, read_lemmas(files[:1])), "best": best}
    metrics: dict[str, Any] = {name: entries.sizes(table) for name, table in lexicons.items()}
    metrics |= {"sample": labels.precision(best, labels.read(labels.SAMPLE, lang)), "gold": None}
    if file := growth.gold_file(params.lexicon.gold.frames, f"{lang}.jsonl"):
        gold = gold_task(read_records(file), lexicon, lemmatiser(lang)).gold
        scores = {name: score_lexicon(table, gold) for name, table in lexicons.items()}
        metrics["gold"] = {"words": len(gold), "pairs": sum(map(len, gold.values())), **scores}
    write_json(paths.METRICS / f"lexicon-{lang}.json", metrics)


if __name__ == "__main__":
    run(main)
