"""Amazon Transcribe. Times are strings of seconds, and punctuation has none."""

from capgauge.formats.file import File
from capgauge.formats.recognisers.timing import Heard, Json, cut_by_words, seconds
from capgauge.transcript import Cue


def matches(data: Json) -> bool:
    results = data.get("results")
    return isinstance(results, dict) and ("transcripts" in results or "items" in results)


def cues(file: File, data: Json) -> list[Cue]:
    if data.get("status") == "FAILED":
        raise file.error(
            f"this Amazon job gave no transcript ({data.get('FailureReason', 'failed')})."
        )
    results = data["results"]
    items = results.get("items") or ()
    # Older jobs name the speakers only in a list of their own.
    speakers = {
        item["start_time"]: item["speaker_label"]
        for segment in (results.get("speaker_labels") or {}).get("segments", ())
        for item in segment.get("items", ())
    }
    words = [
        Heard(
            item["alternatives"][0]["content"],
            seconds(item.get("start_time")),
            seconds(item.get("end_time")),
            item.get("speaker_label") or speakers.get(item.get("start_time")),
        )
        for item in items
        if item.get("type") != "punctuation"
    ]
    text = " ".join(part["transcript"] for part in results.get("transcripts") or ())
    text = text or "".join(
        " " * (item.get("type") != "punctuation") + item["alternatives"][0]["content"]
        for item in items
    )
    return cut_by_words(text, words)
