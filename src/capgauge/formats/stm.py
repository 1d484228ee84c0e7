"""NIST stm: timed segments of recordings, each with a speaker and its words."""

import re

from capgauge.errors import InputError
from capgauge.formats.file import File
from capgauge.formats.ids import by_id
from capgauge.formats.nist import content_lines, parse_text
from capgauge.formats.timed_blocks import seconds_to_ms
from capgauge.transcript import CUE_BREAK, Choice, Cue, Transcript

_LABEL = re.compile(r"<([^\s<>]*)>(?:\s+|$)")
_IGNORED = re.compile(r"(?i)ignore_?time_?segment_?in_?scoring")


def read(file: File) -> dict[str, Transcript]:
    """A segment that is not to be scored is left out. Its times go to the column `ignored_ms`."""
    ids, transcripts, lines = [], [], []
    facts: list[dict[str, str]] = []
    ignored: dict[tuple[str, str], list[str]] = {}
    for number, line in content_lines(file):
        recording, channel, speaker, begin, end, words = [*line.split(None, 5), *[""] * 5][:6]
        start_ms, end_ms = seconds_to_ms(begin), seconds_to_ms(end)
        if start_ms is None or end_ms is None:
            raise file.error(
                "a segment is: recording, channel, speaker, start, end, words.", number
            )
        if _IGNORED.search(words):
            ignored.setdefault((recording, channel), []).append(f"{start_ms}:{end_ms}")
            continue
        facts.append({"recording": recording, "channel": channel, "speaker": speaker})
        if label := _LABEL.match(words):
            facts[-1]["label"], words = label[1], words[label.end() :]
        text, choices = parse_text(file, words, number)
        cues = (Cue(text, start_ms, end_ms, speaker),)
        ids.append(f"{recording}_{channel}_{speaker}_{start_ms / 1000:.3f}-{end_ms / 1000:.3f}")
        transcripts.append(Transcript(text, cues, columns=facts[-1], choices=choices))
        lines.append(number)

    spans = {track: " ".join(times) for track, times in ignored.items()}
    for known in facts:
        if times := spans.get((known["recording"], known["channel"])):
            known["ignored_ms"] = times
    return by_id(file, ids, transcripts, lines)


def whole_recordings(segments: dict[str, Transcript]) -> dict[str, Transcript]:
    """A transcript for each recording, to score against hypotheses that cannot be cut by time."""
    recordings: dict[str, list[Transcript]] = {}
    if any(not segment.source or segment.source.format != "stm" for segment in segments.values()):
        return segments  # a folder of several kinds
    for segment in sorted(segments.values(), key=lambda segment: segment.cues[0].start_ms or 0):
        columns = segment.columns or {}
        if "ignored_ms" in columns:
            raise InputError(
                f"Parts of '{columns['recording']}' are not to be scored. "
                "Leaving them out needs a hypothesis in ctm."
            )
        recordings.setdefault(columns["recording"], []).append(segment)
    return {name: _joined(parts) for name, parts in recordings.items()}


def _joined(segments: list[Transcript]) -> Transcript:
    choices, offset = [], 0
    for segment in segments:
        choices += [
            Choice(offset + start, offset + end, said) for start, end, said in segment.choices
        ]
        offset += len(segment.text) + len(CUE_BREAK)
    cues = (segment.cues[0] for segment in segments)
    return Transcript.from_cues(cues, source=segments[0].source, choices=tuple(choices))
