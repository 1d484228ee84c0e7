"""AmiVoice, synchronous or not. Times are milliseconds."""

import re

from capgauge.formats.file import File
from capgauge.formats.recognisers.timing import Heard, Json, cut_by_words, whole
from capgauge.transcript import Cue

_UNFINISHED = ("queued", "started", "processing", "error")
_FILLER = re.compile(r"(?<!\d)%([ぁ-んァ-ヶー]+|[A-Za-z]+)%")  # as keepFillerToken marks them
_NO_SPEECH = "o"  # the code for audio in which nothing was recognised


def matches(data: Json) -> bool:
    return (
        any("tokens" in result for result in _results(data))
        or ("code" in data and "message" in data and ("text" in data or "results" in data))
        or ("session_id" in data and data.get("status") in _UNFINISHED)
    )


def cues(file: File, data: Json) -> list[Cue]:
    if data.get("code") not in (None, "", _NO_SPEECH) or data.get("status") in _UNFINISHED:
        reason = data.get("error_message") or data.get("message") or data.get("status")
        raise file.error(f"AmiVoice gave no transcript ({reason}).")
    found = []
    for result in _results(data):
        words = [
            Heard(
                _unmarked(token["written"]),
                whole(token.get("starttime")),
                whole(token.get("endtime")),
                token.get("label"),
            )
            for token in result.get("tokens") or ()
        ]
        text = _unmarked(result.get("text")) or "".join(word.text for word in words)
        found += cut_by_words(text, words, *map(whole, map(result.get, ("starttime", "endtime"))))
    return found or cut_by_words(_unmarked(data.get("text")), ())


def _unmarked(text: str | None) -> str:
    return _FILLER.sub(r"\1", text or "")


def _results(data: Json) -> list[Json]:
    segments = data.get("segments")
    holders = segments if isinstance(segments, list) else [data]
    lists = (holder.get("results") for holder in holders)
    return [result for results in lists if isinstance(results, list) for result in results]
