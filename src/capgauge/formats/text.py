"""Plain text, as one document."""

import re

from capgauge.formats.file import File
from capgauge.formats.subtitles import tidy
from capgauge.formats.timed_blocks import STAMP, milliseconds
from capgauge.transcript import Cue, Transcript

_TIME_LINE = re.compile(rf"^{STAMP} *\n", re.MULTILINE)
_LEAST_TIMES = 3


def read(file: File) -> Transcript:
    text = file.text.strip()
    return _under_times(text) or Transcript(text)


def _under_times(text: str) -> Transcript | None:
    """A transcript as copied from a video's page: each passage under a line with its time."""
    if not _TIME_LINE.match(text):
        return None
    times = list(_TIME_LINE.finditer(text))
    starts = [milliseconds(*time.groups()) for time in times]
    cuts = [time.start() for time in times[1:]] + [len(text)]
    passages = [tidy(text[time.end() : cut]) for time, cut in zip(times, cuts, strict=True)]
    if len(times) < _LEAST_TIMES or starts != sorted(starts) or not all(passages):
        return None
    return Transcript.from_cues(map(Cue, passages, starts, [*starts[1:], starts[-1]]))
