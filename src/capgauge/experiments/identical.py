"""Where two runs' texts differ at all, for changes that should change nothing."""

import re
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from capgauge.formats.decoding import read_text
from capgauge.sets import Run
from capgauge.transcript import CUE_BREAK

_TOKEN = re.compile(r"[A-Za-z0-9']+|.", re.DOTALL)
_CONTEXT = 6  # tokens on each side, spaces included


@dataclass(frozen=True)
class Change:
    """One stretch that differs, between text that does not."""

    before: str
    old: str
    new: str
    after: str


def exact_text(run: Run, clip_id: str) -> str | None:
    """The run's text for a clip, with nothing tidied. None where it has none."""
    transcript = run.transcript(clip_id)
    if transcript is None:
        return None
    events = run.events(clip_id)
    if events is None:
        source = transcript.source
        if source and source.format == "text" and (original := run.original(clip_id)):
            return read_text(original, source.encoding)
        return transcript.text
    last = {e.segment: e.text for e in events if e.kind in ("provisional", "final")}
    return CUE_BREAK.join(text for _, text in sorted(last.items()) if text)


def changes_between(old: str, new: str) -> list[Change]:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    spans: list[list[int]] = []
    for edit in Levenshtein.opcodes(before, after):
        if edit.tag == "equal":
            continue
        if spans and edit.src_start - spans[-1][1] <= 1:
            spans[-1][1], spans[-1][3] = edit.src_end, edit.dest_end
        else:
            spans.append([edit.src_start, edit.src_end, edit.dest_start, edit.dest_end])
    return [
        Change(
            "".join(before[max(start - _CONTEXT, 0) : start]),
            "".join(before[start:end]),
            "".join(after[new_start:new_end]),
            "".join(before[end : end + _CONTEXT]),
        )
        for start, end, new_start, new_end in spans
    ]
