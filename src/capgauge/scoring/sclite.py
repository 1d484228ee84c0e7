"""The alignment that NIST's sclite picks, which may have more edits than the fewest."""

from collections.abc import Iterator
from itertools import groupby
from math import isqrt

from rapidfuzz.distance import Levenshtein

from capgauge.errors import InputError

GAP = 3
SUBSTITUTION = 4
_SCALE = 1 << 32
_MOST_CELLS = 150_000**2  # its table cannot be cut into pieces; this much takes minutes
_FEW_CELLS = 1_000_000


def align(reference: str, hypothesis: str) -> list[tuple[str, int, int, int, int]]:
    cells = len(reference) * len(hypothesis)
    if cells > _MOST_CELLS:
        raise InputError("sclite's ties take texts of up to 150,000 tokens. Split this one.")
    if cells <= _FEW_CELLS:
        # Usually all of the cheapest alignments have the same counts, and any of them will do.
        gap, substitution = GAP * _SCALE, SUBSTITUTION * _SCALE
        sparing, lavish = (gap, gap, substitution + 1), (gap, gap, substitution - 1)
        high = Levenshtein.distance(reference, hypothesis, weights=sparing)
        low = Levenshtein.distance(reference, hypothesis, weights=lavish)
        if (high + low) % _SCALE == 0:
            return Levenshtein.opcodes(reference, hypothesis, weights=sparing).as_list()
    operations = []
    row = column = 0
    for tag, steps in groupby(reversed(list(_backtrack(reference, hypothesis)))):
        length = len(list(steps))
        down, across = length * (tag != "insert"), length * (tag != "delete")
        operations.append((tag, row, row + down, column, column + across))
        row, column = row + down, column + across
    return operations


def _backtrack(reference: str, hypothesis: str) -> Iterator[str]:
    """The steps from the end: diagonal where that is as cheap, then insertion, then deletion."""
    import numpy as np

    codes = np.fromiter(map(ord, hypothesis), np.int32, len(hypothesis))
    ramp = GAP * np.arange(len(hypothesis) + 1, dtype=np.int32)

    def rows(first: "np.ndarray", tokens: str) -> "list[np.ndarray]":
        table = [first]
        width = len(first)
        for token in tokens:
            row = table[-1] + GAP
            changed = (codes[: width - 1] != ord(token)) * np.int32(SUBSTITUTION)
            np.minimum(row[1:], table[-1][:-1] + changed, out=row[1:])
            table.append(np.minimum.accumulate(row - ramp[:width]) + ramp[:width])
        return table

    # Only the first row of each block is kept, and the block is filled again on the way back.
    height = max(isqrt(len(reference)), 64)
    tops = range(0, len(reference), height)
    firsts = [ramp]
    for top in tops[:-1]:
        firsts.append(rows(firsts[-1], reference[top : top + height])[-1])
    column = len(hypothesis)
    for top in reversed(tops):
        block = reference[top : top + height]
        table = rows(firsts.pop()[: column + 1], block)
        row = len(block)
        while row:
            here = table[row][column]
            same = column and block[row - 1] == hypothesis[column - 1]
            if column and here == table[row - 1][column - 1] + (0 if same else SUBSTITUTION):
                tag = "equal" if same else "replace"
            else:
                tag = "insert" if column and here == table[row][column - 1] + GAP else "delete"
            yield tag
            row -= tag != "insert"
            column -= tag != "delete"
    yield from ["insert"] * column
