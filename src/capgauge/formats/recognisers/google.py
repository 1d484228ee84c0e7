"""Google Cloud Speech-to-Text, versions 1 and 2, with keys in either camelCase or snake_case."""

import re
from typing import Any

from capgauge.formats.file import File
from capgauge.formats.recognisers.timing import Heard, Json, cut_by_words, merge_channels, seconds
from capgauge.transcript import Cue

_OF_A_RESULT = ("alternatives", "resultEndTime", "resultEndOffset")
_BILL = ("totalBilledTime", "totalBilledDuration")


def matches(data: Json) -> bool:
    response = data.get("response", data)  # a long-running operation wraps it
    if not isinstance(response, dict):
        return False
    results, metadata = response.get("results"), response.get("metadata")
    if isinstance(results, list):
        return not results or any(_has(result, *_OF_A_RESULT) for result in results)
    if isinstance(results, dict):
        return bool(results) and all(uri.startswith("gs://") for uri in results)
    # For silence, only the bill comes back.
    return _has(response, *_BILL) or _has(metadata, *_BILL)


def cues(file: File, data: Json) -> list[Cue]:
    channels: dict[int, list[Json]] = {}
    for result in _results(file, data.get("response", data)):
        if result.get("alternatives") and _get(result, "isFinal") is not False:
            # Channels count from 1, and the result that sums up the speakers may name none.
            channels.setdefault(max(int(_get(result, "channelTag") or 1), 1), []).append(result)
    return merge_channels(file, [_channel(results) for results in channels.values()])


def _results(file: File, response: Json) -> list[Json]:
    results = response.get("results") or []
    if isinstance(results, list):
        return results
    # Version 2's batch job lists its recordings by address.
    if len(results) > 1:
        raise file.error(f"this Google job has {len(results)} recordings. Save each in a file.")
    [job] = results.values()
    transcript = (_get(job, "inlineResult") or job).get("transcript")
    if transcript is None or (job.get("error") or {}).get("message"):
        reason = (job.get("error") or {}).get("message") or "it was saved to Cloud Storage"
        raise file.error(f"this Google job holds no transcript ({reason}).")
    return list(transcript.get("results") or ())


def _channel(results: list[Json]) -> list[Cue]:
    best = [result["alternatives"][0] for result in results]
    texts = [alternative.get("transcript") or "" for alternative in best]
    last_words = _words(best[-1])
    # With diarisation, the last result lists every word again, now with its speaker.
    if any(word.speaker for word in last_words):
        if _outruns(last_words, texts[-1]):
            text = " ".join(text.strip() for text in texts).strip()
            return cut_by_words(text or " ".join(word.text for word in last_words), last_words)
        if len(best) > 1 and _starts_again(_words(best[0]), last_words):
            return cut_by_words(texts[-1], last_words)
    found: list[Cue] = []
    start: int | None = 0
    for result, alternative, text in zip(results, best, texts, strict=True):
        end = _time(_get(result, "resultEndTime") or _get(result, "resultEndOffset"))
        words = _words(alternative)
        has_span = end is not None and not words
        found += cut_by_words(text, words, *((start, end) if has_span else ()))
        start = end
    return found


def _outruns(words: list[Heard], text: str) -> bool:
    return sum(len(word.text) for word in words) > len("".join(text.split()))


def _starts_again(first: list[Heard], last: list[Heard]) -> bool:
    """The same word at the same time cannot have been said twice."""
    return bool(first) and first[0].end_ms is not None and first[0][:3] == last[0][:3]


def _words(alternative: Json) -> list[Heard]:
    words = []
    for word in alternative.get("words") or ():
        end = _time(_get(word, "endTime") or _get(word, "endOffset"))
        # A time of zero is left out, like every default value.
        start = _time(_get(word, "startTime") or _get(word, "startOffset")) or (end and 0)
        tag = _get(word, "speakerTag")
        speaker = _get(word, "speakerLabel") or (tag if tag != "0" else None)
        # Japanese words come with their readings: 今日|キョー
        words.append(Heard(word.get("word", "").partition("|")[0], start, end, speaker))
    return words


def _has(holder: object, *keys: str) -> bool:
    return isinstance(holder, dict) and any(_get(holder, key) is not None for key in keys)


def _get(holder: Json, key: str) -> Any:
    return holder[key] if key in holder else holder.get(re.sub("(?=[A-Z])", "_", key).lower())


def _time(value: str | Json | None) -> int | None:
    if isinstance(value, dict):
        return int(value.get("seconds", 0)) * 1000 + int(value.get("nanos", 0)) // 1_000_000
    return seconds(value)
