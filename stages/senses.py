"""Tag the sentences of a corpus with WordNet synsets."""

from typing import Any

from frameid.datasets.corpus import Corpus
from frameid.disambiguation.babelfy import Babelfy, read_id_map
from frameid.disambiguation.babelnet import Client
from frameid.disambiguation.disambiguator import Disambiguator
from frameid.disambiguation.tags import Tag, write_tags
from frameid.embeddings.contextual import ContextEncoder
from frameid.files import cache_folder, write_json
from frameid.hardware import one_blas_thread
from frameid.journal import open_journal
from frameid.wordnet import languages
from frameid.wordnet.graph import WordNet
from frameid.wordnet.mentions import Dictionary, ForeignDictionary
from stages import paths, sense_model
from stages.params import Params, run
from stages.sources import wordnets


def by_babelfy(params: Params, texts: list[str], lang: str) -> list[Tag]:
    settings = params.babelfy
    id_map = read_id_map(settings.id_map.expanduser()).get if settings.id_map else None
    cache = (settings.cache or cache_folder() / "babelfy.sqlite").expanduser()
    with open_journal(cache) as journal, Client(journal, settings.timeout, settings.retries) as client:
        return Babelfy(client, settings.url, settings.synset_url, id_map).tag(texts, lang)


def local_model(params: Params, lang: str) -> tuple[Disambiguator, Dictionary, dict[str, Any]]:
    wordnet = WordNet.load(paths.WORDNET)
    if lang == "en":
        encoder = ContextEncoder(params.senses.encoder)
        return Disambiguator.load(sense_model.MODEL, wordnet, encoder), Dictionary(wordnet), {}
    files = wordnets(params, lang)
    model, figures = sense_model.learn(params, wordnet, english=False)
    return model, ForeignDictionary(wordnet, lang, languages.read_lemmas(files)), {"on_semcor": figures}


@one_blas_thread()
def main(params: Params, corpus: str, lang: str) -> None:
    sentences = Corpus.load(paths.fulltext(corpus)).sentences
    texts = sentences["text"].to_pylist()
    figures: dict[str, Any] = {}
    if params.senses.method == "babelfy":
        tags = by_babelfy(params, texts, lang)
    else:
        model, dictionary, figures = local_model(params, lang)
        tags = model.tag(texts, dictionary, sentences["lemmas"].to_pylist())
    write_tags(tags, paths.SENSES / f"{corpus}.parquet")
    counts = {
        "sentences": len(texts),
        "tagged_sentences": len({tag.sentence for tag in tags}),
        "tags": len(tags),
    }
    write_json(paths.METRICS / f"senses-{corpus}.json", {"method": params.senses.method, **counts, **figures})


if __name__ == "__main__":
    run(main)
