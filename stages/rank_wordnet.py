"""Rank frames for every synset of WordNet, and for every listed word as if it were not listed."""

from frameid.hardware import one_blas_thread
from frameid.lexicon.ranking.evidence import rank_with_evidence
from frameid.lexicon.ranking.ranker import CANDIDATES, Ranker
from frameid.lexicon.ranking.units import ListedUnits
from frameid.lexicon.ranking.walks import Walks
from frameid.lexicon.tables import save_table
from frameid.lexicon.vectors.embedders import Embedders, Encoders
from frameid.lexicon.vectors.static import with_static_encoder
from frameid.lexicon.word_senses import common_synsets, senses_of, words_of
from frameid.wordnet.graph import WordNet
from stages import growth, paths
from stages.params import Params, run

SYNSET_CANDIDATES = 20
"""One sense needs a shorter list than a word of many."""


@one_blas_thread()
def main(params: Params) -> None:
    wordnet, ranker = WordNet.load(paths.WORDNET), Ranker.load(growth.RANKER)
    exact = Embedders.load(growth.VECTORS, Encoders(**params.lexicon.encoders.model_dump()))
    listed = ListedUnits(
        growth.english_lexicon(), Walks(wordnet), Embedders(*map(with_static_encoder, exact))
    )
    tasks = {
        "words": ([senses_of(word, wordnet) for word in sorted(set(listed.words))], CANDIDATES),
        "synsets": ([words_of(synset, wordnet) for synset in common_synsets(wordnet)], SYNSET_CANDIDATES),
    }
    for name, task in tasks.items():
        save_table(growth.RANKINGS / f"{name}.parquet", rank_with_evidence(listed, ranker, *task))


if __name__ == "__main__":
    run(main)
