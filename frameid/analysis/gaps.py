"""The frequent content words that got no frame or only a guess, and the frames that fit their uses."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from frameid.analysis.concordance import keyword_line
from frameid.analysis.index import whole
from frameid.analysis.selection import Scope
from frameid.errors import FrameIdError
from frameid.lexicon.lemmas import Word
from frameid.lexicon.lookup import wrapped
from frameid.records import Record, Target
from frameid.text.languages import language

if TYPE_CHECKING:
    from frameid.lexicon.suggestion.suggester import Suggester, Suggestion

COLUMNS = ("lu", "count", "frame", "score", "keep", "unframed", "guessed", "guess", "note", "examples")
_FORMS_PER_WORD, _FEWEST_FORMS = 20, 2000
"""How far down the list of forms lemmas are looked up."""
_EXAMPLES = 3


@dataclass
class Gap:
    """`listed` says that the lexicon has the word, for some frame. `guesses` counts those that were guessed.

    Each of `examples` has the word as its target.
    """

    lu: str
    listed: bool = False
    unframed: int = 0
    guesses: Counter[str] = field(default_factory=Counter)
    forms: list[str] = field(default_factory=list)
    examples: list[Record] = field(default_factory=list)

    @property
    def count(self) -> int:
        return self.unframed + self.guesses.total()


def _units(scope: Scope, lang: str, suggester: Suggester, most: int) -> Iterator[tuple[str, str, list[Any]]]:
    """Each frequent form with its unit and its counts. A form that is always capitalised is a name."""
    names = "" if lang == "de" else "HAVING NOT bool_and(capital AND frame IS NULL)"
    sql = f"""SELECT form, list((count, lu, frame) ORDER BY count DESC, lu, frame)
        FROM (SELECT form, lu, frame, count(*) AS count, bool_and(capital) AS capital
            FROM {scope.gaps(f"lang = {scope.bind(lang)}")} GROUP BY ALL)
        GROUP BY form {names} ORDER BY sum(count) DESC, form LIMIT {whole(most)}"""
    for form, counts in scope.index.rows(sql, scope.bind):
        guessed = (lu for _, lu, _ in counts if lu and " " not in lu)
        yield form, next(guessed, None) or next(iter(suggester.lemmas(form)), form), counts


def _add_examples(scope: Scope, lang: str, gaps: Sequence[Gap]) -> None:
    """Drawn by a hash of their place: from all over the corpus, and the same each time."""
    owner = {form: gap for gap in gaps for form in gap.forms}
    chosen = scope.gaps(
        f"lang = {scope.bind(lang)}", f"form IN (SELECT unnest({scope.bind([*owner])}::VARCHAR[]))"
    )
    sql = f"""SELECT form, text, start, stop FROM (
            SELECT form, unnest(min_by({{sentence: sentence, start: start, stop: stop}},
                hash(sentence, start), {2 * _EXAMPLES}), recursive := true) FROM {chosen} GROUP BY form
        ) JOIN sentences USING (sentence) ORDER BY hash(sentence, start)"""
    for form, text, start, stop in scope.index.rows(sql, scope.bind):
        examples = owner[form].examples
        if len(examples) < _EXAMPLES and all(text != other.text for other in examples):
            examples.append(Record(text, [Target(((start, stop),), owner[form].lu)]))


def find_gaps(
    scope: Scope, suggester: Suggester, lang: str, top: int, min_count: int, unlisted_only: bool
) -> list[Gap]:
    """The `top` commonest. The forms of one lemma count together."""
    if top < 1:
        raise FrameIdError(f"top must be 1 or more; got {top}.")
    code = language(lang).code
    listed = {".".join(Word.of(lu)) for lu in scope.lexicon.frames_of} if code == "en" else set()
    gaps: dict[str, Gap] = {}
    for form, lu, counts in _units(scope, code, suggester, max(top * _FORMS_PER_WORD, _FEWEST_FORMS)):
        if unlisted_only and lu in listed:
            continue
        gap = gaps.setdefault(lu, Gap(lu, lu in listed))
        gap.forms.append(form)
        for count, _, frame in counts:
            if frame:
                gap.guesses[frame] += count
            else:
                gap.unframed += count
    ranked = sorted(gaps.values(), key=lambda gap: (-gap.count, gap.lu))
    frequent = [gap for gap in ranked[:top] if gap.count >= min_count]
    _add_examples(scope, code, frequent)
    return frequent


def suggest_for(gaps: Iterable[Gap], suggester: Suggester, frames: int) -> Iterator[Suggestion]:
    """Aimed at the sense that each word has in its examples."""
    from frameid.lexicon.suggestion.suggester import Query

    return suggester.pipe((Query(gap.lu, examples=gap.examples) for gap in gaps), top=frames)


def sheet(gaps: Iterable[Gap], suggestions: Iterable[Suggestion]) -> Iterator[dict[str, Any]]:
    """A row for each word and frame. With `keep` marked, it is a `--lexicon` file."""
    from frameid.lexicon.suggestion.review import remarks

    for gap, suggestion in zip(gaps, suggestions, strict=True):
        guess = "; ".join(f"{frame} {count}" for frame, count in gap.guesses.most_common(3))
        examples = " | ".join(" ".join(example.text.split()) for example in gap.examples)
        about = gap.unframed, gap.guesses.total(), guess, remarks(suggestion), examples
        for candidate in suggestion.frames:
            cells = candidate.lu, gap.count, candidate.frame, candidate.score, None, *about
            yield dict(zip(COLUMNS, cells, strict=True))
        if not suggestion.frames:
            yield dict(zip(COLUMNS, (gap.lu, gap.count, None, None, None, *about), strict=True))


def lines(gaps: Iterable[Gap], suggestions: Iterable[Suggestion]) -> Iterator[str]:
    """For a terminal of 80 columns."""
    from frameid.lexicon.suggestion.review import remarks

    for number, (gap, suggestion) in enumerate(zip(gaps, suggestions, strict=True)):
        guesses = (f"{count:,} guessed as {frame}" for frame, count in gap.guesses.most_common(3))
        uses = ", ".join([*[f"{gap.unframed:,} with no frame"] * bool(gap.unframed), *guesses])
        yield from [""] * bool(number)
        yield from wrapped(f"{gap.lu}  {uses}", 0, 4)
        for example in gap.examples[:2]:
            yield from (f"  {keyword_line(example.text, target, 78)}" for target in example.targets or ())
        yield from wrapped(", ".join(f"{option.frame} {option.score:.2f}" for option in suggestion.frames))
        yield from wrapped(remarks(suggestion))
