"""The aligner. It knows tokens, and no language."""

from collections.abc import Callable, Iterable, Sequence
from itertools import count, repeat
from typing import Literal

from rapidfuzz.distance import Levenshtein

from capgauge.errors import InputError
from capgauge.languages.passages import Span
from capgauge.scoring import long_texts
from capgauge.scoring.counts import EDIT, Tally

Ties = Literal["fewest", "sclite"]
Tokens = Sequence[str]
Operation = tuple[str, int, int, int, int]
"""`equal`, `replace`, `delete` or `insert`, then its span. A replacement's sides are as long."""

MAX_TOKENS = 1_000_000  # in one item: about 100 hours of speech by word, and 20 by character
SUBSTITUTION = EDIT + 1
WEIGHTS = (EDIT, EDIT, SUBSTITUTION)
SHORT = 150_000  # cells that the quadratic, weighted distance fills faster than cutting would


def align(reference: Tokens, hypothesis: Tokens, ties: Ties = "fewest") -> list[Operation]:
    if ties == "sclite":
        from capgauge.scoring import sclite

        return sclite.align(*as_characters(reference, hypothesis))
    if len(reference) * len(hypothesis) <= SHORT:
        return _align_exactly(reference, hypothesis)
    operations: list[Operation] = []
    ref, hyp = as_characters(reference, hypothesis)
    ref_done = hyp_done = 0
    pieces, _ = long_texts.cut(ref, hyp, isinstance(reference, str), _exact_cost)
    for ref_start, ref_end, hyp_start, hyp_end in [*pieces, (len(ref),) * 2 + (len(hyp),) * 2]:
        _extend(operations, ("equal", ref_done, ref_start, hyp_done, hyp_start))
        for tag, a, b, c, d in _align_exactly(ref[ref_start:ref_end], hyp[hyp_start:hyp_end]):
            _extend(operations, (tag, ref_start + a, ref_start + b, hyp_start + c, hyp_start + d))
        ref_done, hyp_done = ref_end, hyp_end
    return operations


def cost(reference: Tokens, hypothesis: Tokens, ties: Ties = "fewest") -> int:
    """The cost of `align`'s alignment, without building it where that can be avoided."""
    if ties == "sclite":
        return cost_of(align(reference, hypothesis, ties))
    if len(reference) * len(hypothesis) <= SHORT:
        return _exact_cost(reference, hypothesis)
    ref, hyp = as_characters(reference, hypothesis)
    return long_texts.cut(ref, hyp, isinstance(reference, str), _exact_cost)[1]


def tally(
    references: Iterable[str],
    hypotheses: Iterable[str],
    split: Callable[[str], Tokens],
    ties: Ties,
) -> Tally:
    """Count many pairs of texts. Keeping no tokens, and making no needless call, is its speed."""
    sizes, surpluses, costs = [], [], []
    short = SHORT if ties == "fewest" else -1
    distance = Levenshtein.distance
    for reference, hypothesis in zip(references, hypotheses, strict=True):
        ref = split(reference)
        sizes.append(n := len(ref))
        if reference == hypothesis:
            surpluses.append(0)
            costs.append(0)
            continue
        hyp = split(hypothesis)
        surpluses.append((m := len(hyp)) - n)
        costs.append(
            distance(ref, hyp, weights=WEIGHTS) if n * m <= short else cost(ref, hyp, ties)
        )
    return Tally(sizes, surpluses, costs)


def cost_of(operations: Iterable[Operation]) -> int:
    total = 0
    for tag, ref_start, ref_end, hyp_start, hyp_end in operations:
        if tag == "replace":
            total += (ref_end - ref_start) * (EDIT + 1)
        elif tag != "equal":
            total += (ref_end - ref_start + hyp_end - hyp_start) * EDIT
    return total


def mismatches(operations: Iterable[Operation]) -> list[Span]:
    """The stretches between matches."""
    spans: list[Span] = []
    touching = False
    for tag, ref_start, ref_end, hyp_start, hyp_end in operations:
        if tag != "equal":
            if touching:
                ref_start, _, hyp_start, _ = spans.pop()
            spans.append((ref_start, ref_end, hyp_start, hyp_end))
        touching = tag != "equal"
    return spans


def _exact_cost(reference: Tokens, hypothesis: Tokens) -> int:
    return Levenshtein.distance(reference, hypothesis, weights=WEIGHTS)


def _align_exactly(reference: Tokens, hypothesis: Tokens) -> list[Operation]:
    opcodes = Levenshtein.opcodes(reference, hypothesis, weights=WEIGHTS)
    return opcodes.as_list()


def _extend(operations: list[Operation], operation: Operation) -> None:
    tag, ref_start, ref_end, hyp_start, hyp_end = operation
    if operations and operations[-1][0] == tag:
        _, ref_start, _, hyp_start, _ = operations.pop()
    if ref_start < ref_end or hyp_start < hyp_end:
        operations.append((tag, ref_start, ref_end, hyp_start, hyp_end))


def as_characters(reference: Tokens, hypothesis: Tokens) -> tuple[str, str]:
    """One code point for each token, since strings are searched and compared in C."""
    if (longest := max(len(reference), len(hypothesis))) > MAX_TOKENS:
        raise InputError(
            f"One text has {longest:,} tokens, and the limit is {MAX_TOKENS:,}. "
            "Split it, or score it line by line with --lines."
        )
    if isinstance(reference, str) and isinstance(hypothesis, str):
        return reference, hypothesis
    codes = dict(zip(dict.fromkeys(reference), map(chr, count(1)), strict=False))
    return (
        "".join(map(codes.__getitem__, reference)),
        "".join(map(codes.get, hypothesis, repeat("\0"))),
    )
