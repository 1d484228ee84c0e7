"""NIST stm: timed segments of recordings, each with a speaker and its words."""

import re

from capgauge.formats.file import File
from capgauge.formats.ids import by_id
from capgauge.formats.nist import content_lines, parse_text
from capgauge.formats.timed_blocks import seconds_to_ms
from capgauge.transcript import Cue, Transcript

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
