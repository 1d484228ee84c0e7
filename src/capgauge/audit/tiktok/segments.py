"""An exported row's captions, from its whole text and from segments that may have been cut off."""

from collections.abc import Iterator, Sequence

from capgauge.formats.subtitles import tidy
from capgauge.transcript import Cue, Transcript

_FULL_CELL = 32_000  # Excel cuts a cell at 32,767 characters


def joined(text: str, segments: Sequence[Cue], end_ms: int | None) -> tuple[Transcript, bool]:
    """All of the words, with the times that are known, and whether the segments held them all."""
    if not segments:
        return Transcript(tidy(text)), True
    whole, timed = "".join(text.split()), "".join("".join(cue.text for cue in segments).split())
    if timed == whole or (len(text) > _FULL_CELL and timed.startswith(whole)):
        return Transcript.from_cues(segments), True
    return Transcript.from_cues(_filled(" ".join(text.split()), segments, end_ms)), False


def _filled(text: str, segments: Sequence[Cue], end_ms: int | None) -> Iterator[Cue]:
    """The segments that `text` bears out. Its other words take the time between them."""
    place = 0
    last_ms: int | None = 0
    for cue in segments:
        words = " ".join(cue.text.split())
        start = text.find(words, place)
        if start < 0 or not (_can_cut(text, start) and _can_cut(text, start + len(words))):
            continue
        if between := text[place:start].strip():
            yield _bounded(between, last_ms, cue.start_ms)
        yield cue
        place, last_ms = start + len(words), cue.end_ms
    if rest := text[place:].strip():
        yield _bounded(rest, last_ms, end_ms)


def _can_cut(text: str, place: int) -> bool:
    pair = text[max(place - 1, 0) : place + 1]
    return len(pair) < 2 or " " in pair or max(pair) >= "\u3000"  # no spaces from here on


def _bounded(text: str, start_ms: int | None, end_ms: int | None) -> Cue:
    if start_ms is None or end_ms is None or end_ms < start_ms:
        return Cue(text)
    return Cue(text, start_ms, end_ms)
