"""AmiVoice, synchronous or not. Times are milliseconds."""

from capgauge.formats.file import File
from capgauge.formats.recognisers.timing import Heard, Json, cut_by_words, whole
from capgauge.transcript import Cue

_NO_SPEECH = "o"  # the code for audio in which nothing was recognised


def matches(data: Json) -> bool:
    return any("tokens" in result for result in _results(data)) or (
        "code" in data and "message" in data and ("text" in data or "results" in data)
    )


def cues(file: File, data: Json) -> list[Cue]:
    if data.get("code") not in (None, "", _NO_SPEECH):
        raise file.error(f"AmiVoice gave no transcript ({data.get('message')}).")
    found = []
    for result in _results(data):
        words = [
            Heard(
                token["written"],
                whole(token.get("starttime")),
                whole(token.get("endtime")),
                token.get("label"),
            )
            for token in result.get("tokens") or ()
        ]
        text = result.get("text") or "".join(word.text for word in words)
        found += cut_by_words(text, words, *map(whole, map(result.get, ("starttime", "endtime"))))
    return found or cut_by_words(data.get("text") or "", ())


def _results(data: Json) -> list[Json]:
    segments = data.get("segments")
    holders = segments if isinstance(segments, list) else [data]
    lists = (holder.get("results") for holder in holders)
    return [result for results in lists if isinstance(results, list) for result in results]
