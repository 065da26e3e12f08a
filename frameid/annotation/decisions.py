"""A window's targets with their frames: the steps of `targets`, `frames` and `guesses`, put together."""

from collections.abc import Sequence
from dataclasses import dataclass

from frameid.annotation import frames, targets
from frameid.annotation.frames import Ranking
from frameid.annotation.guesses import Guess, guess
from frameid.annotation.options import Options
from frameid.annotation.vocabulary import Vocabulary
from frameid.inventory import split_lu
from frameid.model.calibration import Calibration
from frameid.model.head import Head
from frameid.model.reader import Reading
from frameid.records import Element, Span, Target
from frameid.text.candidates import Candidate, Entry
from frameid.text.windows import Words

_OWN_WORD = 0.9  # the least chance that a word is a target, where it has a sense that the user listed
_LISTED = 8  # the frames that are ranked to sum a word's listed ones
_SPARE = 4  # further frames in a ranking, in case the user has ruled out the first


@dataclass(slots=True)
class Decision:
    """A target in a window. A found one's scores include the chance that it is a target at all."""

    words: Words
    lu: str | None
    ranking: Ranking
    guessed: bool
    elements: tuple[Element, ...] | None = None

    def target(self, spans: tuple[Span, ...], names: Sequence[str], top: int) -> Target:
        """`names` are the model's frames."""
        ranked = tuple((names[frame], round(share, 4)) for frame, share in self.ranking[:top])
        return Target(spans, self.lu, *ranked[0], ranked if top > 1 else (), {}, self.elements, self.guessed)


@dataclass(frozen=True)
class Decider:
    head: Head
    fitted: Calibration
    vocabulary: Vocabulary
    options: Options

    def find(self, reading: Reading) -> list[Decision]:
        """The targets of a window, in the text's order."""
        candidates, fitted = reading.candidates, self.fitted
        fits = [targets.frame_fits(reading, candidate) for candidate in candidates]
        chances = [self._chance(reading, index, fit) for index, fit in enumerate(fits)]
        chosen = targets.choose(candidates, chances, fitted.threshold, fitted.length_bonus)
        bound = self.vocabulary.curated and self.options.use_lexicon
        rankings = self._rank(reading, {index: fits[index] for index in chosen}, set(chosen if bound else ()))
        found = []
        for index in chosen:
            ranking = [(frame, share * chances[index]) for frame, share in rankings[index]]
            allowed = self._allowed(
                ranking, candidates[index].entry, reading.window.keys[candidates[index].words[0]]
            )
            if self._stands(allowed, ranking, candidates[index]):
                found.append(self._of_candidate(reading, index, allowed))
        if reading.senses and not self.options.listed_only:
            taken = {word for index in chosen for word in candidates[index].words}
            left = (word for word in reading.senses if word not in taken and word in reading.window.own)
            found += filter(None, (self._found_guess(reading, word) for word in left))
            found.sort(key=lambda decision: decision.words)
        return [decision for decision in found if round(decision.ranking[0][1], 4) >= self.options.min_score]

    def name(self, reading: Reading, given: list[Target]) -> list[Decision]:
        """The frames of given targets, one for each candidate."""
        candidates, forms = reading.candidates, self.vocabulary.forms
        known = [bool(forms.of_unit(target.lu).frames) for target in given]
        fits = {
            index: [1.0] * len(candidate.entry.frames)
            if known[index]
            else targets.frame_fits(reading, candidate)
            for index, candidate in enumerate(candidates)
        }
        bound = self.vocabulary.curated and self.options.use_lexicon
        rankings = self._rank(reading, fits, {index for index in fits if bound and known[index]})
        named = []
        for index, (words, entry, _) in enumerate(candidates):
            if bound and len(words) == 1 and words[0] in reading.senses and max(fits[index], default=0) < 0.5:
                guessed = guess(
                    reading, words[0], self.vocabulary, self.fitted, split_lu(given[index].lu or "")[1]
                )
                if decision := self._of_guess(reading, words[0], guessed):
                    named.append(decision)
                    continue
            named.append(
                self._of_candidate(reading, index, self._allowed(rankings[index], entry) or rankings[index])
            )
        return named

    def _stands(self, allowed: Ranking, ranking: Ranking, candidate: Candidate) -> bool:
        """Where any word may be a target, its frame must be likely too: with the others listed, if it is."""
        if not allowed:
            return False
        words, entry, _ = candidate
        if self.vocabulary.forms.open_class and allowed[0][0] in entry.frames:
            if len(words) > 1:  # a listed phrase is seldom met by chance
                return True
            return (
                sum(share for frame, share in allowed[:_LISTED] if frame in entry.frames)
                >= self.fitted.threshold
            )
        unchanged = allowed[0] == ranking[0] and not self.vocabulary.forms.open_class
        return unchanged or allowed[0][1] >= self.fitted.threshold

    def _chance(self, reading: Reading, index: int, fits: list[float]) -> float:
        if not fits and self.options.listed_only:
            return 0.0
        chance = targets.chance(reading, index, self.fitted)
        if own := reading.candidates[index].entry.own:
            ranking = frames.among_listed(reading, index, fits, self.fitted, self.vocabulary)
            chance = max(chance, _OWN_WORD) if ranking[0][0] in own else chance
        return chance * max(fits, default=1)

    def _rank(self, reading: Reading, fits: dict[int, list[float]], bound: set[int]) -> dict[int, Ranking]:
        """Those that are `bound` choose among their entry's frames, and so do the user's own words."""
        use_lexicon, entries = self.options.use_lexicon, [candidate.entry for candidate in reading.candidates]
        rankings = {
            index: frames.among_listed(reading, index, fit, self.fitted, self.vocabulary)
            for index, fit in fits.items()
            if index in bound or (use_lexicon and entries[index].own)
        }
        if free := [index for index in fits if index not in rankings]:
            favoured = [frames.weighted(entries[i], fits[i]) if use_lexicon else Entry() for i in free]
            top = self.options.top + _SPARE * bool(self.vocabulary.edits.ruled_out)
            top = max(top, _LISTED) if self.vocabulary.forms.open_class else top
            rankings |= zip(
                free,
                frames.among_all(self.head, reading.vectors[free], favoured, top, self.fitted),
                strict=True,
            )
        return rankings

    def _allowed(self, ranking: Ranking, entry: Entry, word: str = "") -> Ranking:
        """`word` is its unit or its spelling, for the frames that the entry lacks."""
        if not self.vocabulary.edits.ruled_out:
            return ranking
        others = [word, *(each for lus in entry.lus for each in lus)]
        return [pair for pair in ranking if self.vocabulary.allows(entry.units(pair[0]) or others, pair[0])]

    def _of_candidate(self, reading: Reading, index: int, ranking: Ranking) -> Decision:
        (words, entry, _), best = reading.candidates[index], ranking[0][0]
        listed = best in (entry.frames if self.vocabulary.curated else entry.own)
        lu = frames.unit(reading, reading.candidates[index], best, self.vocabulary)
        if not lu and entry.lus and self.vocabulary.forms.open_class:
            lu = entry.lus[entry.weights.index(max(entry.weights))][0]
        return Decision(words, lu, ranking, not listed)

    def _found_guess(self, reading: Reading, word: int) -> Decision | None:
        guessed = guess(reading, word, self.vocabulary, self.fitted)
        chance, fitted = guessed.chance(self.fitted), self.fitted
        decision = (
            self._of_guess(reading, word, guessed)
            if chance >= min(fitted.threshold, fitted.guess_threshold)
            else None
        )
        if decision is None or decision.ranking[0][0] != guessed.ranking[0][0]:
            return None
        return (
            decision if chance >= (fitted.guess_threshold if decision.guessed else fitted.threshold) else None
        )

    def _of_guess(self, reading: Reading, word: int, guessed: Guess) -> Decision | None:
        ranking, listed = guessed.scores(self.fitted), self.vocabulary.forms.of_words(reading.window, (word,))
        if not (ranking := self._allowed(ranking, listed, guessed.lu or reading.window.keys[word])):
            return None
        lu = frames.unit(reading, Candidate((word,), listed), ranking[0][0], self.vocabulary)
        if lu and targets.class_fit(reading, word, [lu]) >= 0.5:
            return Decision((word,), lu, ranking, False)
        return Decision((word,), guessed.lu, ranking, True)
