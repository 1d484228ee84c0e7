"""The figures that the gate holds a run to. Fractions keep a fall of exactly 2 points exact."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from math import ceil, floor
from statistics import fmean
from typing import Any, Literal

from capgauge.experiments.chrf import Chrf
from capgauge.scoring import Counts, Item, Score
from capgauge.scoring.results import NO_VALUE
from capgauge.sets import Tolerances
from capgauge.sets.baselines import Figure
from capgauge.sets.scoring import invented

_ALSO_TOGETHER = ("negation", "number", "homophone")
_LOOP = "loop"
_SAME_PLACE = 20  # characters of the reference; another error beside a loop moves its edge
_UNLIMITED = 1e9  # JSON has no infinity
Scope = Literal["language", "tag", "clip"]


def compare_scores(old: Score | None, new: Score, tolerances: Tolerances) -> list[Figure]:
    """Every figure, over the clips that both scored. With no `old`, only the new ones."""
    if old is not None:
        shared = set(old.ids) & set(new.ids)
        old, new = only_clips(old, shared), only_clips(new, shared)
    if not new.items:
        return []
    figures = [
        each for find in (_accuracies, _flags, _loops) for each in find(old, new, tolerances)
    ]
    if silent := invented(new):
        before = invented(old) if old else None
        figures.append(_rises("invented", before, silent, tolerances.invented))
    return figures


def only_clips(score: Score, ids: Container[str]) -> Score:
    return score.select([place for place, id in enumerate(score.ids) if id in ids])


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


def _groups(score: Score) -> Iterator[tuple[str, Scope, str, Score]]:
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


def _flags(old: Score | None, new: Score, tolerances: Tolerances) -> Iterator[Figure]:
    before, now = None if old is None else _flag_counts(old), _flag_counts(new)

    def of(measure: str, keys: Sequence[tuple[str, str]]) -> Figure:
        was = None if before is None else {key: before[key] for key in keys}
        # To fail, the rise must be more than the share and at least the count, in whole flags.
        by_share = floor(_as_typed(tolerances.flags_share) * sum((was or {}).values()))
        by_count = ceil(_as_typed(tolerances.flags_count)) - 1
        return _rises(measure, was, {key: now[key] for key in keys}, max(by_share, by_count))

    for code, kind in now:
        if kind != _LOOP and (now[code, kind] or (before and before[code, kind])):
            figure = of(f"{kind} flags", [(code, kind)])
            yield replace(figure, scope="language", name=code, language=code)
    yield of("flags", [(code, kind) for code, kind in now if kind in _ALSO_TOGETHER])


def _flag_counts(score: Score) -> Counter[tuple[str, str]]:
    """By language and kind, zeros included."""
    parts = score.by("language").items()
    return Counter({(code, kind): n for code, p in parts for kind, n in p.flag_counts.items()})


def _loops(old: Score | None, new: Score, tolerances: Tolerances) -> Iterator[Figure]:
    before, now = None if old is None else old.flag_counts[_LOOP], new.flag_counts[_LOOP]
    if before or now:
        fresh = 0 if old is None else sum(new_loops(old, new).values())
        yield rise("loops", before, now, tolerances.loops, fresh=fresh)


def new_loops(old: Score, new: Score) -> Counter[str]:
    """By clip, the loops at places in the speech where the baseline has none."""
    had, known = set(old.ids), {item.id: _loop_places(item) for item in old.flagged()}
    fresh: Counter[str] = Counter()
    for item in (item for item in new.flagged() if item.id in had):
        places = known.get(item.id, [])
        for start, end in _loop_places(item):
            near = [p for p in places if max(p[0], start) - min(p[1], end) <= _SAME_PLACE]
            if near:
                places.remove(near[0])
            else:
                fresh[item.id] += 1
    return fresh


def _loop_places(item: Item) -> list[tuple[int, int]]:
    return [flag.reference_offsets for flag in item.flags if flag.kind == _LOOP]


def _rises(
    measure: str, old: Mapping[Any, int] | None, new: Mapping[Any, int], tolerance: float
) -> Figure:
    """A total of several counts, where one that fell excuses none that rose."""
    if old is None:
        return rise(measure, None, sum(new.values()), tolerance)
    risen = (Counter(new) - Counter(old)).total()
    return rise(measure, sum(old.values()), sum(new.values()), tolerance, fresh=risen)


def rise(
    measure: str, old: float | None, new: float, tolerance: float, *, fresh: int = 0
) -> Figure:
    """A figure of the whole set, of which more is worse. `fresh` is how many are new."""
    change = None if old is None else fresh or new - old
    failed = change is not None and change > tolerance
    return Figure(measure, "set", None, None, old, new, change, min(tolerance, _UNLIMITED), failed)


def chrf_figures(old: Sequence[Chrf], new: Sequence[Chrf], tolerance: float) -> Iterator[Figure]:
    """The mean of the clips that the baseline translated. One that the run did not counts as 0."""
    now = {(each.source, each.target): each.clips for each in new}
    for each in old:
        own = now.get((each.source, each.target), {})
        was, mean = fmean(each.clips.values()), fmean(own.get(id, 0) for id in each.clips)
        yield Figure(
            "chrF",
            "language",
            each.source,
            each.target,
            old=was,
            new=mean,
            change=mean - was,
            tolerance=min(tolerance, _UNLIMITED),
            failed=was - mean > tolerance,
        )
