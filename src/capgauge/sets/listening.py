"""Comparing only what a listener could hear: the audible spans, less the unclear words."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf
from typing import NamedTuple

from capgauge.languages import language_code, language_for
from capgauge.languages.annotations import blank_annotations
from capgauge.languages.detection import detect
from capgauge.languages.working import Splitter, Working
from capgauge.scoring.timeline import Timeline
from capgauge.sets.clips import Clip
from capgauge.sets.gaps import Gap, swallowed
from capgauge.transcript import CUE_BREAK, Transcript

UNCLEAR = re.compile(r"[\[［【「][?？][\]］】」]|\[unclear\]", re.IGNORECASE)
"""The mark is `[?]`. The rest are what the same keys give under an input method."""
OPPOSITE_A_MARK = {"word": 3, "char": 6}
"""The most caption tokens that one mark excludes."""

_CUE_SLACK = 0.5  # seconds by which a caption may lead or trail its speech
_LONGEST_DOUBT = 2.0  # seconds by which a word may be from where its place in the cue puts it
_Seconds = tuple[float, float]


@dataclass(frozen=True)
class Exclusions:
    unclear_marks: int = 0
    opposite_marks: int = 0
    """Caption words or characters left out because they face a mark."""
    outside_spans: int = 0
    """Caption words or characters left out because they fall outside the audible spans."""

    def __add__(self, other: "Exclusions") -> "Exclusions":
        return Exclusions(
            self.unclear_marks + other.unclear_marks,
            self.opposite_marks + other.opposite_marks,
            self.outside_spans + other.outside_spans,
        )

    def __bool__(self) -> bool:
        return any(vars(self).values())


class Compared(NamedTuple):
    """Both texts with spaces in the place of what is left out, so that offsets still hold."""

    reference: Transcript
    hypothesis: Transcript
    exclusions: Exclusions = Exclusions()


def compared_parts(
    clip: Clip | None, reference: Transcript, hypothesis: Transcript, language: str | None = None
) -> Compared:
    """What to score of a clip. With no spans and no marks, that is both texts as they are."""
    marks = [mark.span() for mark in UNCLEAR.finditer(reference.text)]
    marked, seconds, spoken = (
        (clip.spans, clip.seconds, clip.language) if clip else ((), None, None)
    )
    if not marks and not marked:
        return Compared(reference, hypothesis)
    tag = language or reference.language or spoken or detect([reference.text]).code
    splitter = language_for(language_code(tag)).splitter
    spans = _merged(marked)
    said = _Tokens(_blanked(reference, marks), splitter)
    shown = _Tokens(hypothesis, splitter)

    homes = {index: _span_at(time, spans) for index, time in enumerate(said.times())}
    heard = [index for index, home in homes.items() if home is not None]
    starts = [said.offsets[index][0] for index in heard]
    gaps = [Gap(bisect_left(starts, at), OPPOSITE_A_MARK[splitter.unit]) for at, _ in marks]
    if spans:
        # Texts without times cannot show where one span ends, but a new cue may.
        groups = [homes[index] if said.timeline else said.cue_at(index) for index in heard]
        turns = [place for place, (a, b) in enumerate(pairwise(groups), 1) if a != b]
        gaps = [Gap(0), *gaps, *map(Gap, turns), Gap(len(heard))]

    doubts = _doubts(shown, spans, seconds)
    opposite, beyond = swallowed(
        [said.tokens[index] for index in heard],
        [shown.tokens[index] for index in doubts],
        sorted(gaps, key=lambda gap: gap.place),
        list(doubts.values()),
    )
    gone = opposite | beyond
    kept = {index for place, index in enumerate(doubts) if place not in gone}
    exclusions = Exclusions(
        len(marks), len(opposite), len(shown.tokens) - len(kept) - len(opposite)
    )
    return Compared(said.keeping(set(heard)), shown.keeping(kept), exclusions)


class _Tokens:
    """A transcript's spoken tokens, with their places and times."""

    def __init__(self, transcript: Transcript, splitter: Splitter) -> None:
        text = Working(transcript.text, splitter, blank_annotations(transcript.text))
        self.transcript, self.tokens, self.offsets = transcript, text.tokens, text.spans
        self.timeline = Timeline(transcript)
        self._cue_ends = [end for _, end in cue_offsets(transcript)]

    def times(self) -> list[float | None]:
        return [self.timeline.at((start + end) // 2) for start, end in self.offsets]

    def cue_at(self, index: int) -> int:
        return bisect_left(self._cue_ends, self.offsets[index][1])

    def keeping(self, kept: set[int]) -> Transcript:
        text = self.transcript.text
        limits = [start for start, _ in self.offsets[1:]] + [len(text)]
        gone = []
        for index, (start, end) in enumerate(self.offsets):
            if index not in kept:
                while end < limits[index] and unicodedata.category(text[end]) == "Po":
                    end += 1
                gone.append((start, end))
        return _blanked(self.transcript, gone)


def cue_offsets(transcript: Transcript) -> list[tuple[int, int]]:
    """Where each cue stands in the transcript's text."""
    offsets, start = [], 0
    for cue in transcript.cues:
        offsets.append((start, start + len(cue.text)))
        start += len(cue.text) + len(CUE_BREAK)
    return offsets


def _blanked(transcript: Transcript, parts: Iterable[tuple[int, int]]) -> Transcript:
    letters = list(transcript.text)
    for start, end in parts:
        letters[start:end] = " " * (end - start)
    text = "".join(letters)
    cues = tuple(
        cue if text[start:end] == cue.text else cue._replace(text=text[start:end], words=())
        for cue, (start, end) in zip(transcript.cues, cue_offsets(transcript), strict=True)
    )
    return replace(transcript, text=text, cues=cues)


def _merged(spans_ms: Iterable[tuple[int, int]]) -> list[_Seconds]:
    merged: list[_Seconds] = []
    for start, end in sorted((start / 1000, end / 1000) for start, end in spans_ms):
        if merged and start <= merged[-1][1]:
            start, earlier_end = merged.pop()
            end = max(end, earlier_end)
        merged.append((start, end))
    return merged


def _span_at(time: float | None, spans: Sequence[_Seconds]) -> int | None:
    """Which span holds a time. What has no time is taken to have been heard."""
    if time is None or not spans:
        return 0
    return next((place for place, (start, end) in enumerate(spans) if start <= time <= end), None)


def _doubts(shown: _Tokens, spans: list[_Seconds], seconds: float | None) -> dict[int, bool]:
    """The caption tokens that may be inside a span, each with whether it may also be outside.

    Captions time cues, not words. Where a cue crosses a span's edge, the words settle it.
    """
    if not spans:
        return dict.fromkeys(range(len(shown.tokens)), False)
    edges = [0.0, *(edge for span in spans for edge in span), seconds or inf]
    unmarked = [(a, b) for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]
    doubts = {}
    for index, time in enumerate(shown.times()):
        if time is None:
            doubts[index] = any(end - start > _CUE_SLACK for start, end in unmarked)
            continue
        cue = shown.transcript.cues[shown.cue_at(index)]
        shown_for = (time, time)
        if cue.start_ms is not None:
            shown_for = (cue.start_ms / 1000, max(cue.start_ms, cue.end_ms or 0) / 1000)
        if any(_overlap(shown_for, span) > -_CUE_SLACK for span in spans):
            doubts[index] = any(
                -_overlap((time, time), part) <= min(_overlap(shown_for, part), _LONGEST_DOUBT)
                for part in unmarked
            )
    return doubts


def _overlap(a: _Seconds, b: _Seconds) -> float:
    """How long two stretches share or, below 0, how far apart they are."""
    return min(a[1], b[1]) - max(a[0], b[0])
