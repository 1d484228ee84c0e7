"""AssemblyAI. Times are milliseconds."""

from capgauge.formats.file import File
from capgauge.formats.recognisers.timing import Heard, Json, cut_by_words, whole
from capgauge.transcript import Cue


def matches(data: Json) -> bool:
    if {"audio_url", "status"} <= set(data) or "acoustic_model" in data:
        return True
    # Cut down to its words, it differs from Whisper's in their keys and their unit.
    words = data.get("words")
    if not isinstance(words, list) or "segments" in data:
        return False
    return all("text" in word and str(word.get("start")).isdigit() for word in words)


def cues(file: File, data: Json) -> list[Cue]:
    if data.get("status", "completed") != "completed":
        reason = data.get("error") or data["status"]
        raise file.error(f"this AssemblyAI job gave no transcript ({reason}).")
    words = [
        Heard(word["text"], whole(word.get("start")), whole(word.get("end")), word.get("speaker"))
        for word in data.get("words") or ()
    ]
    return cut_by_words(data.get("text") or " ".join(word.text for word in words), words)
