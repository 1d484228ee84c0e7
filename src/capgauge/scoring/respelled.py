"""A hypothesis with some stretches spelled as the reference spells them."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Self

from capgauge.languages.passages import Span
from capgauge.languages.working import Splitter, Working

Edit = tuple[int, int, str]
"""Offsets in a text, and what takes the place of that stretch."""


class Respelled(Working):
    """The working text of the rewritten hypothesis, whose tokens trace back to the real one."""

    def __init__(self, hypothesis: Working, edits: Iterable[Edit], splitter: Splitter) -> None:
        self._hypothesis = hypothesis
        self._edits = [(0, 0, 0, 0)]  # start and end here, then in the hypothesis
        pieces = []
        for start, end, spelling in edits:
            _, length, _, done = self._edits[-1]
            if start < done:
                continue
            pieces += [hypothesis.spoken[done:start], spelling]
            length += start - done
            self._edits.append((length, length + len(spelling), start, end))
        super().__init__("".join(pieces) + hypothesis.spoken[self._edits[-1][3] :], splitter)

    @classmethod
    def like(
        cls, reference: Working, hypothesis: Working, same: Iterable[Span], splitter: Splitter
    ) -> Self:
        edits = (
            (hypothesis.spans[start][0], hypothesis.spans[end - 1][1], reference.written(*said))
            for *said, start, end in same
            if start < end
        )
        return cls(hypothesis, edits, splitter)

    @cached_property
    def _traced(self) -> list[tuple[tuple[int, int], bool]]:
        return [self._trace(start, end) for start, end in self.spans]

    @property
    def real_spans(self) -> Sequence[tuple[int, int]]:
        return [span for span, _ in self._traced]

    @property
    def rewritten(self) -> Sequence[bool]:
        """For each token, whether it stands for another spelling."""
        return [rewritten for _, rewritten in self._traced]

    def _trace(self, start: int, end: int) -> tuple[tuple[int, int], bool]:
        place = bisect_right(self._edits, start, key=lambda edit: edit[0]) - 1
        _, edit_end, old_start, old_end = self._edits[place]
        rewritten = start < edit_end
        shift = old_end - edit_end
        span = (old_start, old_end) if rewritten else (start + shift, end + shift)
        if isinstance(self._hypothesis, Respelled):
            first, earlier = self._hypothesis._trace(span[0], span[0] + 1)
            last, _ = self._hypothesis._trace(span[1] - 1, span[1])
            return (first[0], last[1]), rewritten or earlier
        return span, rewritten
