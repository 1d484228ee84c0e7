"""Cutting whole timed recordings (ctm) into the segments of a reference (stm), as sclite does."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from capgauge.transcript import Choice, Cue, Transcript, Word

_Track = tuple[str, str]
"""A recording and one of its channels."""

_CHANNEL_LETTERS = {"1": "a", "2": "b"}


class _Segment(NamedTuple):
    start_ms: int
    end_ms: int
    id: str | None
    """None for a stretch that is not scored."""


def cut_to_segments(
    references: Mapping[str, Transcript], hypotheses: Mapping[str, Transcript]
) -> Mapping[str, Transcript]:
    """A hypothesis for each reference, where the hypotheses come from a ctm. Otherwise no change.

    A ctm cannot list silence, so a reference for which it has no words gets an empty hypothesis.
    """
    first = next(iter(hypotheses.values()), None)
    if first is None or _format(first) != "ctm":
        return hypotheses
    spoken = {id: hypothesis for id, hypothesis in hypotheses.items() if hypothesis.text}
    found = _cut(references, spoken)
    listed = {id.casefold() for id in found}
    if found and listed.isdisjoint(id.casefold() for id in references):
        return hypotheses  # these are other recordings, not silent ones
    silence = Transcript("", source=first.source)
    return found | {id: silence for id in references if id.casefold() not in listed}


def _format(transcript: Transcript) -> str | None:
    return transcript.source.format if transcript.source else None


def _track(transcript: Transcript) -> _Track:
    columns = transcript.columns or {}
    channel = columns.get("channel", "").casefold()
    return columns.get("recording", "").casefold(), _CHANNEL_LETTERS.get(channel, channel)


def _cut(
    references: Mapping[str, Transcript], hypotheses: Mapping[str, Transcript]
) -> dict[str, Transcript]:
    segments = _segments(references)
    said = Counter(recording for recording, _ in segments)
    heard = Counter(_track(hypothesis)[0] for hypothesis in hypotheses.values())
    # A recording with one channel on each side pairs whatever the two call it.
    only_track = {track[0]: track for track in segments if said[track[0]] == heard[track[0]] == 1}
    found: dict[str, Transcript] = {}
    for id, hypothesis in hypotheses.items():
        track = _track(hypothesis)
        own = segments.pop(only_track.get(track[0], track), None)
        if own is None or _format(hypothesis) != "ctm":
            found[id] = hypothesis
        else:
            found.update(_pieces(hypothesis, own))
    return found


def _segments(references: Mapping[str, Transcript]) -> dict[_Track, list[_Segment]]:
    tracks: dict[_Track, list[_Segment]] = {}
    for id, reference in references.items():
        if _format(reference) != "stm":
            continue
        if (track := _track(reference)) not in tracks:
            spans = (
                span.split(":") for span in (reference.columns or {}).get("ignored_ms", "").split()
            )
            tracks[track] = [_Segment(int(start), int(end), None) for start, end in spans]
        cue = reference.cues[0]
        tracks[track].append(_Segment(cue.start_ms or 0, cue.end_ms or 0, id))
    for segments in tracks.values():
        segments.sort(key=lambda segment: segment.start_ms)
    return tracks


def _pieces(whole: Transcript, segments: list[_Segment]) -> Iterator[tuple[str, Transcript]]:
    """A word goes to the first segment that ends after its middle, or else to the last."""
    words = whole.cues[0].words
    options = {choice.start: choice.options for choice in whole.choices}
    taken = offset = 0
    for segment in segments:
        first, first_offset, choices = taken, offset, []
        while taken < len(words) and (segment is segments[-1] or _is_before(words[taken], segment)):
            length = len(words[taken].text)
            if offset in options:
                start = offset - first_offset
                choices.append(Choice(start, start + length, options[offset]))
            taken, offset = taken + 1, offset + length + 1
        if segment.id is not None:
            text = " ".join(word.text for word in words[first:taken])
            cue = Cue(text, segment.start_ms, segment.end_ms, None, words[first:taken])
            yield segment.id, replace(whole, text=text, cues=(cue,), choices=tuple(choices))


def _is_before(word: Word, segment: _Segment) -> bool:
    return word.start_ms + word.end_ms < 2 * segment.end_ms
