"""ElevenLabs Scribe. Times are seconds, and spaces and sounds are listed among the words."""

from capgauge.formats.file import File
from capgauge.formats.recognisers.timing import Heard, Json, cut_by_words, seconds
from capgauge.transcript import Cue

_TYPES = ("word", "spacing", "audio_event")


def matches(data: Json) -> bool:
    words = data.get("words")
    if not isinstance(words, list) or "text" not in data:
        return False
    return words[0].get("type") in _TYPES if words else "language_probability" in data


def cues(file: File, data: Json) -> list[Cue]:
    words = [
        Heard(
            word["text"],
            seconds(word.get("start")),
            seconds(word.get("end")),
            word.get("speaker_id"),
        )
        for word in data["words"]
    ]
    return cut_by_words(data["text"], words)
