"""The figures that the gate holds a run to. Fractions keep a fall of exactly 2 points exact."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil, floor
from typing import Literal

from capgauge.scoring import Counts, Item, Score
from capgauge.scoring.results import NO_VALUE
from capgauge.sets import Tolerances
from capgauge.sets.baselines import Figure, Measure
from capgauge.sets.scoring import invented

GATED_FLAGS = ("negation", "number", "homophone")
_UNLIMITED = 1e9  # JSON has no infinity
Scope = Literal["language", "tag", "clip"]


def compare_scores(old: Score | None, new: Score, tolerances: Tolerances) -> list[Figure]:
    """Every figure, over the clips that both scored. With no `old`, only the new ones."""
    if old is not None:
        shared = set(old.ids) & set(new.ids)
        old, new = (
            score.select([place for place, id in enumerate(score.ids) if id in shared])
            for score in (old, new)
        )
    if not new.items:
        return []
    figures = [*_accuracies(old, new, tolerances), _flags(old, new, tolerances)]
    if silent := invented(new):
        before = sum(invented(old).values()) if old else None
        figures.append(rise("invented", before, sum(silent.values()), tolerances.invented))
    return figures


def _accuracies(old: Score | None, new: Score, tolerances: Tolerances) -> Iterator[Figure]:
    earlier = {item.id: item for item in old.items} if old else {}
    for measure, scope, name, part in _groups(new):
        literal = measure == "literal accuracy"
        now = _pooled(part.items, literal)
        was = _pooled(map(earlier.__getitem__, part.ids), literal) if old else None
        allowed = _as_typed(getattr(tolerances, "literal" if literal else scope)) / 100
        if now is not None:
            yield Figure(
                measure,
                scope,
                name,
                part.language,
                old=None if was is None else float(was),
                new=float(now),
                change=None if was is None else float(now - was),
                tolerance=float(allowed),
                failed=was is not None and was - now > allowed,
            )


def _groups(score: Score) -> Iterator[tuple[Measure, Scope, str, Score]]:
    languages = score.by("language")
    for code, part in languages.items():
        yield "accuracy", "language", code, part
        yield "literal accuracy", "language", code, part
    # Words and characters are never pooled, so a tag is held to its tolerance in each language.
    for part in languages.values():
        for tag, tagged in part.by("tag").items():
            if tag != NO_VALUE:
                yield "accuracy", "tag", tag, tagged
    for place, id in enumerate(score.ids):
        yield "accuracy", "clip", id, score.select([place])


def _pooled(items: Iterable[Item], literal: bool) -> Fraction | None:
    counts = sum((item.literal if literal else item.counts for item in items), Counts())
    return Fraction(counts.n - counts.errors, counts.n) if counts.n else None


def _as_typed(tolerance: float) -> Fraction:
    """0.1 as a tenth, and `inf`, which turns a rule off, as more than anything can fall."""
    return Fraction(str(min(tolerance, _UNLIMITED)))


def _flags(old: Score | None, new: Score, tolerances: Tolerances) -> Figure:
    def count(score: Score) -> int:
        return sum(score.flag_counts[kind] for kind in GATED_FLAGS)

    before = count(old) if old else None
    # To fail, the rise must be more than the share and at least the count: both, in whole flags.
    by_share = floor(_as_typed(tolerances.flags_share) * (before or 0))
    by_count = ceil(_as_typed(tolerances.flags_count)) - 1
    return rise("flags", before, count(new), max(by_share, by_count))


def rise(measure: Measure, old: float | None, new: float, tolerance: float) -> Figure:
    """A figure of the whole set, of which more is worse."""
    change = None if old is None else new - old
    failed = change is not None and change > tolerance
    return Figure(measure, "set", None, None, old, new, change, min(tolerance, _UNLIMITED), failed)
