"""A recogniser's text, cut into cues by the times and speakers of its words."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from rapidfuzz.fuzz import ratio

from capgauge.formats.file import File
from capgauge.formats.subtitles import tidy
from capgauge.transcript import Cue, Word

Json = dict[str, Any]

_SENTENCE_END = re.compile(r"[.?!]\s+$|[。？！]\s*$")
_LOOK_AHEAD = 40  # letters of the text that may belong to no word, such as punctuation
_ECHO_SAMPLE = 5000  # characters
_ECHO_LIKENESS = 80  # per cent; two sides of a conversation have under 50
_ECHO_MS = 500


class Heard(NamedTuple):
    text: str
    start_ms: int | None
    end_ms: int | None
    speaker: str | None = None


def seconds(value: str | None) -> int | None:
    """Milliseconds, from `1.5` or `1.5s`."""
    return None if value is None else round(float(value.removesuffix("s")) * 1000)


def whole(value: str | None) -> int | None:
    return None if value is None else round(float(value))


def cut_by_words(
    text: str, heard: Iterable[Heard], start: int | None = None, end: int | None = None
) -> list[Cue]:
    """A cue for each sentence and turn. The text is the authority: words only lend it times."""
    cues: list[Cue] = []
    words: list[Word] = []
    speaker, begun, reached = None, 0, 0
    for word in heard:
        found = _find(text, word.text.strip(), reached)
        if found is None:
            continue
        before = text[max(found.start - 4, 0) : found.start]
        is_inside_word = before[-1:].isascii() and not before[-1:].isspace()
        is_new_turn = word.speaker not in (None, speaker) and not is_inside_word
        if reached and (is_new_turn or (words and _SENTENCE_END.search(before))):
            cues += one_cue(text[begun : found.start], None, None, speaker, words)
            begun, words = found.start, []
        speaker, reached = word.speaker or speaker, found.stop
        if word.start_ms is not None and word.end_ms is not None:
            words.append(Word(text[found], word.start_ms, word.end_ms))
    if cues:
        start = end = None
    return cues + one_cue(text[begun:], start, end, speaker, words)


def _find(text: str, word: str, position: int) -> slice | None:
    window = text[position : position + _LOOK_AHEAD + len(word)]
    at = window.lower().find(word.lower()) if word else -1
    return slice(position + at, position + at + len(word)) if at >= 0 else None


def one_cue(
    text: str,
    start: int | None,
    end: int | None,
    speaker: str | None = None,
    heard: Iterable[Heard | Word] = (),
) -> list[Cue]:
    """No cue for no text. Without times of its own, it takes those of its words."""
    words = tuple(
        Word(word.text.strip(), word.start_ms, word.end_ms)
        for word in heard
        if word.start_ms is not None and word.end_ms is not None and word.text.strip()
    )
    if words:
        start = words[0].start_ms if start is None else start
        end = words[-1].end_ms if end is None else end
    speaker = None if speaker is None else str(speaker)
    return [Cue(said, start, end, speaker, words)] if (said := tidy(text)) else []


def merge_channels(file: File, channels: list[list[Cue]]) -> list[Cue]:
    """In order of time. A mono recording saved as stereo says everything twice, and counts once."""
    distinct: list[list[Cue]] = []
    for cues in filter(None, channels):
        if any(_is_echo(cues, earlier) for earlier in distinct):
            file.warn("two channels hold much the same text, which is read once.")
            for cue in cues:
                file.set_aside("repeat", cue.text, cue.start_ms)
        else:
            distinct.append(cues)
    merged = [cue for cues in distinct for cue in cues]
    if len(distinct) > 1 and all(cue.start_ms is not None for cue in merged):
        merged.sort(key=lambda cue: cue.start_ms or 0)
    return merged


def _is_echo(channel: list[Cue], other: list[Cue]) -> bool:
    """Each channel is recognised by itself, so the same sound gives nearly the same text."""
    ours, theirs = (
        re.sub(r"\W", "", "".join(cue.text for cue in cues)[:_ECHO_SAMPLE].casefold())
        for cues in (channel, other)
    )
    apart = abs((channel[0].start_ms or 0) - (other[0].start_ms or 0))
    return (apart <= _ECHO_MS or len(ours) > _LOOK_AHEAD) and ratio(ours, theirs) >= _ECHO_LIKENESS
