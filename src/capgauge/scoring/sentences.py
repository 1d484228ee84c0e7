"""Alignments cut into the reference's sentences, which are what people read errors in."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from capgauge.scoring.alignment import Alignment, Side, Stretch, times
from capgauge.scoring.counts import Counts

_LONGEST = {"word": 45, "char": 90}  # tokens
# It opens with one set of marks, which lets the search skip to them.
_END = re.compile(
    r"[.!?؟।。！？](?:(?<=[。！？])|(?<!\b[A-Z]\.)(?<!\b[DMS][rst]\.)(?<!Mrs\.)\W*\s(?![a-z]))"
)
_PAUSE = re.compile(r"[,;:、，；،\n]")
_CLOSING_MARKS = re.compile(r"[^\w\s(\[{「『（【“‘¿¡$€£¥]*")


class Sentence(NamedTuple):
    """One system's alignment of one sentence."""

    alignment: Alignment
    span: tuple[int, int, int, int]
    counts: Counts
    differences: Sequence[Stretch]
    """Its columns that are not plain matches."""

    @property
    def written(self) -> tuple[str, str]:
        """Both sides as they stand in the originals, with their punctuation."""
        return self.said, self.shown

    @property
    def said(self) -> str:
        return _written(self.alignment.reference, *self.span[:2])

    @property
    def shown(self) -> str:
        return _written(self.alignment.hypothesis, *self.span[2:])

    @property
    def offset(self) -> int:
        """Where it starts in the reference's text."""
        return self.alignment.reference.spans[self.span[0]][0] if self.span[0] else 0

    @property
    def time(self) -> float | None:
        return times(self.alignment.reference, self.alignment.hypothesis, self.span)[0]


def sentences(alignments: Sequence[Alignment]) -> Iterator[tuple[Sentence, ...]]:
    """Alignments of one reference, cut at the same places, and never inside a difference."""
    differences = [alignment.differences() for alignment in alignments]
    reference = alignments[0].reference
    starts = _starts(reference, _LONGEST[alignments[0].unit])
    if starts:
        inside = uncuttable(differences)
        starts = [start for start in starts if start not in inside]
    edges = [0, *starts, len(reference.tokens)]
    parts = (_cut(*own, edges) for own in zip(alignments, differences, strict=True))
    return zip(*parts, strict=True)


def uncuttable(differences: Sequence[Sequence[Stretch]]) -> set[int]:
    """The places between reference tokens that lie inside some system's difference."""
    spans = (column.span for own in differences for column in own)
    return {place for a, b, _, _ in spans if b - a > 1 for place in range(a + 1, b)}


def _starts(reference: Side, longest: int) -> list[int]:
    """The first token of every sentence but the first."""
    length = len(reference.tokens)
    ends = _tokens_after(_END, reference)
    spans = list(pairwise([0, *ends, length]))
    if all(last - first <= longest for first, last in spans):
        return ends
    pauses = _tokens_after(_PAUSE, reference)
    return sorted([*ends, *(cut for span in spans for cut in _halving(*span, pauses, longest))])


def _tokens_after(mark: re.Pattern[str], side: Side) -> list[int]:
    offsets = [found.start() for found in mark.finditer(side.text.rstrip()[:-1])]
    places = {bisect_left(side.spans, (offset, 0)) for offset in offsets}
    return sorted(places - {0, len(side.tokens)})


def _halving(first: int, last: int, pauses: Sequence[int], longest: int) -> Iterator[int]:
    """Where to cut a long run: at the pause nearest its middle, if one is near."""
    if last - first <= longest:
        return
    middle = (first + last) // 2
    place = bisect_left(pauses, middle)
    near = [
        p for p in pauses[max(place - 1, 0) : place + 1] if abs(p - middle) < (last - first) / 3
    ]
    cut = min(near, key=lambda pause: abs(pause - middle), default=middle)
    yield from _halving(first, cut, pauses, longest)
    yield cut
    yield from _halving(cut, last, pauses, longest)


def _cut(alignment: Alignment, differences: list[Stretch], edges: list[int]) -> Iterator[Sentence]:
    done = hyp_first = surplus = 0
    for first, last in pairwise(edges):
        upto = len(differences)
        if last < edges[-1]:
            upto = bisect_left(differences, last, lo=done, key=lambda column: column.span[0])
        # Words inserted between sentences go with the error that they run on from.
        while done < upto < len(differences) and (
            differences[upto - 1].span[1] == differences[upto].span[1] == last
        ):
            upto += 1
        own, done = differences[done:upto], upto
        substitutions = deletions = insertions = 0
        for column in own:
            substitutions += column.counts.substitutions
            deletions += column.counts.deletions
            insertions += column.counts.insertions
            surplus = column.span[3] - column.span[1]
        counts = Counts(alignment.size(first, last), substitutions, deletions, insertions)
        yield Sentence(alignment, (first, last, hyp_first, last + surplus), counts, own)
        hyp_first = last + surplus


def _written(side: Side, first: int, last: int) -> str:
    def edge(index: int) -> int:
        if index in (0, len(side.tokens)):
            return len(side.text) if index else 0
        marks = _CLOSING_MARKS.match(side.text, side.spans[index - 1][1], side.spans[index][0])
        return marks.end() if marks else side.spans[index][0]

    return " ".join(side.text[edge(first) : edge(last)].split())
