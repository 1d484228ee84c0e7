"""Pricing a figure that the other text has in words, and wrong: 1999 and "nineteen ninety eight".

Counted word by word, one misheard digit would cost a system more for its style than for its ear.
"""

from collections.abc import Iterable, Sequence
from itertools import islice, pairwise

from capgauge.languages.passages import Span
from capgauge.languages.wordings import Passage, Phrase, Wording

_MOST_EDITS = 2  # further apart than this, the words are not that figure misheard
_STARTS = 12  # tokens around a figure's place in the other text, at which its words may begin


def nearly_said(
    figures: Iterable[Phrase],
    respelled: Sequence[Span],
    passage: Passage,
    mismatches: Sequence[Span],
    number_words: frozenset[str],
) -> dict[Span, int]:
    """Where each figure is said wrongly in `passage`, and its number of wrong words.

    Only number words can be the wrong ones, so no other error is taken into a figure.
    """
    if number_words.isdisjoint(passage.pieces):
        return {}
    unexplained = {
        at
        for start, end, other_start, other_end in mismatches
        if max(end - start, other_end - other_start) > 1  # or it costs the least already
        and not number_words.isdisjoint(passage.pieces_at(other_start, other_end))
        for at in range(start, end)
    }
    unexplained.difference_update(*(range(start, end) for start, end, _, _ in respelled))
    if not unexplained:
        return {}
    words = zip(pairwise(passage.offsets), passage.pieces, strict=True)
    numbers = dict(edges for edges, word in words if word in number_words)
    # A figure begins where a run of number words does, or where something else leaves off.
    breaks = {span[2] for span in mismatches} | {span[3] for span in respelled}
    within_a_run = {end for end in numbers.values() if passage.token_at[end] not in breaks}
    search = _Search(passage.text, numbers)
    found: dict[Span, int] = {}
    for start, end, wording in figures:
        if unexplained.isdisjoint(range(start, end)):
            continue
        places = {
            (start, end, passage.token_at[first], passage.token_at[last]): edits
            for first in islice(passage.outwards(start, mismatches), _STARTS)
            if first not in within_a_run
            if first in numbers or passage.text.startswith(wording.openings, first)
            for last, edits in search.ends(wording, first, _MOST_EDITS).items()
            if last in passage.token_at and any(map(numbers.__contains__, range(first, last)))
        }
        if not all(places.values()):  # said rightly, it explains no more: a repeat stays an error
            continue
        for span, edits in places.items():
            shares_a_word = edits < span[3] - span[2]
            price = edits if shares_a_word else max(edits, end - start)
            found[span] = min(price, found.get(span, price))
    return found


class _Search:
    """Edit distance to every way of a wording at once."""

    def __init__(self, text: str, number_words: dict[int, int]) -> None:
        """`number_words` has the end of each by its start."""
        self.text = text
        self.number_words = number_words
        self._known: dict[tuple[Wording, int, int], dict[int, int]] = {}

    def ends(self, part: str | Wording, start: int, spare: int) -> dict[int, int]:
        """Where `part` can end after at most `spare` edits, with the fewest for each place."""
        if isinstance(part, str):
            return self._word_ends((part,), start, spare)
        if not spare:
            return dict.fromkeys(part.ends(self.text, start), 0)
        if (ends := self._known.get((part, start, spare))) is None:
            ends = self._known[part, start, spare] = self._word_ends(part.texts, start, spare)
            for way in part.sequences:
                for end, edits in self._way_ends(way, start, spare).items():
                    if edits < ends.get(end, spare + 1):
                        ends[end] = edits
        return ends

    def _way_ends(self, way: Sequence[str | Wording], start: int, spare: int) -> dict[int, int]:
        places = {start: 0}
        for part in way:
            before, places = places, {}
            opening = part if isinstance(part, str) else part.openings
            for place, spent in before.items():
                if spent == spare and not self.text.startswith(opening, place):
                    continue  # as most are, and the call would cost more than the test
                for end, edits in self.ends(part, place, spare - spent).items():
                    if spent + edits < places.get(end, spare + 1):
                        places[end] = spent + edits
            if not places:
                break
        return places

    def _word_ends(self, words: Sequence[str], start: int, spare: int) -> dict[int, int]:
        """Past one of `words`, said, left out or misheard, and any number words too many."""
        ends: dict[int, int] = {}
        if spare and any(map(str.isalpha, words)):
            ends[start] = 1
            self._go_on(ends, self.number_words.get(start, start), 1, spare)
        for word in words:
            if self.text.startswith(word, start):
                self._go_on(ends, start + len(word), 0, spare if word else 0)
        return ends

    def _go_on(self, ends: dict[int, int], end: int, edits: int, spare: int) -> None:
        while edits <= spare and edits < ends.get(end, spare + 1):
            ends[end] = edits
            end, edits = self.number_words.get(end, end), edits + 1
