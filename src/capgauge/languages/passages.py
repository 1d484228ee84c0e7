"""Stretches where two texts differ, and the best way to explain one by respellings."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from rapidfuzz.distance import Levenshtein

Span = tuple[int, int, int, int]
"""Token indexes: the start and end in the reference, then in the hypothesis."""

_PREDECESSORS = 12  # bounds the work in a long stretch with many respellings


class Difference(NamedTuple):
    span: Span
    kind: Literal["spelling", "homophone", "misheard"]
    """Only `misheard` has errors. Scoring aligns it again, so it may hold matches too."""
    sounds: tuple[str, str] | None = None
    """Both sides' readings, where errors are counted in those and not in tokens.

    The reference's is as long as the `sizes` of its tokens add up to.
    """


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
    reference: Sequence[str], hypothesis: Sequence[str], window: Span, same: Iterable[Span]
) -> list[Difference]:
    """Cover `window` with the respellings that leave the fewest edits, and the stretches between.

    Empty where no respelling saves an edit.
    """
    ref_start, ref_end, hyp_start, hyp_end = window
    stops = [
        (ref_start, ref_start, hyp_start, hyp_start),
        *sorted(set(same)),
        (ref_end, ref_end, hyp_end, hyp_end),
    ]
    # For each stop: the edits so far, the tokens respelled so far, and the stop before it.
    best = [(0, 0, 0)]
    for index, (start, end, other_start, other_end) in enumerate(stops[1:], 1):
        ways = []
        for before in range(index - 1, -1, -1):
            _, done, _, other_done = stops[before]
            if done <= start and other_done <= other_start:
                if len(ways) >= _PREDECESSORS and before:
                    continue
                edits, respelled, _ = best[before]
                edits += Levenshtein.distance(
                    reference[done:start], hypothesis[other_done:other_start]
                )
                ways.append((edits, respelled + end - start + other_end - other_start, before))
        best.append(min(ways))

    chain = []
    index = len(stops) - 1
    while best[-1][2] and index:
        before = best[index][2]
        between = (stops[before][1], stops[index][0], stops[before][3], stops[index][2])
        if reference[between[0] : between[1]] != hypothesis[between[2] : between[3]]:
            chain.append(Difference(between, "misheard"))
        if before:
            chain.append(Difference(stops[before], "spelling"))
        index = before
    return chain[::-1]
