"""Carrying the teacher's targets, frames and roles across a pair's links."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from frameid.records import Element, Record, Span, Target
from frameid.spans import joined
from frameid.text.candidates import Candidate, FormTable
from frameid.text.languages import ENGLISH, Language
from frameid.text.windows import Splitter, Window
from frameid.text.words import word_spans
from frameid.training.transfer.pairs import Pair

_OPENERS = 3  # the most words that an element gains at its start: "de l'"
_SUBJECTS = frozenset(("i", "you", "he", "she", "it", "we", "they"))
_LITERAL = 0.6  # the share of linked English words below which a translation is too free to carry roles

type Links = Mapping[int, Sequence[int]]
"""For the words of a window, where their English translations start."""


@dataclass(frozen=True)
class Side:
    """How the student reads one language."""

    rules: Language
    forms: FormTable
    splitter: Splitter

    def windows(self, pair: Pair) -> Iterator[tuple[Window, Links]]:
        for window in self.splitter(Record(pair.text)):
            places, links = {start: word for word, (start, _) in enumerate(window.spans)}, defaultdict(list)
            for ours, theirs in pair.links:
                if ours in places:
                    links[places[ours]].append(theirs)
            yield window, dict(links)

    def sources(
        self, window: Window, links: Links, targets: Mapping[int, int]
    ) -> Iterator[tuple[Candidate, int, bool]]:
        """Each linked candidate, the English word that it stands for, and whether it does so as a whole.

        `targets` leads from an English word to its target. Of several words the last counts, as in a
        compound. A phrase whose words belong to different targets is no unit.
        """
        for candidate in self.forms.candidates(window):
            if linked := sorted(start for word in candidate.words for start in links.get(word, ())):
                source = next((start for start in reversed(linked) if start in targets), linked[0])
                content = [w for w in candidate.words if window.keys[w] not in self.rules.function_words]
                owners = {targets.get(start, -start) for w in content for start in links.get(w, ())}
                phrase = (
                    len(candidate.words) > 1 and window.keys[candidate.words[-1]] not in self.rules.particles
                )
                yield candidate, source, not phrase or len(owners) == 1


def _filler(
    element: Span, english: Mapping[int, str], window: Window, links: Links, rules: Language
) -> range | None:
    """The words that stand for an element; none for a dropped pronoun; None, if the links do not tell."""
    inside = [start for start, word in english.items() if element[0] <= start < element[1] and word.isalnum()]
    own = [word for word, starts in links.items() if not set(inside).isdisjoint(starts)]
    if rules.pronouns and len(inside) == 1 and english[inside[0]] in _SUBJECTS:
        own = [word for word in own if window.keys[word] in rules.pronouns]
    linked = {start for word in own for start in links[word]}
    if not own:
        return range(0) if len(inside) == 1 and english[inside[0]] in ENGLISH.function_words else None
    first, last, keys = min(own), max(own), window.keys
    strays = (w for w in range(first, last) if w in links and w not in own)
    if 3 * len(linked) < 2 * len(inside) or any(keys[w] not in rules.function_words for w in strays):
        return None
    lost = any(start not in linked and english[start] not in ENGLISH.function_words for start in inside)
    beside = (keys[w] for w in (first - 1, last + 1) if 0 <= w < len(keys) and w not in links)
    if lost and any(key.isalnum() and key not in rules.function_words for key in beside):
        return None  # that word may be the lost one's translation
    for _ in range(_OPENERS if len(inside) > 1 or english[inside[0]] not in ENGLISH.function_words else 0):
        first -= first > 0 and first - 1 not in links and keys[first - 1] in (*rules.phrase_openers, "'")
    return range(first, last + 1)


def _elements(
    target: Target,
    words: Sequence[int],
    english: Mapping[int, str],
    window: Window,
    links: Links,
    rules: Language,
) -> tuple[Element, ...] | None:
    """All or none, since a missing element would teach that there is none."""
    elements, taken = [], set[int]()
    for element in target.first_layer:
        span = element.start, element.end
        itself = (span,) == target.spans
        filler = range(words[0], words[0] + 1) if itself else _filler(span, english, window, links, rules)
        holds = any(element.start <= start < element.end for start, _ in target.spans)
        if filler is None or taken.intersection(filler) or (words[0] in filler and not holds):
            return None
        taken.update(filler)
        if filler:
            elements.append(Element(element.name, window.spans[filler[0]][0], window.spans[filler[-1]][1]))
    return tuple(sorted(elements, key=lambda element: element.start))


def project(pair: Pair, tagged: Record, side: Side) -> Record:
    """The pair's text with the labels of `tagged`, its English. Only the targets that carry over have any."""
    english = {a: pair.english[a:b].lower() for a, b in word_spans(pair.english, 0, len(pair.english))}
    given = tagged.targets or []
    owners = {
        start: number
        for number, target in enumerate(given)
        for first, end in target.spans
        for start in english
        if first <= start < end
    }
    literal = len({start for _, start in pair.links}) >= _LITERAL * sum(map(str.isalnum, english.values()))
    targets, done = [], set[Span]()
    for window, links in side.windows(pair):
        for candidate, source, whole in sorted(
            side.sources(window, links, owners), key=lambda s: -len(s[0].words)
        ):
            spans = [window.spans[word] for word in candidate.words]
            if whole and source in owners and done.isdisjoint(spans):
                target = given[owners[source]]
                elements = _elements(target, candidate.words, english, window, links, side.rules)
                elements = elements if literal and target.elements else None
                targets.append(Target(joined(pair.text, spans), None, target.frame, elements=elements))
                done.update(spans)
    return Record(pair.text, sorted(targets, key=lambda target: target.spans), {"lang": pair.lang})
