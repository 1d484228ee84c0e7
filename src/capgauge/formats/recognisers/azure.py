"""Azure AI Speech: batch and fast transcription, and the answer for short audio."""

from capgauge.formats.file import File
from capgauge.formats.recognisers.timing import Heard, Json, merge_channels, one_cue, whole
from capgauge.transcript import Cue

_TICKS_PER_MS = 10_000
_SHAPES = ("recognizedPhrases", "combinedRecognizedPhrases", "combinedPhrases", "RecognitionStatus")
_NO_SPEECH = ("NoMatch", "InitialSilenceTimeout", "BabbleTimeout")


def matches(data: Json) -> bool:
    return any(key in data for key in _SHAPES)


def cues(file: File, data: Json) -> list[Cue]:
    if "RecognitionStatus" in data:
        return _short_audio(file, data)
    keys = ("recognizedPhrases", "phrases", "combinedRecognizedPhrases", "combinedPhrases")
    channels: dict[str | None, list[Cue]] = {}
    for phrase in next(filter(None, map(data.get, keys)), ()):
        if phrase.get("recognitionStatus", "Success") not in ("Success", *_NO_SPEECH):
            file.warn(f"Azure failed on a phrase ({phrase['recognitionStatus']}).")
        channels.setdefault(phrase.get("channel"), []).extend(_phrase(phrase))
    for channel in channels.values():
        channel.sort(key=lambda cue: cue.start_ms or 0)
    return merge_channels(file, list(channels.values()))


def _phrase(phrase: Json) -> list[Cue]:
    best = (phrase.get("nBest") or [phrase])[0]
    words = [
        Heard(word.get("displayText") or word.get("word") or word["text"], *_span(word))
        for word in best.get("displayWords") or best.get("words") or ()
    ]
    text = best.get("display") or best.get("text") or best.get("lexical") or ""
    return one_cue(text, *_span(phrase), phrase.get("speaker"), words)


def _short_audio(file: File, data: Json) -> list[Cue]:
    if data["RecognitionStatus"] not in ("Success", "0", *_NO_SPEECH):
        raise file.error(f"Azure gave no transcript ({data['RecognitionStatus']}).")
    best = (data.get("NBest") or [{}])[0]
    words = [Heard(word["Word"], *_span(word)) for word in best.get("Words") or ()]
    return one_cue(data.get("DisplayText") or best.get("Display") or "", *_span(data), None, words)


def _span(holder: Json) -> tuple[int | None, int | None]:
    for offset, duration, per_ms in (
        ("offsetInTicks", "durationInTicks", _TICKS_PER_MS),
        ("offsetMilliseconds", "durationMilliseconds", 1),
        ("Offset", "Duration", _TICKS_PER_MS),
    ):
        start, length = whole(holder.get(offset)), whole(holder.get(duration))
        if start is not None and length is not None:
            return start // per_ms, (start + length) // per_ms
    return None, None
