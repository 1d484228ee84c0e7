"""YouTube's SBV, and the SubViewer format that it comes from."""

from capgauge.formats.file import File, quoted
from capgauge.formats.markup import without_markup
from capgauge.formats.subtitles import spoken, tidy
from capgauge.formats.timed_blocks import STAMP, refuse_without_cues, split_blocks
from capgauge.transcript import Cue, Transcript

_DAMAGED = r"(?=[^\n,]{0,20}\d:\d+:\d|[^\n,]{0,20}, ?\d+:\d+:\d)\S{1,20}, ?\S{0,20} *(?![^\n])"
_TIMES = rf"\n *(?:{STAMP} ?, ?{STAMP} *(?![^\n])|{_DAMAGED})()"


def read(file: File) -> Transcript:
    head, blocks = split_blocks(file, _TIMES)
    if head == file.text:
        raise refuse_without_cues(file, "SBV")
    if head.strip():
        file.warn(f"{quoted(head)} comes before the first cue, and is left out.", 1)
    cues = [
        Cue(text, block.start_ms, block.end_ms)
        for block in blocks
        if (text := tidy(block.body.replace("[br]", "\n")))
    ]
    return spoken(file, without_markup(cues))
