"""What kind of errors a system makes, and which of its sentences show it."""

import random
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple

from capgauge.progress import Progress, no_progress
from capgauge.scoring.counts import Counts
from capgauge.scoring.items import Item
from capgauge.scoring.results import Score
from capgauge.scoring.sentences import Sentence, sentences

LEVELS = (0.5, 0.8, 0.9, 0.95)
"""The accuracies that examples are shown for."""

_LISTED = 50
_WORST_LISTED = 10
# Aligning costs more than counting, and the commonest errors show in a sample of this size.
_SAMPLE_ITEMS = 10_000
_SAMPLE_TOKENS = 500_000
_SHORT = 8  # tokens; one slip in "Thank you" does not make it the worst sentence
_EASY_TO_READ = {"word": 14, "char": 24}


class Confusion(NamedTuple):
    reference: str
    hypothesis: str
    times: int


class Missed(NamedTuple):
    text: str
    missed: int
    """How often it was substituted or deleted."""
    said: int


class Example(NamedTuple):
    id: str
    language: str
    sentence: Sentence


@dataclass(frozen=True)
class Analysis:
    """Each list has the commonest, or the worst, first."""

    substitutions: list[Confusion]
    deletions: list[Confusion]
    insertions: list[Confusion]
    missed: list[Missed]
    worst_sentences: list[Example]
    nearest: dict[float, Example]
    """For each of `LEVELS`, the sentence whose accuracy is nearest. None is used twice."""
    analysed: int
    """How many items were read: all, or a random sample of a huge corpus."""


def analyse(score: Score, *, sample: bool = True, progress: Progress = no_progress) -> Analysis:
    places = _sample(score) if sample else range(len(score.items))
    confusions, chooser = _Confusions(), _Chooser()
    for done, item in enumerate(score.select(places).items, 1):
        own = [sentence for [sentence] in sentences([item.alignment])]
        confusions.add(item, own)
        chooser.add(item, own)
        progress("Analysing errors", done, len(places))
    if len(places) < len(score.items):
        for item in score.select(sorted(_worst_places(score) - set(places))).items:
            chooser.add(item, [sentence for [sentence] in sentences([item.alignment])])
    listed = _LISTED if sample else None
    return Analysis(
        confusions.commonest(listed, said=True, shown=True),
        confusions.commonest(listed, said=True, shown=False),
        confusions.commonest(listed, said=False, shown=True),
        confusions.missed(listed),
        chooser.worst,
        chooser.nearest(),
        len(places),
    )


def nearest_of_all(analyses: Mapping[str, Analysis]) -> dict[float, tuple[str, Example]]:
    """For each of `LEVELS`, the nearest sentence of any system, with that system's name."""
    found: dict[float, tuple[str, Example]] = {}
    for name, analysis in analyses.items():
        for level, example in analysis.nearest.items():
            if level not in found or _distance(example, level) < _distance(found[level][1], level):
                found[level] = name, example
    return dict(sorted(found.items()))


def _distance(example: Example, level: float) -> tuple[float, int]:
    """Of sentences that are equally near, the one that is easiest to read counts as nearer."""
    counts, unit = example.sentence.counts, example.sentence.alignment.unit
    return round(abs(1 - counts.errors / counts.n - level), 3), abs(counts.n - _EASY_TO_READ[unit])


def _sample(score: Score) -> Sequence[int]:
    items = len(score.items)
    size = min(_SAMPLE_ITEMS, _SAMPLE_TOKENS * items // max(sum(score.tally.n), 1) + 1)
    return range(items) if size >= items else sorted(random.Random(0).sample(range(items), size))


def _worst_places(score: Score) -> set[int]:
    bad = list(map(badness, score.tally.errors(), score.tally.n))
    return set(nlargest(_WORST_LISTED, range(len(bad)), key=bad.__getitem__))


def badness(errors: int, n: int) -> float:
    """An error rate for ranking, on which a very short text counts for less."""
    return errors / (n + _SHORT)


class _Confusions:
    def __init__(self) -> None:
        self._counts: Counter[tuple[str, str]] = Counter()
        self._words: Counter[str] = Counter()
        self._unspaced: list[str] = []

    def add(self, item: Item, own: Sequence[Sentence]) -> None:
        said, shown = item.alignment.reference.tokens, item.alignment.hypothesis.tokens
        if item.unit == "word":
            self._words.update(said)
        else:
            self._unspaced.append("".join(said))
        join = (" " if item.unit == "word" else "").join
        spans = (c.span for sentence in own for c in sentence.differences if c.kind == "misheard")
        self._counts.update((join(said[a:b]), join(shown[c:d])) for a, b, c, d in spans)

    def commonest(self, limit: int | None, *, said: bool, shown: bool) -> list[Confusion]:
        own = {
            texts: times
            for texts, times in self._counts.items()
            if bool(texts[0]) == said and bool(texts[1]) == shown
        }
        return [Confusion(*texts, times) for texts, times in Counter(own).most_common(limit)]

    def missed(self, limit: int | None) -> list[Missed]:
        missed: Counter[str] = Counter()
        for (reference, _), times in self._counts.items():
            if reference:
                missed[reference] += times
        unspaced = "\n".join(self._unspaced)
        return [
            Missed(text, times, max(self._words[text] or unspaced.count(text), times))
            for text, times in missed.most_common(limit)
        ]


class _Chooser:
    """Keeps only the best examples so far, since each holds on to its whole alignment."""

    def __init__(self) -> None:
        self.worst: list[Example] = []
        self._nearest: dict[float, tuple[tuple[float, int], Example]] = {}
        self._seen: set[Counts] = set()

    def add(self, item: Item, own: Sequence[Sentence]) -> None:
        examples = [Example(item.id, item.language, s) for s in own if s.counts.errors]
        if examples:
            self.worst = nlargest(_WORST_LISTED, self.worst + examples, key=self._how_bad)
        for example in examples:
            counts = example.sentence.counts
            if counts in self._seen:
                continue  # it is no nearer than the first with those counts
            self._seen.add(counts)
            for level in LEVELS if counts.n else ():
                distance = _distance(example, level)
                if level not in self._nearest or distance < self._nearest[level][0]:
                    self._nearest[level] = distance, example

    def nearest(self) -> dict[float, Example]:
        closest_first = sorted(self._nearest.items(), key=lambda entry: entry[1][0])
        levels: dict[int, float] = {}
        for level, (_, example) in closest_first:
            levels.setdefault(id(example), level)
        return {level: self._nearest[level][1] for level in sorted(levels.values())}

    @staticmethod
    def _how_bad(example: Example) -> float:
        return badness(example.sentence.counts.errors, example.sentence.counts.n)
