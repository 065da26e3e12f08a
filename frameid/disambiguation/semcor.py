"""SemCor: texts of the Brown corpus whose words are tagged with WordNet senses."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from frameid.corpora.formats import xml
from frameid.errors import FrameIdError
from frameid.records import Span
from frameid.wordnet.graph import WordNet
from frameid.wordnet.mentions import Candidate


class Sentence(NamedTuple):
    text: str
    tags: dict[Span, Candidate]


type Document = list[Sentence]


def _sentence(element: xml.Element, synsets: Mapping[str, int]) -> Sentence:
    """A name that is tagged only as a person, group or location counts as untagged."""
    words, tags, start = [], {}, 0
    for token in element.iter("wf", "punc"):
        if not (word := " ".join((token.text or "").replace("_", " ").split())):
            continue
        lemma, sense = token.get("lemma", "").lower(), token.get("lexsn", "").partition(";")[0]
        if (key := f"{lemma}%{sense}") in synsets and not (token.get("pn") and token.get("rdf")):
            tags[start, start + len(word)] = Candidate(lemma.replace("_", " "), synsets[key])
        words.append(word)
        start += len(word) + 1
    return Sentence(" ".join(words), tags)


def read_semcor(folder: Path, wordnet: WordNet) -> Iterator[Document]:
    """The documents in which all content words are tagged, in the order of their names."""
    synsets = dict(zip(wordnet.senses["sense_key"].to_pylist(), wordnet.sense_synsets.tolist(), strict=True))
    if not (paths := sorted(folder.glob("brown[12]/tagfiles/*.xml"), key=lambda path: path.name)):
        raise FrameIdError(f"{folder} has no brown1/tagfiles/*.xml; get NLTK's corpus 'semcor' again.")
    for path in paths:
        yield [_sentence(element, synsets) for element in xml.parse(path.read_bytes(), path).iter("s")]
