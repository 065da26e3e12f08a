"""Link lexical units to WordNet senses, by the paper's method and the improved one."""

import pandas as pd

from frameid.files import write_json
from frameid.hardware import one_blas_thread
from frameid.lexicon.induction.density import Hierarchy
from frameid.lexicon.induction.task import english_task
from frameid.lexicon.ranking.ranker import Ranker
from frameid.lexicon.ranking.units import ListedUnits
from frameid.lexicon.ranking.walks import Walks
from frameid.lexicon.senses import mapping
from frameid.lexicon.senses.links import Link, link_senses, read_labels
from frameid.lexicon.spaces.cooccurrence import Space
from frameid.lexicon.tables import save_table
from frameid.lexicon.vectors.embedders import Embedders, Encoders
from frameid.wordnet.graph import WordNet
from stages import growth, paths
from stages.params import Params, run


@one_blas_thread()
def main(params: Params) -> None:
    settings, lexicon, wordnet = params.lexicon, growth.english_lexicon(), WordNet.load(paths.WORDNET)
    hierarchy, tau, threshold = Hierarchy(wordnet), settings.paper.tau, settings.link_threshold
    embed = Embedders.load(growth.VECTORS, Encoders(**settings.encoders.model_dump()))
    scored = link_senses(
        ListedUnits(lexicon, Walks(wordnet), embed), Ranker.load(growth.RANKER), read_labels()
    )
    accepted = mapping.accept(scored, threshold)
    paper = mapping.paper_links(lexicon, wordnet, hierarchy, tau)
    for path, links in (
        (paths.LEXICON / "senses.parquet", accepted),
        (growth.LINKS / "scored.parquet", scored),
        (growth.LINKS / "paper.parquet", paper),
    ):
        save_table(path, pd.DataFrame(links, columns=Link._fields))

    frequent = Space.load(growth.SPACES / "en").frequent(settings.filters.min_count)
    frames = english_task(lexicon, settings.filters, frequent).frames
    gold = growth.gold_file(settings.gold.senses)
    metrics = {
        "links": len(accepted),
        "threshold": threshold,
        "statistics": {pos: mapping.statistics(frames, pos, wordnet, hierarchy, tau) for pos in "nv"},
        "examples": mapping.examples(scored, paper, threshold, wordnet),
        "gold": mapping.evaluate(scored, paper, threshold, read_labels(gold), wordnet) if gold else None,
    }
    write_json(paths.METRICS / "links.json", metrics)


if __name__ == "__main__":
    run(main)
