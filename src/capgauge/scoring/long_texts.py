"""Cutting two long texts into short pieces without adding an edit."""

import sys
from collections.abc import Callable, Iterable, Iterator

from rapidfuzz.distance import Levenshtein

from capgauge.languages.passages import Span
from capgauge.scoring.counts import EDIT

# A matching run this long is nearly always on the best path. The proof catches the exceptions.
_RUN_OF_WORDS = 6
_RUN_OF_CHARACTERS = 24
_STRIDE = 50  # tokens from one run to the search for the next: shorter pieces cost more calls
_FARTHEST = 20_000  # tokens ahead that a run is looked for
_NEIGHBOURHOODS = (31, 101)  # pieces; coprime, so that the second spans the first's seams
_SIDE = 2_000  # a piece has at most this squared in cells


def cut(
    reference: str, hypothesis: str, by_character: bool, cost: Callable[[str, str], int]
) -> tuple[list[Span], int]:
    """Pieces that hold every difference, and their summed cost, whose edits are proved fewest."""
    run = _RUN_OF_CHARACTERS if by_character else _RUN_OF_WORDS

    def costed(span: Span, edits: int | None = None) -> list[tuple[Span, int]]:
        if edits is None and (span[1] - span[0]) * (span[3] - span[2]) <= _SIDE**2:
            spans: Iterable[Span] = (span,)
        else:
            spans = _along_a_best_path(reference, hypothesis, span, run, edits)
        return [((a, b, c, d), cost(reference[a:b], hypothesis[c:d])) for a, b, c, d in spans]

    def fewest_edits(span: Span, pieces: list[tuple[Span, int]]) -> int:
        a, b, c, d = span
        bound = _edits(pieces)
        return bound and Levenshtein.distance(
            reference[a:b], hypothesis[c:d], score_cutoff=bound - 1
        )

    whole = (0, len(reference), 0, len(hypothesis))
    guessed = list(_between_shared_runs(reference, hypothesis, run))
    pieces = [piece for span in guessed for piece in costed(span)]
    fewest = fewest_edits(whole, pieces) if len(guessed) > 1 else _edits(pieces)
    # A repeated or moved passage makes a shared run a bad place to cut. Most are mended nearby.
    for size in (*_NEIGHBOURHOODS, sys.maxsize):
        if _edits(pieces) == fewest:
            break
        groups = [pieces[first : first + size] for first in range(0, len(pieces), size)]
        pieces = []
        for group in groups:
            span = (group[0][0][0], group[-1][0][1], group[0][0][2], group[-1][0][3])
            edits = fewest_edits(span, group) if len(groups) > 1 else fewest
            pieces += costed(span, edits) if edits < _edits(group) else group
    return [span for span, _ in pieces], sum(cost for _, cost in pieces)


def _edits(pieces: list[tuple[Span, int]]) -> int:
    return sum([cost for _, cost in pieces]) // EDIT


def _between_shared_runs(reference: str, hypothesis: str, run: int) -> Iterator[Span]:
    ref_done = hyp_done = 0
    start = _STRIDE
    while start + run <= len(reference):
        sought = reference[start : start + run]
        reach = min(2 * (start - ref_done) + _STRIDE, _FARTHEST) + run
        found = hypothesis.find(sought, hyp_done, hyp_done + reach)
        if (
            found >= 0
            and hypothesis.find(sought, found + 1, hyp_done + reach) < 0
            and reference.count(sought, ref_done, ref_done + reach) == 1
        ):
            yield ref_done, start, hyp_done, found
            ref_done, hyp_done = start + run, found + run
            start = ref_done + _STRIDE
        else:
            start += run // 2
    yield ref_done, len(reference), hyp_done, len(hypothesis)


def _along_a_best_path(
    reference: str, hypothesis: str, span: Span, run: int, edits: int | None
) -> Iterator[Span]:
    """Cut `span` where an alignment with the fewest edits passes."""
    ref_start, ref_end, hyp_start, hyp_end = span
    path = Levenshtein.opcodes(
        reference[ref_start:ref_end], hypothesis[hyp_start:hyp_end], score_hint=edits
    )
    ref_done, hyp_done = ref_start, hyp_start
    for step in path:
        a, b = ref_start + step.src_start, ref_start + step.src_end
        c, d = hyp_start + step.dest_start, hyp_start + step.dest_end
        long_match = step.tag == "equal" and b - a >= run
        if long_match or (b - ref_done) * (d - hyp_done) > _SIDE**2:
            yield ref_done, a, hyp_done, c
            ref_done, hyp_done = (b, d) if long_match else (a, c)
            while step.tag == "replace" and b - ref_done > _SIDE:
                yield ref_done, ref_done + _SIDE, hyp_done, hyp_done + _SIDE
                ref_done, hyp_done = ref_done + _SIDE, hyp_done + _SIDE
    yield ref_done, ref_end, hyp_done, hyp_end
