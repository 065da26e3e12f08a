"""The semantic space of one language, for the distributional model."""

from frameid.corpora.reading import read_records
from frameid.hardware import one_blas_thread
from frameid.lexicon.lemmas import Word, bare
from frameid.lexicon.lemmatiser import lemmatiser
from frameid.lexicon.spaces.cooccurrence import build_space
from frameid.lexicon.spaces.texts import nltk_texts
from frameid.wordnet.languages import read_lemmas
from stages import growth, paths, sources
from stages.params import Params, run


@one_blas_thread()
def main(params: Params, lang: str) -> None:
    if lang == "en":
        targets = {Word.of(unit.lu).lemma for unit in growth.english_lexicon().units}
    else:
        targets = {
            bare(word) for words in read_lemmas(sources.wordnets(params, lang)).values() for word in words
        }
    source = getattr(params.lexicon.texts, lang)
    if source == paths.SOURCES:
        texts = nltk_texts(lang, params.fetch.folder)
    else:
        texts = (record.text for record in read_records(source))
    build_space(texts, sorted(targets), lemmatiser(lang), params.lexicon.space).save(growth.SPACES / lang)


if __name__ == "__main__":
    run(main)
