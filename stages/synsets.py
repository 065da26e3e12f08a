"""The frames of every synset, and the English lexicon that follows from them."""

from collections import Counter

import numpy as np
import pandas as pd

from frameid.datasets.corpus import Corpus
from frameid.files import write_json
from frameid.hardware import one_blas_thread
from frameid.lexicon.lemmas import in_frame_order
from frameid.lexicon.senses import calibration
from frameid.lexicon.senses.synset_frames import linked_frames, synset_frames
from frameid.lexicon.tables import save_table
from frameid.lexicon.translation import entries
from frameid.wordnet.graph import WordNet
from stages import growth, paths
from stages.params import Params, run


@one_blas_thread()
def main(params: Params) -> None:
    wordnet, units = WordNet.load(paths.WORDNET), in_frame_order(growth.english_lexicon().units)
    names, settings = sorted({unit.frame for unit in units}), params.lexicon.english
    uses = Counter(
        Corpus.load(paths.fulltext(growth.CORPUS)).table("train")[["frame", "lu"]].itertuples(False)
    )
    linked = linked_frames(pd.read_parquet(growth.LINKS / "scored.parquet").to_numpy(), units, uses, wordnet)
    ranked = pd.read_parquet(growth.RANKINGS / "synsets.parquet")
    frames, figures = synset_frames(ranked, linked, calibration.read_labels(names, wordnet), wordnet)
    save_table(growth.SYNSET_FRAMES, frames)

    kept = frames.loc[frames["score"] >= settings.min_score, ["synset", "frame", "score"]].round(4)
    named = kept.assign(synset=np.array(wordnet.keys)[kept["synset"]], frame=np.array(names)[kept["frame"]])
    save_table(paths.LEXICON / "synsets.parquet", named)
    english = entries.generate(entries.english_senses(wordnet), frames, units, wordnet, settings)
    save_table(paths.LEXICON / "en.parquet", english := entries.unlisted(english, units))
    metrics = {"synsets": kept["synset"].nunique(), "english": entries.sizes(english), "sample": figures}
    write_json(paths.METRICS / "synsets.json", metrics)


if __name__ == "__main__":
    run(main)
