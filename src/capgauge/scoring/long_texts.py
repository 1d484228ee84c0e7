"""Cutting two long texts into short pieces without adding an edit."""

from collections.abc import Callable, Iterator

from rapidfuzz.distance import Levenshtein

from capgauge.languages.passages import Span
from capgauge.scoring.counts import EDIT

# A matching run this long is nearly always on the best path. The proof catches the exceptions.
_RUN_OF_WORDS = 6
_RUN_OF_CHARACTERS = 24
_STRIDE = 50  # tokens from one run to the search for the next: shorter pieces cost more calls
_FARTHEST = 20_000  # tokens ahead that a run is looked for
_SIDE = 2_000  # a piece has at most this squared in cells


def cut(
    reference: str, hypothesis: str, by_character: bool, cost: Callable[[str, str], int]
) -> tuple[list[Span], int]:
    """Pieces that hold every difference, and their summed cost, whose edits are proved fewest."""
    run = _RUN_OF_CHARACTERS if by_character else _RUN_OF_WORDS

    def summed(pieces: list[Span]) -> int:
        return sum([cost(reference[a:b], hypothesis[c:d]) for a, b, c, d in pieces])

    whole = (0, len(reference), 0, len(hypothesis))
    guessed = list(_between_shared_runs(reference, hypothesis, run))
    pieces = [
        piece for span in guessed for piece in _along_a_best_path(reference, hypothesis, span, run)
    ]
    total = summed(pieces)
    edits = total // EDIT
    if edits and guessed != [whole]:
        # A moved passage, for one, makes a shared run a bad place to cut.
        fewest = Levenshtein.distance(reference, hypothesis, score_cutoff=edits - 1)
        if fewest < edits:
            pieces = list(_along_a_best_path(reference, hypothesis, whole, run, fewest))
            total = summed(pieces)
    return pieces, total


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
    reference: str, hypothesis: str, span: Span, run: int, edits: int | None = None
) -> Iterator[Span]:
    """Cut `span`, if it is large, where an alignment with the fewest edits passes."""
    ref_start, ref_end, hyp_start, hyp_end = span
    if (ref_end - ref_start) * (hyp_end - hyp_start) <= _SIDE**2:
        yield span
        return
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
