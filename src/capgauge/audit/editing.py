"""Putting other words in the place of some, in a copy of a transcript."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from capgauge.languages.working import CJK
from capgauge.sets.listening import cue_offsets
from capgauge.transcript import CUE_BREAK, Cue, Transcript

_IDEOGRAPHIC = rf"{CJK}\u3001-\u303f\uff00-\uffef"
_UNSPACED = rf"{_IDEOGRAPHIC}\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"
_UNSPACED_LETTER = re.compile(rf"[{_UNSPACED}]")
_WORD_END = re.compile(rf"[^\s{_UNSPACED}(\[“‘\"'-]")
_WORD_START = re.compile(rf"[^\W{_UNSPACED}]|[\[$€£]")
_UNSPACED_BREAK = re.compile(rf"(?<=[{_IDEOGRAPHIC}])\n|\n(?=[{_IDEOGRAPHIC}])")

_COMMAS, _STOPS = ",;:、，；：", ".!?…。！？"
_OPENING_PUNCTUATION = re.compile(rf"[{_COMMAS}{_STOPS}]+(?!\d)|-(?=[^\W\d])")
_PAIRS = ('""', "“”", "‘’", "()", "（）", "「」", "『』")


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
                inside = max(start - first, 0), min(end, last) - first
                new = _replaced(cues[index].text, *inside, text)
                cues[index], text = cues[index]._replace(text=new, words=()), ""
    return with_cues(transcript, [cue._replace(text=cue.text.strip()) for cue in cues])


def with_cues(transcript: Transcript, cues: Iterable[Cue]) -> Transcript:
    """A transcript with other cues. A lone cue with no time or speaker is plain text."""
    kept = tuple(cues)
    text = CUE_BREAK.join(cue.text for cue in kept)
    return replace(transcript, text=text, cues=() if kept == (Cue(text),) else kept, choices=())


def unwrapped(text: str) -> str:
    """`text` on one line. A break becomes a space, except in Japanese and Chinese."""
    lines = "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    return _UNSPACED_BREAK.sub("", lines).replace("\n", " ")


def _replaced(text: str, start: int, end: int, words: str) -> str:
    before, after = text[:start], text[end:]
    if not words:
        return _closed_up(before, after) if start < end else text
    unspaced = len(_UNSPACED_LETTER.findall(text + words)) > (text + words).count(" ")

    def space(left: str, right: str, at: int) -> str:
        seam = left[-1:] + right[:1]
        within_a_word = 0 < at < len(text) and all(map(_WORD_START.match, text[at - 1 : at + 1]))
        if within_a_word or (unspaced and not seam.isalpha()):
            return ""
        return " " if _WORD_END.match(left[-1:]) and _WORD_START.match(right) else ""

    return before + space(before, words, start) + words + space(words, after, end) + after


def _closed_up(before: str, after: str) -> str:
    """Both sides of some deleted words, less the space and punctuation that belonged to them."""
    if before[-1:] + after[:1] in _PAIRS:
        return _closed_up(before[:-1], after[1:])
    if before.endswith("-") and before[-2:-1].isalpha():
        return before[:-1] + after
    left, right = before.rstrip(), after.lstrip()
    gaps = before[len(left) :], after[: len(after) - len(right)]
    if not (punctuation := _OPENING_PUNCTUATION.match(right)):
        opens = left[-1:] and not gaps[0] and any(left[-1] == pair[0] for pair in _PAIRS)
        closes = right[:1] and not gaps[1] and any(right[0] == pair[1] for pair in _PAIRS)
        gap = "" if opens or closes else max(gaps, key=lambda gap: ("\n" in gap, bool(gap)))
        return left + gap + right
    if not left or left[-1] in _STOPS or punctuation[0] == "-":
        return _closed_up(before, right[punctuation.end() :])
    return left.rstrip(_COMMAS) + right
