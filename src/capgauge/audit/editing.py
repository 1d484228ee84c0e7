"""Putting other words in the place of some, in a copy of a transcript."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from capgauge.languages.working import CJK
from capgauge.sets.listening import cue_offsets
from capgauge.transcript import CUE_BREAK, Cue, Transcript

_UNSPACED = rf"{CJK}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u303f\uff00-\uffef"
_WORD_END = re.compile(rf"[^\s{_UNSPACED}(\[“‘\"'-]")
_WORD_START = re.compile(rf"[^\W{_UNSPACED}]|[\[$€£]")


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def edited(transcript: Transcript, edits: Iterable[Edit]) -> Transcript:
    """The edits must not overlap. One that crosses cues leaves its text in the first."""
    cues = list(transcript.cues or (Cue(transcript.text),))
    places = cue_offsets(transcript) or [(0, len(transcript.text))]
    for start, end, text in sorted(edits, reverse=True):
        for index, (first, last) in enumerate(places):
            if first <= end and start <= last:
                old = cues[index].text
                new = _joined(old[: max(start - first, 0)], text, old[min(end, last) - first :])
                cues[index], text = cues[index]._replace(text=new, words=()), ""
    return with_cues(transcript, [cue._replace(text=cue.text.strip()) for cue in cues])


def with_cues(transcript: Transcript, cues: Iterable[Cue]) -> Transcript:
    """A transcript with other cues. A lone cue with no time or speaker is plain text."""
    kept = tuple(cues)
    text = CUE_BREAK.join(cue.text for cue in kept)
    return replace(transcript, text=text, cues=() if kept == (Cue(text),) else kept, choices=())


def _joined(before: str, text: str, after: str) -> str:
    if not text and before.endswith(" ") and not _WORD_START.match(after):
        return before[:-1] + after
    for part in (text, after):
        if _WORD_END.match(before[-1:]) and _WORD_START.match(part):
            before += " "
        before += part
    return before
