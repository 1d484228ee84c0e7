"""How late, how steady and how fast captions were, read off their events and the alignment."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields
from heapq import nlargest
from itertools import groupby, pairwise
from math import inf
from operator import itemgetter
from statistics import fmean, median, quantiles
from typing import Any, NamedTuple, Self

from capgauge.errors import InputError
from capgauge.languages import UNKNOWN, language_code, language_for
from capgauge.languages.annotations import blank_annotations
from capgauge.languages.working import WORDS, Working
from capgauge.scoring import aligner
from capgauge.scoring.alignment import Alignment
from capgauge.scoring.items import Item
from capgauge.transcript import CUE_BREAK, CaptionEvent

READING_LIMITS = {"en": 20, "zh": 9, "ja": 4}
"""Characters a second, from Netflix's style guides."""
LONGEST_STAY = 7.0
"""Seconds for which a caption that nothing replaces is taken to stay, after its last change."""
_CORRECTION = {"word": 2, "char": 4}  # tokens that a respelling or a better guess may be shorter by
_MOST_SUSPECTS = 20  # texts aligned with one final, so that an endless caption stays cheap
_MOST_CARRIED = 40  # tokens: several seconds of brisk Japanese


@dataclass(frozen=True)
class Revision:
    """A caption as it was left, beside what it showed while it was provisional."""

    start: float
    provisional: str
    """The last provisional text that was not empty, or "" if there was none."""
    final: str
    withdrawn: str
    """The stretches that it showed and that the final drops."""
    withdrawn_tokens: int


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
    revisions: Sequence[Revision] = ()

    @classmethod
    def pooled(cls, parts: Sequence[Self]) -> Self:
        sums: dict[str, Any] = {
            each.name: sum(getattr(part, each.name) for part in parts)
            for each in fields(cls)
            if each.name not in ("lags", "revisions")
        }
        lags = [lag for part in parts for lag in part.lags]
        return cls(lags, revisions=[each for part in parts for each in part.revisions], **sums)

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
    def withdrawn(self) -> float | None:
        """The share of the text shown that was taken away with nothing in its place."""
        lost = sum(revision.withdrawn_tokens for revision in self.revisions)
        return _ratio(lost, self.final_tokens + lost)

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

    language: str = ""
    start: float = 0.0
    shown: Working = field(default_factory=lambda: Working("", WORDS))
    provisional: str = ""
    taken_back: list[tuple[int, Working]] = field(default_factory=list)
    """Each earlier text that the next did not simply add to, after how many tokens it erased."""
    since: list[float] = field(default_factory=list)
    """When each token last changed."""
    appeared: float = inf
    changed: float = 0.0

    @property
    def text(self) -> str:
        return self.shown.original

    @property
    def tokens(self) -> Sequence[str]:
        return self.shown.tokens

    def show(self, event: CaptionEvent, language: str) -> None:
        lines = (line.strip() for line in (event.text or "").splitlines())
        text, time = "\n".join(filter(None, lines)), event.time
        self.start = event.start
        if text and event.kind == "provisional":
            self.provisional = text
        if text == self.text:
            return
        shown = Working(text, language_for(language).splitter, blank_annotations(text))
        tokens = shown.tokens
        kept = _common_prefix(self.tokens, tokens)
        since = self.since[:kept] + [time] * (len(tokens) - kept)
        # A word is no later for a correction to the word before it.
        for tag, start, end, first, last in aligner.align(self.tokens[kept:], tokens[kept:]):
            if tag == "equal":
                since[kept + first : kept + last] = self.since[kept + start : kept + end]
        if kept < len(self.tokens):
            self.taken_back.append((len(self.tokens) - kept, self.shown))
        self.language, self.shown, self.since = language, shown, since
        self.appeared, self.changed = min(self.appeared, time), time


def _common_prefix(old: Sequence[str], new: Sequence[str]) -> int:
    differences = (place for place, (a, b) in enumerate(zip(old, new, strict=False)) if a != b)
    return next(differences, min(len(old), len(new)))


def measure(item: Item, events: Sequence[CaptionEvent]) -> Latency:
    """The measures of one clip. `item` scores the final text of `events` against the reference.

    Events that all stand at time 0 were never timed, and give no lag or reading speed.
    """
    segments = _segments(events, item.language)
    left = [segment for segment in segments if segment.text]
    settled = _settling_times(left)
    if len(settled) != len(item.hypothesis.text):
        raise ValueError("the item's hypothesis is not the final text of these events")
    matches = list(_matches(item.alignment, settled))
    timed = any(event.time for event in events)
    stays = list(_stays(left)) if timed else []
    limited = [stay for stay in stays if stay.limit]
    return Latency(
        lags=[shown - said for said, shown in matches if said is not None] if timed else (),
        reference_tokens=len(item.alignment.reference.tokens),
        matched_tokens=len(matches),
        final_tokens=sum(len(segment.tokens) for segment in left),
        erased_tokens=sum(count for segment in segments for count, _ in segment.taken_back),
        captions=len(limited),
        fast_captions=sum(stay.characters > stay.limit * stay.seconds for stay in limited),
        characters=sum(stay.characters for stay in stays),
        seconds_on_screen=sum(stay.seconds for stay in stays),
        dropped_seconds=dropped_seconds(events),
        revisions=list(_revisions(segments)),
    )


def dropped_seconds(events: Iterable[CaptionEvent]) -> float:
    return sum((event.end - event.start for event in events if event.kind == "dropped"), 0.0)


def _segments(events: Iterable[CaptionEvent], clip_language: str) -> list[_Segment]:
    segments: dict[int, _Segment] = {}
    for event in events:
        if event.kind in ("provisional", "final"):
            segments.setdefault(event.segment, _Segment()).show(
                event, _language(event) or clip_language
            )
    return [segments[number] for number in sorted(segments)]


def _language(event: CaptionEvent) -> str | None:
    try:
        code = language_code(event.language or UNKNOWN)
    except InputError:  # a captioner may write anything there
        return None
    return None if code == UNKNOWN else code


def _revisions(segments: Sequence[_Segment]) -> Iterator[Revision]:
    """Of all that a caption showed, the text that lost the most counts, so no word counts twice."""
    shown = [segment for segment in segments if segment.text or segment.provisional]
    for segment, following in pairwise([*shown, _Segment()]):
        earlier, last = segment.taken_back[:-1], segment.taken_back[-1:]
        suspects = [*nlargest(_MOST_SUSPECTS, earlier, key=itemgetter(0)), *last]
        losses = (_loss(text, segment.shown, following.tokens) for _, text in suspects)
        count, text = max(losses, default=(0, ""))
        yield Revision(segment.start, segment.provisional, segment.text, text, count)


def _loss(earlier: Working, final: Working, following: Sequence[str]) -> tuple[int, str]:
    """How many tokens of `earlier` have nothing in their place in `final`, and where they stood."""
    kept = final.tokens
    if earlier.splitter != final.splitter:  # the caption changed its language
        kept = Working(final.original, earlier.splitter, final.spoken).tokens
    # When a segment is cut short of what it showed, the rest moves on to the next caption.
    end = len(earlier.tokens) - _carried_over(earlier.tokens, kept, following)
    count, stretches = 0, []
    for same, edits in groupby(aligner.align(earlier.tokens[:end], kept), _is_match):
        group = list(edits)
        (_, start, _, first, _), (_, _, stop, _, last) = group[0], group[-1]
        shortfall = (stop - start) - (last - first)
        if not same and (first == last or shortfall > _CORRECTION[earlier.splitter.unit]):
            count += shortfall
            stretches.append(earlier.written(start, stop))
    return count, " … ".join(stretches)


def _carried_over(earlier: Sequence[str], kept: Sequence[str], following: Sequence[str]) -> int:
    """The longest ending of `earlier`, past its last kept token, that mostly begins `following`."""
    settled = max((stop for _, _, stop, _, _ in _matching(earlier, kept)), default=0)
    for size in range(min(len(earlier) - settled, len(following), _MOST_CARRIED), 0, -1):
        matches = _matching(earlier[-size:], following[:size])
        if 2 * sum(stop - start for _, start, stop, _, _ in matches) > size:
            return size
    return 0


def _matching(old: Sequence[str], new: Sequence[str]) -> Iterator[aligner.Operation]:
    return filter(_is_match, aligner.align(old, new))


def _is_match(operation: aligner.Operation) -> bool:
    return operation[0] == "equal"


def _settling_times(segments: Sequence[_Segment]) -> list[float]:
    """For each character of the final text, when its token last changed.

    Characters tie these tokens to the alignment's, which a profile may have cut otherwise.
    """
    settled: list[float] = []
    for segment in segments:
        own = [segment.appeared] * (len(segment.text) + len(CUE_BREAK))
        for (start, end), time in zip(segment.shown.spans, segment.since, strict=True):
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


class _Stay(NamedTuple):
    characters: int
    seconds: float
    limit: int
    """Its language's reading limit, or 0 where none is known."""


def _stays(segments: Iterable[_Segment]) -> Iterator[_Stay]:
    """Each caption's time on screen, before the next one appears."""
    in_order = sorted(segments, key=lambda segment: segment.appeared)
    for segment, following in pairwise([*in_order, _Segment()]):
        gone = min(max(following.appeared, segment.changed), segment.changed + LONGEST_STAY)
        characters = len(segment.text) - segment.text.count("\n")
        yield _Stay(characters, gone - segment.appeared, READING_LIMITS.get(segment.language, 0))
