"""Several systems against one reference."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from heapq import nlargest
from typing import Any, NamedTuple

from capgauge.errors import InputError
from capgauge.progress import Progress
from capgauge.scoring.counts import Counts
from capgauge.scoring.glossary import Terms
from capgauge.scoring.pairing import Texts, nothing_to_pair
from capgauge.scoring.results import Score
from capgauge.scoring.scorer import Scorer
from capgauge.scoring.verdicts import Pair, judge, missing, withholding


def compare(
    reference: Texts,
    systems: Mapping[str, Texts],
    *,
    language: str | None = None,
    profile: str = "fair",
    unit: str | None = None,
    ties: str = "fewest",
    terms: Terms | None = None,
) -> "Comparison":
    """Rank systems against one reference, and say which differences are real.

    `systems` maps each name to its hypothesis. Texts and options are as for `score`.
    """
    return compare_with(Scorer(language, profile, unit, ties, terms), reference, systems)


def compare_with(scorer: Scorer, reference: Texts, systems: Mapping[str, Texts]) -> "Comparison":
    if not isinstance(systems, Mapping) or len(systems) < 2:
        raise InputError(
            'Comparing takes two systems or more, as {"name": hypothesis, ...}. For one, use score.'
        )
    if isinstance(reference, Iterator):
        reference = list(reference)
    scores = {}
    for name, hypothesis in systems.items():
        own = replace(scorer, progress=_naming(scorer.progress, str(name)))
        try:
            scores[str(name)] = own.score(reference, hypothesis)
        except InputError as error:
            raise InputError(f"{name}: {error}") from error
        if not scores[str(name)].items and isinstance(reference, Mapping):
            ids = map(str, hypothesis) if isinstance(hypothesis, Mapping) else ()
            raise InputError(f"{name}: {nothing_to_pair(map(str, reference), ids)}")
    comparison = Comparison(scores)
    if not comparison.ids:
        counts = ", ".join(f"{name} {len(score.items):,}" for name, score in scores.items())
        raise InputError(
            f"No item is in the reference and in every system (items paired: {counts}). "
            "Check that their ids or file names agree."
        )
    return comparison


class Coverage(NamedTuple):
    scored: int
    references: int
    with_missing: Counts | None
    """The total over all references, with the missing ones counted as deleted."""


class Win(NamedTuple):
    """An item on which a system made fewer errors than any other."""

    id: str
    counts: Counts
    runner_up: str
    runner_up_counts: Counts


class Comparison:
    """Systems ranked on the items that all of them have. Each language is judged apart."""

    def __init__(self, scores: Mapping[str, Score]) -> None:
        self.scores = dict(scores)
        """Each system's score on everything that it has, in the order given."""
        self._first = next(iter(self.scores.values()))
        self._groups: dict[str, dict[str, Comparison]] = {}

    @cached_property
    def ids(self) -> list[str]:
        """The items that every system has."""
        ids = self._first.ids
        for score in self.scores.values():
            if score.ids != ids:
                own = set(score.ids)
                ids = [id for id in ids if id in own]
        return ids

    @cached_property
    def shared(self) -> dict[str, Score]:
        """Each system's score on the items that all have, in the order given."""
        return {name: self._on_shared_items(score) for name, score in self.scores.items()}

    @cached_property
    def systems(self) -> dict[str, Score]:
        """Best first. Where languages are mixed there is no one ranking: see `by`."""
        shared = self.shared
        if self.language is None:
            return shared
        totals = {name: score.tally.total() for name, score in shared.items()}
        order = sorted(shared, key=lambda name: (totals[name].error_rate or 0, totals[name].errors))
        return {name: shared[name] for name in order}

    @cached_property
    def pairs(self) -> list[Pair]:
        if self.language is None:
            return [pair for part in self.by("language").values() for pair in part.pairs]
        pairs = judge(self.systems, self.language)
        complete = all(len(score.items) == len(self.ids) for score in self.scores.values())
        return pairs if complete else withholding(pairs, self.scores)

    @cached_property
    def language(self) -> str | None:
        """None where languages are mixed."""
        codes = {part.language for part in self._every_item} or {self._first.language}
        return codes.pop() if len(codes) == 1 else None

    @property
    def signature(self) -> str:
        parts = (part for score in self.scores.values() for part in score.signature.split(" + "))
        return " + ".join(dict.fromkeys(parts))

    @property
    def coverage(self) -> dict[str, Coverage]:
        scores = ((name, self.scores[name]) for name in self.systems)
        return {
            name: Coverage(len(s.items), len(s.items) + len(missing(s)), s.with_missing)
            for name, s in scores
        }

    @property
    def items(self) -> list[dict[str, Any]]:
        """A flat row for each system and item, for a table."""
        return [
            {"system": name, **item} | {"system": name}
            for name, score in self.systems.items()
            for item in score.items
        ]

    def wins(self, limit: int | None = 10) -> dict[str, list[Win]]:
        """For each system, the items where it beats all the others by the most errors."""
        names = list(self.systems)
        tallies = [score.tally for score in self.systems.values()]
        leads: list[list[tuple[int, int, int]]] = [[] for _ in names]
        for place, errors in enumerate(zip(*(tally.errors() for tally in tallies), strict=True)):
            fewest, next_fewest = sorted(errors)[:2]
            if fewest < next_fewest:
                lead = (next_fewest - fewest, -place, errors.index(next_fewest))
                leads[errors.index(fewest)].append(lead)
        return {
            name: [
                Win(self.ids[-place], tally[-place], names[other], tallies[other][-place])
                for _, place, other in nlargest(len(own) if limit is None else limit, own)
            ]
            for name, tally, own in zip(names, tallies, leads, strict=True)
        }

    def by(self, column: str) -> dict[str, "Comparison"]:
        """A comparison for each value of a column, each corrected only for its own pairs."""
        if column == "language" and self.language:
            return {self.language: self}
        if column not in self._groups:
            self._groups[column] = self._split(column)
        return self._groups[column]

    def cluster_by(self, column: str) -> "Comparison":
        """The same comparison, with intervals and tests over a column's values, not items."""
        return Comparison({name: score.cluster_by(column) for name, score in self.scores.items()})

    def __repr__(self) -> str:
        return f"Comparison(systems={list(self.systems)}, items={len(self.ids)})"

    @cached_property
    def _every_item(self) -> list[Score]:
        """Each item once. Hypotheses can bring columns, so the first system that has it decides."""
        parts = [self._first]
        seen = set(self._first.ids)
        for score in self.scores.values():
            if not seen.issuperset(score.ids):
                parts.append(score.select([p for p, id in enumerate(score.ids) if id not in seen]))
                seen.update(score.ids)
        return [part for part in parts if part.items]

    def _on_shared_items(self, score: Score) -> Score:
        if score.ids == self.ids:
            return score
        places = _places(score)
        return score.select([places[id] for id in self.ids], score.unscored)

    def _split(self, column: str) -> dict[str, "Comparison"]:
        groups: dict[str, list[str]] = {}
        for score in self._every_item:
            for value, part in score.by(column).items():
                groups.setdefault(value, []).extend(part.ids)
        parts: dict[str, dict[str, Score]] = {value: {} for value in sorted(groups)}
        for name, score in self.scores.items():
            places = _places(score)
            unscored = {item.id: item for item in score.unscored}
            for value, ids in groups.items():
                left_out = [unscored[id] for id in ids if id in unscored]
                if column == "language":  # known even of references that every system skipped
                    left_out = [item for item in score.unscored if item.language == value]
                parts[value][name] = score.select([places[i] for i in ids if i in places], left_out)
        return {value: Comparison(scores) for value, scores in parts.items()}


def _places(score: Score) -> dict[str, int]:
    return {id: place for place, id in enumerate(score.ids)}


def _naming(progress: Progress, name: str) -> Progress:
    return lambda task, done, total: progress(f"{task} {name}", done, total)
