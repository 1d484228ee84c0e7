"""What opens under an item: a map of its errors, and its sentences with every system's version."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from typing import NamedTuple

from capgauge.reports.figures import clock, percent
from capgauge.reports.page.templating import render
from capgauge.scoring import Counts, Item
from capgauge.scoring.sentences import Sentence, sentences

_LONG = 12  # sentences; a recording with more gets a map, and hides those that are right
_BINS = 72
_LEAST_SCALE = 0.25  # a map's full height is at least this error rate, so that small stays small

Versions = tuple[Sentence, ...]


class Bin(NamedTuple):
    """A run of neighbouring sentences, on one system's map."""

    offset: int
    """Where the first starts in the reference's text."""
    height: float
    flagged: bool
    text: str


class ErrorMap(NamedTuple):
    lanes: Mapping[str, Sequence[Bin]]
    scale: float
    ends: tuple[str, str]


class Passage(NamedTuple):
    """An item's sentences, for the systems that were held to the same reference."""

    names: Sequence[str]
    sentences: Sequence[Versions]
    left_out: int
    map: ErrorMap | None


def detail(
    items: Mapping[str, Item], series: Mapping[str, int], *, audio: bool, room: int | None
) -> str:
    """One item's HTML. Past `room` tokens, only its worst sentences are shown."""
    first = next(iter(items.values()))
    return render(
        "detail.html",
        passages=list(_passages(items, room)),
        item=first,
        series=series,
        audio=audio,
    )


def _passages(items: Mapping[str, Item], room: int | None) -> Iterator[Passage]:
    # A reference that offers alternatives may have been read differently for each system.
    alike: dict[tuple[str, ...], dict[str, Item]] = {}
    for name, item in items.items():
        alike.setdefault(tuple(item.alignment.reference.tokens), {})[name] = item
    for tokens, group in alike.items():
        every = list(sentences([item.alignment for item in group.values()]))
        shown = every
        if room and len(tokens) > room:
            worst = nlargest(len(every) * room // len(tokens), every, key=_errors)
            shown = sorted(worst, key=lambda versions: versions[0].span)
        error_map = _map(every, group) if len(every) > _LONG else None
        yield Passage(list(group), shown, len(every) - len(shown), error_map)


def _errors(versions: Versions) -> int:
    return sum(version.counts.errors for version in versions)


def _error_rate(counts: Sequence[Counts]) -> float:
    n = sum(one.n for one in counts)
    return sum(one.errors for one in counts) / n if n else 0


def _map(every: Sequence[Versions], items: Mapping[str, Item]) -> ErrorMap:
    size = -(-len(every) // _BINS)
    runs = [every[start : start + size] for start in range(0, len(every), size)]
    offsets = [run[0][0].offset for run in runs]
    rates = {
        name: [_error_rate([s[lane].counts for s in run]) for run in runs]
        for lane, name in enumerate(items)
    }
    scale = min(max(_LEAST_SCALE, *map(max, rates.values())), 1)
    places = [
        clock(run[0][0].time) or f"sentence {number * size + 1:,}"
        for number, run in enumerate(runs)
    ]
    lanes = {}
    for name, item in items.items():
        flagged = {bisect_right(offsets, flag.reference_offsets[0]) - 1 for flag in item.flags}
        lanes[name] = [
            Bin(
                offset,
                round(100 * min(rate / scale, 1), 1),
                number in flagged,
                f"{place}: {percent(rate)}",
            )
            for number, (offset, rate, place) in enumerate(
                zip(offsets, rates[name], places, strict=True)
            )
        ]
    return ErrorMap(
        lanes, scale, (places[0], clock(every[-1][0].time) or f"sentence {len(every):,}")
    )
