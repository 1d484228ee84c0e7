"""How a glossary's terms fared in a pair of texts."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from capgauge.languages.passages import Span, flipped
from capgauge.scoring.glossary import Glossary, Occurrence, TermCounts
from capgauge.scoring.hearing import Hearing, opposite


def follow_terms(
    hearing: Hearing, glossary: Glossary, wrong: list[Span]
) -> tuple[dict[str, TermCounts], list[Span]]:
    """Each term's counts, and the places where one was missed or invented."""
    said, shown = glossary.find(hearing.reference), glossary.find(hearing.hypothesis)
    differing = [difference.span for difference in hearing.differences]
    counts: dict[str, TermCounts] = defaultdict(TermCounts)
    missed = []
    for occurrence, place in _fates(said, shown, wrong, differing):
        counts[occurrence.term] += TermCounts(said=1, recognised=int(place is None))
        missed += [place] if place else []
    missed.sort()
    invented = []
    turned = list(map(flipped, wrong)), list(map(flipped, differing))
    for occurrence, place in _fates(shown, said, *turned):
        if place:
            counts[occurrence.term] += TermCounts(invented=1)
            invented += [] if touching(missed, place[2], place[3]) else [flipped(place)]
    return dict(counts), missed + invented


def _fates(
    own: list[Occurrence], others: list[Occurrence], wrong: list[Span], differing: list[Span]
) -> Iterator[tuple[Occurrence, Span | None]]:
    """Each of one text's terms, with its place in both texts if the other text lacks it."""
    for occurrence in own:
        term, start, end, _ = occurrence
        place = None
        if touching(wrong, start, end):
            low, high = opposite(differing, start, end)
            first = bisect_left(others, low, key=lambda other: other.start)
            last = bisect_left(others, high, key=lambda other: other.start)
            if all(other.term != term for other in others[first:last]):
                place = (start, end, low, high)
        yield occurrence, place


def touching(spans: Sequence[Span], start: int, end: int) -> bool:
    """Whether any of the sorted `spans` reaches inside reference tokens `start` to `end`."""
    place = bisect_left(spans, start + 1, key=lambda span: span[1])
    return place < len(spans) and spans[place][0] < end
