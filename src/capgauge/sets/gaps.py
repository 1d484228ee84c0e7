"""Which caption tokens face the gaps in a reference: its unclear words, and its spans' edges."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from capgauge.languages.passages import Span
from capgauge.scoring import aligner

_SMALL_TABLE = 1_000_000  # cells; several minutes of speech
_ANCHOR = 12  # so many matching tokens in a row are no accident


class Gap(NamedTuple):
    place: int
    """How many reference tokens come before it."""
    most: int | None = None
    """How many caption tokens it may take. None takes any number, but only doubtful ones."""


def swallowed(
    said: Sequence[str], shown: Sequence[str], gaps: Sequence[Gap], doubtful: Sequence[bool]
) -> tuple[set[int], set[int]]:
    """The places in `shown` taken by limited gaps, and by the others. `gaps` are in order.

    The choice leaves the fewest errors and, among equals, gives each limited gap one token.
    """
    limited: set[int] = set()
    unlimited: set[int] = set()
    places = [gap.place for gap in gaps]
    for ref_start, ref_end, hyp_start, hyp_end in _between_anchors(said, shown):
        inside = gaps[bisect_left(places, ref_start) : bisect_right(places, ref_end)]
        if not inside:
            continue
        steps: list[str | Gap] = list(said[ref_start:ref_end])
        for gap in reversed(inside):
            steps.insert(gap.place - ref_start, gap)
        for gap, place in _taken(steps, shown[hyp_start:hyp_end], doubtful[hyp_start:hyp_end]):
            (limited if gap.most else unlimited).add(hyp_start + place)
    return limited, unlimited


def _between_anchors(said: Sequence[str], shown: Sequence[str]) -> Iterator[Span]:
    """Cut long texts inside each long match, which keeps the tables below small."""
    ref_done = hyp_done = 0
    operations = aligner.align(said, shown) if len(said) * len(shown) > _SMALL_TABLE else []
    for tag, ref_start, ref_end, hyp_start, hyp_end in operations:
        if tag == "equal" and ref_end - ref_start >= _ANCHOR:
            margin = (_ANCHOR - 1) // 2
            yield ref_done, ref_start + margin, hyp_done, hyp_start + margin
            ref_done, hyp_done = ref_end - margin, hyp_end - margin
    yield ref_done, len(said), hyp_done, len(shown)


def _taken(
    steps: Sequence[str | Gap], shown: Sequence[str], doubtful: Sequence[bool]
) -> Iterator[tuple[Gap, int]]:
    """An edit distance, a row for each step, in which a gap takes tokens almost for nothing."""
    import numpy as np

    edit = len(shown) + len(steps) + 1  # dearer than anything that the gaps can do
    codes = {token: place for place, token in enumerate(shown)}
    tokens = np.array([codes[token] for token in shown], dtype=int)
    inserted = np.arange(len(shown) + 1) * edit
    passed = np.concatenate(([0], np.cumsum(np.where(doubtful, 1, edit))))
    rows = [inserted]
    for step in steps:
        above, row, along = rows[-1], rows[-1].copy(), inserted
        if not isinstance(step, Gap):
            row += edit
            row[1:] = np.minimum(row[1:], above[:-1] + edit * (tokens != codes.get(step, -1)))
        elif step.most:
            row += 1
            for count in range(1, step.most + 1):
                row[count:] = np.minimum(row[count:], above[:-count] + count - 1)
        else:
            along = passed
        rows.append(np.minimum.accumulate(row - along) + along)

    level, column = len(steps), len(shown)
    while level and column:
        step, above, cost = steps[level - 1], rows[level - 1], rows[level][column]
        if isinstance(step, Gap):
            prices = {n: abs(n - 1) for n in range(step.most + 1)} if step.most else {0: 0}
            fitting = (n for n in prices if n <= column and cost == above[column - n] + prices[n])
            taken = next(fitting, None)
            if taken is not None:
                yield from ((step, place) for place in range(column - taken, column))
                level, column = level - 1, column - taken
                continue
            if not step.most and doubtful[column - 1]:
                yield step, column - 1
            column -= 1
        elif cost == above[column - 1] + edit * (shown[column - 1] != step):
            level, column = level - 1, column - 1
        elif cost == above[column] + edit:
            level -= 1
        else:
            column -= 1
