"""Stretches where two texts differ, and the best way to explain one by respellings."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

from rapidfuzz.distance import Levenshtein

Span = tuple[int, int, int, int]
"""Token indexes: the start and end in the reference, then in the hypothesis."""

# These bound the work in a long stretch with many respellings.
_LOOK_BACK = 100
_PREDECESSORS = 12

_Text = TypeVar("_Text")


class Difference(NamedTuple):
    span: Span
    kind: Literal["spelling", "homophone", "misheard"]
    """Only `misheard` has errors. Scoring aligns it again, so it may hold matches too."""
    sounds: tuple[str, str] | None = None
    """Both sides' readings, where errors are counted in those and not in tokens.

    The reference's is as long as the `sizes` of its tokens add up to.
    """
    substitutions: int = 0
    """For a figure misheard in another style, which is counted whole and not aligned again."""


def widen(
    mismatches: Sequence[Span], context: int, reference_length: int
) -> Iterator[tuple[Span, Sequence[Span]]]:
    """Windows that reach `context` matching tokens past their mismatches, with those mismatches."""
    first = done = 0
    for index, (_, ref_end, _, hyp_end) in enumerate(mismatches, 1):
        following = mismatches[index][0] if index < len(mismatches) else None
        if following is not None and following - ref_end <= context:
            continue
        ref_start, _, hyp_start, _ = mismatches[first]
        left = min(context, ref_start - done)
        room = reference_length - ref_end if following is None else (following - ref_end + 1) // 2
        right = min(context, room)
        done = ref_end + right
        yield (ref_start - left, done, hyp_start - left, hyp_end + right), mismatches[first:index]
        first = index


def best_chain(
    reference: Sequence[str],
    hypothesis: Sequence[str],
    window: Span,
    same: Iterable[Span],
    misheard_figures: Mapping[Span, int] | None = None,
) -> list[Difference]:
    """Cover `window` with the respellings that leave the fewest edits, and the stretches between.

    A misheard figure is a respelling with a price: its wrong words, up to its share of N.
    Empty where no respelling saves an edit.
    """
    ref_start, ref_end, hyp_start, hyp_end = window
    prices = {
        span: min(edits, span[1] - span[0]) for span, edits in (misheard_figures or {}).items()
    } | dict.fromkeys(same, 0)
    if not prices:
        return []
    stops = [
        (ref_start, ref_start, hyp_start, hyp_start),
        *sorted(prices),
        (ref_end, ref_end, hyp_end, hyp_end),
    ]
    # For each stop: the edits so far, the tokens respelled so far, and the stop before it.
    best = [(0, 0, 0)]
    for index, (start, end, other_start, other_end) in enumerate(stops[1:], 1):
        way = None
        for at_least, before in _likeliest_predecessors(stops, best, index):
            if way and at_least > way[0]:
                break
            _, done, _, other_done = stops[before]
            edits, respelled, _ = best[before]
            edits += Levenshtein.distance(reference[done:start], hypothesis[other_done:other_start])
            candidate = (edits, respelled + end - start + other_end - other_start, before)
            way = min(way or candidate, candidate)
        assert way, "the window's start precedes every stop"
        best.append((way[0] + prices.get(stops[index], 0), *way[1:]))
    if len(stops) > _PREDECESSORS and best[-1][0] >= Levenshtein.distance(
        reference[ref_start:ref_end], hypothesis[hyp_start:hyp_end]
    ):
        return []

    chain = []
    index = len(stops) - 1
    while best[-1][2] and index:
        before = best[index][2]
        between = (stops[before][1], stops[index][0], stops[before][3], stops[index][2])
        if reference[between[0] : between[1]] != hypothesis[between[2] : between[3]]:
            chain.append(Difference(between, "misheard"))
        if before:
            price = prices[stops[before]]
            chain.append(
                Difference(stops[before], "misheard" if price else "spelling", None, price)
            )
        index = before
    return chain[::-1]


def _likeliest_predecessors(
    stops: Sequence[Span], best: Sequence[tuple[int, int, int]], index: int
) -> list[tuple[int, int]]:
    """Stops that can come before stop `index`, each after the fewest edits that it could mean."""
    start, _, other_start, _ = stops[index]
    found: list[tuple[int, int]] = []
    for before in range(index - 1, -1, -1):
        _, done, _, other_done = stops[before]
        if done <= start and other_done <= other_start:
            found.append((best[before][0] + abs(start - done - other_start + other_done), before))
            if len(found) == _LOOK_BACK:
                break
    if len(found) > _PREDECESSORS:
        # The bound flatters distant stops, so keep those that are best at worst.
        found.sort(key=lambda stop: best[stop[1]][0] + _widest_gap(stops[stop[1]], stops[index]))
    return sorted(found[:_PREDECESSORS])


def _widest_gap(before: Span, after: Span) -> int:
    return max(after[0] - before[1], after[2] - before[3])


def from_both_sides(
    find: Callable[[_Text, _Text, Span, Sequence[Span]], tuple[list[Span], dict[Span, int]]],
    reference: _Text,
    hypothesis: _Text,
    window: Span,
    inside: Sequence[Span],
) -> tuple[list[Span], dict[Span, int]]:
    """The respellings and misheard figures that `find` gives, whichever text has the short form."""
    same, wrong = find(reference, hypothesis, window, inside)
    more, more_wrong = find(hypothesis, reference, flipped(window), list(map(flipped, inside)))
    same += map(flipped, more)
    for span, edits in more_wrong.items():
        wrong[flipped(span)] = edits
    return same, wrong


def flipped(span: Span) -> Span:
    """`span` with the reference and the hypothesis changing places."""
    return span[2], span[3], span[0], span[1]
