"""95% intervals of pooled error rates, by the jackknife over clusters.

A cluster is whatever was sampled independently: a clip, or a speaker. Words are not, since errors
come in bursts and some clips are simply harder. A bootstrap is too narrow with few clusters.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import exp, log, sqrt

Interval = tuple[float, float]

_Z = 1.959963984540054
_T = (12.706205, 4.302653, 3.182446, 2.776445, 2.570582, 2.446912, 2.364624, 2.306004, 2.262157)


def rate_interval(errors: Sequence[int], sizes: Sequence[int]) -> Interval | None:
    """From each cluster's errors and N. None where fewer than two clusters have any speech."""
    if _nonzero(sizes) < 2:
        return None
    wrong, n = sum(errors), sum(sizes)
    rate, t = wrong / n, t_quantile(len(sizes) - 1)
    clusters = Counter(zip(errors, sizes, strict=True))
    # Two clips can put the upper end at thousands of percent, which says no more than 100% does.
    ceiling = max(1.0, 2 * rate)
    if _nonzero(errors) < 2:
        return 0.0, min(_burst_bound(wrong, t) / n, ceiling)
    spread = _jackknife((log((wrong - e) / (n - s)), times) for (e, s), times in clusters.items())
    # Clips that happen to agree are no surer than independent words would be.
    spread = max(spread, sqrt(max(1 - rate, 1 / wrong) / wrong))
    return rate * exp(-t * spread), min(rate * exp(t * spread), ceiling)


def difference_interval(
    errors_a: Sequence[int], sizes_a: Sequence[int], errors_b: Sequence[int], sizes_b: Sequence[int]
) -> Interval | None:
    """The interval of A's rate less B's, from both systems' counts on the same clusters."""
    if min(_nonzero(sizes_a), _nonzero(sizes_b)) < 2:
        return None
    wrong_a, n_a, wrong_b, n_b = map(sum, (errors_a, sizes_a, errors_b, sizes_b))
    difference, t = wrong_a / n_a - wrong_b / n_b, t_quantile(len(sizes_a) - 1)
    clusters = Counter(zip(errors_a, sizes_a, errors_b, sizes_b, strict=True)).items()
    spread = _jackknife(
        ((wrong_a - a) / (n_a - size_a) - (wrong_b - b) / (n_b - size_b), times)
        for (a, size_a, b, size_b), times in clusters
    )
    disputed = sum(abs(a - b) * times for (a, _, b, _), times in clusters)
    if sum(times for (a, _, b, _), times in clusters if a != b) < 2:
        least = _burst_bound(disputed, t) - disputed
    else:
        least = t * sqrt(disputed)
    reach = max(t * spread, least / n_a)
    ceiling = max(1.0, 2 * abs(difference))
    return max(difference - reach, -ceiling), min(difference + reach, ceiling)


def t_quantile(freedom: int) -> float:
    """Student's t at 97.5%. Importing SciPy for it would take longer than most scoring does."""
    if freedom <= len(_T):
        return _T[freedom - 1]
    # Fisher's expansion (Abramowitz and Stegun 26.7.5), good to five figures from here on.
    square = _Z * _Z
    terms = (
        (square + 1) / 4,
        ((5 * square + 16) * square + 3) / 96,
        (((3 * square + 19) * square + 17) * square - 15) / 384,
        ((((79 * square + 776) * square + 1482) * square - 1920) * square - 945) / 92160,
    )
    return _Z * (1 + sum(term / float(freedom) ** power for power, term in enumerate(terms, 1)))


def _nonzero(numbers: Sequence[int]) -> int:
    return len(numbers) - numbers.count(0)


def _jackknife(leaving_one_out: Iterable[tuple[float, int]]) -> float:
    """The standard error, from each estimate without one cluster and how many clusters give it."""
    estimates = list(leaving_one_out)
    clusters = sum(times for _, times in estimates)
    mean = sum(value * times for value, times in estimates) / clusters
    squares = sum((value - mean) ** 2 * times for value, times in estimates)
    return sqrt(squares * (clusters - 1) / clusters)


def _burst_bound(errors: int, t: float) -> float:
    """The most errors to expect where all were in one cluster, or there were none.

    They count as a single event of that size, with the upper end of Poisson's score interval.
    """
    events = min(errors, 1)
    return (events + t * t / 2 + t * sqrt(events + t * t / 4)) * max(errors, 1)
