"""Where to cut a recording into clips, and the part of its transcript that each clip takes."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from capgauge.transcript import CUE_BREAK, Choice, Cue, SetAside, Transcript, Word

CLIP_MS = 120_000
_REACH_MS = CLIP_MS // 2  # how far from the even share a sentence end is still worth it
_PAUSE_MS = 200  # a gap this long is a real pause, where a cut clips no word
_NO_PAUSE_COST_MS = 10_000
_MARGIN_MS = 1_000  # silence left around the speech, where the gap has that much
_OVERLAP_MS = 100  # cues that overlap by less were only timed loosely

_CLOSERS = "\"'”’»」』）)\\]"
SENTENCE_END = re.compile(
    rf"""(?: [。！？｡]+
           | (?: [!?؟।]+
               # Not the dot of a title, an initial or an ellipsis.
               | (?<!\b[A-Z]) (?<!\b(?:Mr|Ms|Dr|St|Jr|vs)) (?<!\bMrs) (?<!\bProf) (?<!\.) [.．] )
             (?= [{_CLOSERS}]* (?: \s | $ | [\u3040-\u9fff] ) )
         ) [{_CLOSERS}]*""",
    re.VERBOSE,
)


def ends_sentence(text: str) -> bool:
    text = text.rstrip()
    return any(found.end() == len(text) for found in SENTENCE_END.finditer(text))


def is_timed(transcript: Transcript) -> bool:
    cues = transcript.cues
    return bool(cues) and all(None not in (cue.start_ms, cue.end_ms) for cue in cues)


class _Gap(NamedTuple):
    """A time between cues when nobody speaks."""

    start: int
    end: int
    after_sentence: bool

    def nearest(self, time: int) -> int:
        margin = min(_MARGIN_MS, (self.end - self.start) // 2)
        return min(max(time, self.start + margin), self.end - margin)

    def cost(self, time: int) -> int:
        return abs(self.nearest(time) - time) + _NO_PAUSE_COST_MS * (self.length < _PAUSE_MS)

    @property
    def length(self) -> int:
        return self.end - self.start


def next_share(start_ms: int, length_ms: int) -> int | None:
    """Where a clip would end if the rest were shared evenly. None if the rest is one clip."""
    clips = round((length_ms - start_ms) / CLIP_MS)
    return start_ms + (length_ms - start_ms) // clips if clips > 1 else None


def cut_times(cues: Sequence[Cue], length_ms: int) -> list[int]:
    """Times between cues, about `CLIP_MS` apart, and at a sentence's end wherever one is near."""
    gaps = [gap for gap in _gaps(cues) if gap.end < length_ms]
    starts = [gap.start for gap in gaps]
    cuts: list[int] = []
    first = 0
    while (due := next_share(cuts[-1] if cuts else 0, length_ms)) and first < len(gaps):
        last = max(bisect_right(starts, due + _REACH_MS), first + 1)
        chosen = _best(gaps[first:last], due)
        cuts.append(chosen.nearest(due))
        first = gaps.index(chosen, first) + 1
    return cuts


def _best(gaps: Sequence[_Gap], due: int) -> _Gap:
    near = [gap for gap in gaps if abs(gap.nearest(due) - due) <= _REACH_MS]
    if sentence_ends := [gap for gap in near or gaps if gap.after_sentence]:
        return min(sentence_ends, key=lambda gap: gap.cost(due))
    if near:
        # Japanese and Chinese subtitles often have no full stops. A long pause is the next sign.
        return max(near, key=lambda gap: (min(gap.length, 2 * _MARGIN_MS), -gap.cost(due)))
    return gaps[-1]


def _gaps(cues: Sequence[Cue]) -> list[_Gap]:
    gaps = []
    spoken_until, last_text = 0, ""
    for cue, following in pairwise(sorted(cues, key=lambda cue: cue.start_ms or 0)):
        if (cue.end_ms or 0) >= spoken_until:
            spoken_until, last_text = cue.end_ms or 0, cue.text
        resumes = following.start_ms or 0
        if resumes >= spoken_until - _OVERLAP_MS and resumes > (cue.start_ms or 0):
            gaps.append(_Gap(min(spoken_until, resumes), resumes, ends_sentence(last_text)))
    return gaps


def split(transcript: Transcript, cuts: Sequence[int]) -> list[Transcript]:
    """One transcript for each stretch between `cuts`, with its times counted from its start."""
    if not cuts:
        return [transcript]
    starts = [0, *cuts]
    cues: list[list[Cue]] = [[] for _ in starts]
    choices: list[list[Choice]] = [[] for _ in starts]
    lengths = [0] * len(starts)
    choice_starts = [choice.start for choice in transcript.choices]
    offset = 0
    for cue in transcript.cues:
        part = bisect_right(cuts, ((cue.start_ms or 0) + (cue.end_ms or 0)) // 2)
        moved, size = lengths[part] - offset, len(cue.text) + len(CUE_BREAK)
        within = slice(*(bisect_left(choice_starts, at) for at in (offset, offset + size)))
        choices[part] += [Choice(a + moved, b + moved, c) for a, b, c in transcript.choices[within]]
        cues[part].append(_shifted(cue, starts[part]))
        offset += size
        lengths[part] += size
    asides: list[list[SetAside]] = [[] for _ in starts]
    for aside in transcript.set_aside:
        part = bisect_right(cuts, round((aside.time or 0) * 1000))
        time = aside.time and round(aside.time - starts[part] / 1000, 3)
        asides[part].append(aside._replace(time=time))
    return [
        replace(
            transcript,
            text=Transcript.from_cues(own).text,
            cues=tuple(own),
            choices=tuple(ways),
            set_aside=tuple(left_out),
        )
        for own, ways, left_out in zip(cues, choices, asides, strict=True)
    ]


def _shifted(cue: Cue, by: int) -> Cue:
    def shift(time: int | None) -> int:
        return max((time or 0) - by, 0)

    words = tuple(Word(word.text, shift(word.start_ms), shift(word.end_ms)) for word in cue.words)
    return cue._replace(start_ms=shift(cue.start_ms), end_ms=shift(cue.end_ms), words=words)
