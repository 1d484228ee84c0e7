"""Cues to SRT and WebVTT. Text that looks like markup or times is written so that it stays text."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from capgauge.formats.subtitles import tidy
from capgauge.transcript import Cue

# SRT has no escapes, and players show entities as typed, so only what would be misread gets one.
_MISREAD_IN_SRT = re.compile(
    r"<(?=[/A-Za-z\d:.]|>)|(?<=[-–— ])>(?=.*\d:\d)|(?<=--)>|→(?=.*\d:\d)|&(?=#?\w+;)"
    r"|\{(?=\\|[Yy]:|/?[ibu]\})|<(?=!--)|\\(?=[Nh])|(?<=\d):(?=\d+:\d+[,.]\d)"
)


def to_srt(cues: Iterable[Cue]) -> str:
    """SRT has no place for a speaker, so none is written."""
    return "".join(
        f"{index}\n{_times(cue, ',')}\n{_MISREAD_IN_SRT.sub(_entity, cue.text)}\n\n"
        for index, cue in enumerate(_showable(cues), 1)
    )


def to_webvtt(cues: Iterable[Cue]) -> str:
    blocks = ["WEBVTT\n\n"]
    for cue in _showable(cues):
        voice = f"<v {escape(' '.join(cue.speaker.split()), quote=False)}>" if cue.speaker else ""
        text = _MISREAD_IN_SRT.sub(_entity_unless_escaped, escape(cue.text, quote=False))
        blocks.append(f"{_times(cue, '.')}\n{voice}{text}\n\n")
    return "".join(blocks)


def _showable(cues: Iterable[Cue]) -> Iterator[Cue]:
    """The cues that have text. One without times takes the end of the cue before."""
    end = 0
    for cue in cues:
        start = end if cue.start_ms is None else max(cue.start_ms, 0)
        end = max(start, cue.end_ms or 0)
        if text := tidy(cue.text.replace("\r", "\n")):
            yield Cue(text, start, end, cue.speaker)


def _entity(found: re.Match[str]) -> str:
    return {"<": "&lt;", ">": "&gt;", "&": "&amp;"}.get(found[0], f"&#{ord(found[0])};")


def _entity_unless_escaped(found: re.Match[str]) -> str:
    return _entity(found) if found[0] in ":→{" else found[0]


def _times(cue: Cue, decimal_mark: str) -> str:
    def clock(ms: int) -> str:
        minutes, seconds = divmod(ms // 1000, 60)
        return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}{decimal_mark}{ms % 1000:03}"

    return f"{clock(cue.start_ms or 0)} --> {clock(cue.end_ms or 0)}"
