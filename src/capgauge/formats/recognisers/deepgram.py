"""Deepgram. Times are seconds."""

from capgauge.formats.file import File
from capgauge.formats.recognisers.timing import Heard, Json, cut_by_words, merge_channels, seconds
from capgauge.transcript import Cue


def matches(data: Json) -> bool:
    return isinstance(data.get("results"), dict) and "channels" in data["results"]


def cues(file: File, data: Json) -> list[Cue]:
    channels = (channel["alternatives"] for channel in data["results"]["channels"])
    return merge_channels(file, [_channel(ranked[0]) for ranked in channels if ranked])


def _channel(best: Json) -> list[Cue]:
    words = [
        Heard(
            word.get("punctuated_word") or word["word"],
            seconds(word.get("start")),
            seconds(word.get("end")),
            word.get("speaker"),
        )
        for word in best.get("words") or ()
    ]
    return cut_by_words(best.get("transcript") or " ".join(word.text for word in words), words)
