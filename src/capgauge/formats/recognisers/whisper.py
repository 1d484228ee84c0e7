"""Whisper, as written by OpenAI's package and API, WhisperX, whisper.cpp and Transformers."""

import re
from collections.abc import Iterator

from capgauge.formats.file import File
from capgauge.formats.recognisers.timing import Heard, Json, cut_by_words, one_cue, seconds, whole
from capgauge.formats.timed_blocks import in_true_unit
from capgauge.transcript import Cue

_WORD_GOES_ON = re.compile(r"[^\s(\[\u2e80-\u9fff\uff00-\uffef]")
CONTROL_TOKEN = re.compile(r"<\|[\w.]+\|>|\[_[A-Z]+_\d*\]")  # <|0.00|> and [_TT_150]
_WITH_TEXT_ALONE = {
    "text",
    "language",
    "languages",
    "duration",
    "task",
    "usage",
    "words",
    "logprobs",
}


def matches(data: Json) -> bool:
    lists = (data.get(key) for key in ("segments", "transcription", "chunks"))
    return any(isinstance(found, list) for found in lists) or (
        "text" in data and set(data) <= _WITH_TEXT_ALONE
    )


def cues(file: File, data: Json) -> list[Cue]:
    if segments := data.get("segments") or _whole_words(data) or data.get("chunks"):
        found = [cue for segment in segments for cue in _segment(segment)]
        return found if "transcription" in data else in_true_unit(file, found)
    return cut_by_words(data.get("text") or "", _words(data))


def _whole_words(data: Json) -> list[Json]:
    """whisper.cpp may end a segment inside a word. The next then starts without a space."""
    segments = data.get("transcription") or []
    if not any(segment["text"].startswith(" ") for segment in segments):
        return segments
    joined: list[Json] = []
    for segment in segments:
        if joined and "offsets" in segment and _WORD_GOES_ON.match(segment["text"]):
            joined[-1]["text"] += segment["text"]
            joined[-1]["offsets"]["to"] = segment["offsets"]["to"]
        else:
            joined.append(segment)
    return joined


def _segment(segment: Json) -> list[Cue]:
    if "offsets" in segment:  # whisper.cpp
        start, end = whole(segment["offsets"]["from"]), whole(segment["offsets"]["to"])
    else:
        start, end = map(seconds, segment.get("timestamp") or map(segment.get, ("start", "end")))
    text = CONTROL_TOKEN.sub("", segment["text"])
    return one_cue(text, start, end, segment.get("speaker"), _words(segment))


def _words(holder: Json) -> Iterator[Heard]:
    for word in holder.get("words") or ():
        text = word["word"] if "word" in word else word["text"]
        yield Heard(text, seconds(word.get("start")), seconds(word.get("end")))
