"""Leave-one-out induction of English lexical units, by the paper's models and the learned ranker."""

from frameid.files import write_json
from frameid.hardware import one_blas_thread
from frameid.lexicon.fit import fits_well
from frameid.lexicon.induction.density import Hierarchy
from frameid.lexicon.induction.task import english_task, leave_one_out
from frameid.lexicon.lemmas import Word, fold_of
from frameid.lexicon.ranking.fitting import rank_in_folds
from frameid.lexicon.ranking.units import ListedUnits
from frameid.lexicon.ranking.walks import Walks
from frameid.lexicon.spaces.cooccurrence import Space
from frameid.lexicon.tables import save_table
from frameid.lexicon.vectors.embedders import Embedders, Encoders
from frameid.wordnet.graph import WordNet
from stages import growth, paths
from stages.params import Params, run

DEV_PARTS = 5
"""Features and settings were chosen on the first of so many parts of the lemmas."""


@one_blas_thread()
def main(params: Params) -> None:
    settings, lexicon, wordnet = params.lexicon, growth.english_lexicon(), WordNet.load(paths.WORDNET)
    space, hierarchy = Space.load(growth.SPACES / "en"), Hierarchy(wordnet)
    task = english_task(lexicon, settings.filters)
    filtered = english_task(lexicon, settings.filters, space.frequent(settings.filters.min_count))
    rankings, as_paper = (
        leave_one_out(t, wordnet, hierarchy, space.vectors, settings.paper) for t in (task, filtered)
    )

    embed = Embedders.load(growth.VECTORS, Encoders(**settings.encoders.model_dump()))
    listed = ListedUnits(lexicon, Walks(wordnet), embed)
    scored, ranker = rank_in_folds(lexicon, listed, task.words, task.frames, settings.ranker)
    best = rankings["best"] = list(map(list, scored))
    unseen = {lu for lu in task.gold if fold_of(Word.of(lu).lemma, DEV_PARTS)}
    fitting = {lu for lu, scores in zip(task.gold, scored, strict=True) if fits_well(list(scores.values()))}
    parts = {"outside_dev": unseen, "good_fit": fitting, "poor_fit": task.gold.keys() - fitting}

    ranker.save(growth.RANKER)
    save_table(paths.LEXICON / "induction.parquet", task.table(rankings))
    metrics = {"all": task.summary(rankings), "filtered": filtered.summary(as_paper)}
    metrics["best"] = {
        name: {"units": len(part), **task.accuracy(best, part, (1, 10))} for name, part in parts.items()
    }
    write_json(paths.METRICS / "induction.json", metrics)


if __name__ == "__main__":
    run(main)
