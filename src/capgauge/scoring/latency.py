"""How late, how steady and how fast captions were, read off their events and the alignment."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from itertools import pairwise
from math import inf
from statistics import fmean, median, quantiles
from typing import Any, Self

from capgauge.languages import language_for
from capgauge.languages.annotations import blank_annotations
from capgauge.languages.working import Splitter, Working
from capgauge.scoring import aligner
from capgauge.scoring.alignment import Alignment
from capgauge.scoring.items import Item
from capgauge.transcript import CUE_BREAK, CaptionEvent

READING_LIMITS = {"en": 20, "zh": 9, "ja": 4}
"""Characters a second, from Netflix's style guides."""
LONGEST_STAY = 7.0
"""Seconds for which a caption that nothing replaces is taken to stay, after its last change."""


@dataclass(frozen=True)
class Latency:
    """Sums for one clip or for many. A figure that has nothing to stand on is None."""

    lags: Sequence[float] = ()
    reference_tokens: int = 0
    matched_tokens: int = 0
    final_tokens: int = 0
    erased_tokens: int = 0
    captions: int = 0
    fast_captions: int = 0
    characters: int = 0
    seconds_on_screen: float = 0.0
    dropped_seconds: float = 0.0

    @classmethod
    def pooled(cls, parts: Sequence[Self]) -> Self:
        sums: dict[str, Any] = {
            each.name: sum(getattr(part, each.name) for part in parts)
            for each in fields(cls)
            if each.name != "lags"
        }
        return cls([lag for part in parts for lag in part.lags], **sums)

    @property
    def mean_lag(self) -> float | None:
        return fmean(self.lags) if self.lags else None

    @property
    def median_lag(self) -> float | None:
        return median(self.lags) if self.lags else None

    @property
    def p90_lag(self) -> float | None:
        if len(self.lags) < 2:
            return self.median_lag
        return quantiles(self.lags, n=10, method="inclusive")[-1]

    @property
    def matched(self) -> float | None:
        """The share of the reference that the captions got right, and so can have a lag."""
        return _ratio(self.matched_tokens, self.reference_tokens)

    @property
    def erasure(self) -> float | None:
        """Tokens taken back for each one that stayed."""
        return _ratio(self.erased_tokens, self.final_tokens)

    @property
    def reading_speed(self) -> float | None:
        """Characters a second."""
        return _ratio(self.characters, self.seconds_on_screen)

    @property
    def too_fast(self) -> float | None:
        """The share of captions over their language's reading limit."""
        return _ratio(self.fast_captions, self.captions)


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


@dataclass
class _Segment:
    """One caption, as its events have left it."""

    text: str = ""
    tokens: Sequence[str] = ()
    since: list[float] = field(default_factory=list)
    """When each token last changed."""
    erased: int = 0
    appeared: float = inf
    changed: float = 0.0

    def show(self, text: str, time: float, splitter: Splitter) -> None:
        if text == self.text:
            return
        tokens = _working(text, splitter).tokens
        kept = _common_prefix(self.tokens, tokens)
        since = self.since[:kept] + [time] * (len(tokens) - kept)
        # A word is no later for a correction to the word before it.
        for tag, start, end, first, last in aligner.align(self.tokens[kept:], tokens[kept:]):
            if tag == "equal":
                since[kept + first : kept + last] = self.since[kept + start : kept + end]
        self.erased += len(self.tokens) - kept
        self.text, self.tokens, self.since = text, tokens, since
        self.appeared, self.changed = min(self.appeared, time), time


def _working(text: str, splitter: Splitter) -> Working:
    return Working(text, splitter, blank_annotations(text))


def _common_prefix(old: Sequence[str], new: Sequence[str]) -> int:
    differences = (place for place, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differences, min(len(old), len(new)))


def measure(item: Item, events: Sequence[CaptionEvent]) -> Latency:
    """The measures of one clip. `item` scores the final text of `events` against the reference.

    Events that all stand at time 0 were never timed, and give no lag or reading speed.
    """
    splitter = language_for(item.language).splitter
    segments = _segments(events, splitter)
    left = [segment for segment in segments if segment.text]
    settled = _settling_times(left, splitter)
    if len(settled) != len(item.hypothesis.text):
        raise ValueError("the item's hypothesis is not the final text of these events")
    matches = list(_matches(item.alignment, settled))
    timed = any(event.time for event in events)
    stays = list(_stays(left)) if timed else []
    limit = READING_LIMITS.get(item.language)
    return Latency(
        lags=[shown - said for said, shown in matches if said is not None] if timed else (),
        reference_tokens=len(item.alignment.reference.tokens),
        matched_tokens=len(matches),
        final_tokens=sum(len(segment.tokens) for segment in left),
        erased_tokens=sum(segment.erased for segment in segments),
        captions=len(stays) if limit else 0,
        fast_captions=sum(size > limit * seconds for size, seconds in stays) if limit else 0,
        characters=sum(size for size, _ in stays),
        seconds_on_screen=sum(seconds for _, seconds in stays),
        dropped_seconds=dropped_seconds(events),
    )


def dropped_seconds(events: Iterable[CaptionEvent]) -> float:
    return sum((event.end - event.start for event in events if event.kind == "dropped"), 0.0)


def _segments(events: Iterable[CaptionEvent], splitter: Splitter) -> list[_Segment]:
    segments: dict[int, _Segment] = {}
    for event in events:
        if event.kind in ("provisional", "final"):
            lines = (line.strip() for line in (event.text or "").splitlines())
            text = "\n".join(filter(None, lines))
            segments.setdefault(event.segment, _Segment()).show(text, event.time, splitter)
    return [segments[number] for number in sorted(segments)]


def _settling_times(segments: Sequence[_Segment], splitter: Splitter) -> list[float]:
    """For each character of the final text, when its token last changed.

    Characters tie these tokens to the alignment's, which a profile may have cut otherwise.
    """
    settled: list[float] = []
    for segment in segments:
        own = [segment.appeared] * (len(segment.text) + len(CUE_BREAK))
        spans = _working(segment.text, splitter).spans
        for (start, end), time in zip(spans, segment.since, strict=True):
            own[start:end] = [time] * (end - start)
        settled += own
    return settled[: -len(CUE_BREAK)]


def _matches(alignment: Alignment, settled: list[float]) -> Iterator[tuple[float | None, float]]:
    """For each matched token of the reference, when it ended and when it stopped changing."""
    reference = alignment.reference
    for column in alignment.columns([each for each in alignment if each.kind != "misheard"]):
        start, end = alignment.hypothesis.offsets(*column.span[2:])
        if start < end:
            shown = max(settled[start:end])
            for index in range(*column.span[:2]):
                yield reference.token(index).end_time, shown


def _stays(segments: Iterable[_Segment]) -> Iterator[tuple[int, float]]:
    """Each caption's characters, and its seconds on screen before the next one appears."""
    in_order = sorted(segments, key=lambda segment: segment.appeared)
    for segment, following in pairwise([*in_order, _Segment()]):
        gone = min(max(following.appeared, segment.changed), segment.changed + LONGEST_STAY)
        yield len(segment.text) - segment.text.count("\n"), gone - segment.appeared
