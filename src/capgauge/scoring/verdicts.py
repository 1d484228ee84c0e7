"""Whether one system really beats another."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from operator import sub

from capgauge.scoring.intervals import Interval, difference_interval
from capgauge.scoring.results import Score
from capgauge.scoring.significance import LEVEL, fewest_differing, holm, sign_flip


@dataclass(frozen=True, slots=True)
class Pair:
    """Two systems, of which `a` has the lower error rate on the items that all systems have."""

    a: str
    b: str
    difference: float | None
    """`a`'s error rate less `b`'s."""
    interval: Interval | None
    p_value: float
    """Corrected for the number of pairs."""
    verdict: str
    winner: str | None
    """None unless the verdict names one."""
    differing: int
    """In how many items, or clusters, their numbers of errors differ."""
    language: str


def judge(ranked: Mapping[str, Score], language: str) -> list[Pair]:
    """Every pair of these scores, which are of the same items in the same order."""
    first = next(iter(ranked.values()))
    errors = {name: first.clustered(score.tally.errors()) for name, score in ranked.items()}
    sizes = {name: first.clustered(score.tally.n) for name, score in ranked.items()}
    names = list(combinations(ranked, 2))
    pairs = []
    for (a, b), (p_value, winner, differing) in zip(names, _tests(errors, names), strict=True):
        rate_a, rate_b = (ranked[name].tally.total().error_rate for name in (a, b))
        if winner:
            verdict = f"{winner} is better than {b if winner == a else a}"
        elif differing < (needed := fewest_differing(len(names))):
            verdict = (
                f"too few {cluster_name(first)} differ to tell "
                f"({differing} of {len(sizes[a]):,}; it takes at least {needed})"
            )
        else:
            verdict = "there is not enough evidence to say which is better"
        difference = None if rate_a is None or rate_b is None else rate_a - rate_b
        interval = difference_interval(errors[a], sizes[a], errors[b], sizes[b])
        pairs.append(
            Pair(a, b, difference, interval, p_value, verdict, winner, differing, language)
        )
    return pairs


def withholding(pairs: Sequence[Pair], scores: Mapping[str, Score]) -> list[Pair]:
    """`pairs`, less each verdict that would change if missing items counted as deleted.

    A system that skips what it finds hard would otherwise win on what is left.
    """
    errors = _errors_with_missing(scores)
    tests = _tests(errors, [(pair.a, pair.b) for pair in pairs])
    return [
        pair
        if winner == pair.winner
        else replace(pair, winner=None, verdict=_withheld(pair, scores))
        for pair, (_, winner, _) in zip(pairs, tests, strict=True)
    ]


def cluster_name(score: Score) -> str:
    return f"{score.cluster_column} values" if score.cluster_column else "items"


def missing(score: Score) -> dict[str, int]:
    """The N of each reference that a system has no result for."""
    return {item.id: item.n for item in score.unscored if item.n is not None}


def _tests(
    errors: Mapping[str, Sequence[int]], names: Sequence[tuple[str, str]]
) -> list[tuple[float, str | None, int]]:
    """Each pair's corrected p-value, its winner, and how many clusters differ."""
    differences = [list(filter(None, map(sub, errors[a], errors[b]))) for a, b in names]
    p_values = holm([sign_flip(differing) for differing in differences])
    return [
        (p_value, (a if sum(differing) < 0 else b) if p_value < LEVEL else None, len(differing))
        for (a, b), differing, p_value in zip(names, differences, p_values, strict=True)
    ]


def _errors_with_missing(scores: Mapping[str, Score]) -> dict[str, list[int]]:
    """Each system's errors by cluster, over every item that any of them has."""
    cluster_of: dict[str, str] = {}
    for score in reversed(list(scores.values())):
        cluster_of.update(zip(score.ids, score.values(score.cluster_column or "id"), strict=True))
    sizes: dict[str, int] = {}
    for score in scores.values():
        sizes.update(zip(score.ids, score.tally.n, strict=True))
    errors = {}
    for name, score in scores.items():
        own = sizes | dict(zip(score.ids, score.tally.errors(), strict=True))
        sums: Counter[str] = Counter()
        for id, cluster in cluster_of.items():
            sums[cluster] += own[id]
        errors[name] = list(sums.values())
    return errors


def _withheld(pair: Pair, scores: Mapping[str, Score]) -> str:
    lacking = {name: count for name, score in scores.items() if (count := len(missing(score)))}
    own = {name: count for name, count in lacking.items() if name in (pair.a, pair.b)}
    gaps = " and ".join(
        f"{name} is missing {count:,} item{'s' * (count > 1)}"
        for name, count in (own or lacking).items()
    )
    if own:
        return f"withheld: {gaps}, and counting those as deleted would change the verdict"
    return f"withheld: {gaps}, and the verdict would change with those included"
