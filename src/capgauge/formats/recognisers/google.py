"""Google Cloud Speech-to-Text, versions 1 and 2, with keys in either camelCase or snake_case."""

import re
from typing import Any

from capgauge.formats.file import File
from capgauge.formats.recognisers.timing import Heard, Json, cut_by_words, merge_channels, seconds
from capgauge.transcript import Cue


def matches(data: Json) -> bool:
    response = data.get("response", data)  # a long-running operation wraps it
    if not isinstance(response, dict):
        return False
    results = response.get("results")
    if isinstance(results, list):
        return not results or any("alternatives" in result for result in results)
    # For silence, only the bill comes back.
    return results is None and _get(response, "totalBilledTime") is not None


def cues(file: File, data: Json) -> list[Cue]:
    channels: dict[int, list[Json]] = {}
    for result in data.get("response", data).get("results") or ():
        if result.get("alternatives") and _get(result, "isFinal") is not False:
            # Channels count from 1, and the result that sums up the speakers may name none.
            channels.setdefault(max(int(_get(result, "channelTag") or 1), 1), []).append(result)
    return merge_channels(file, [_channel(results) for results in channels.values()])


def _channel(results: list[Json]) -> list[Cue]:
    best = [result["alternatives"][0] for result in results]
    texts = [alternative.get("transcript") or "" for alternative in best]
    last_words = _words(best[-1])
    # With diarisation, the last result lists every word again, now with its speaker.
    if any(word.speaker for word in last_words) and _repeats_all(best, last_words):
        text = " ".join(text.strip() for text in texts).strip()
        return cut_by_words(text or " ".join(word.text for word in last_words), last_words)
    found: list[Cue] = []
    start: int | None = 0
    for result, alternative, text in zip(results, best, texts, strict=True):
        end = _time(_get(result, "resultEndTime") or _get(result, "resultEndOffset"))
        words = _words(alternative)
        has_span = end is not None and not words
        found += cut_by_words(text, words, *((start, end) if has_span else ()))
        start = end
    return found


def _repeats_all(best: list[Json], last_words: list[Heard]) -> bool:
    own_text = "".join((best[-1].get("transcript") or "").split())
    return sum(len(word.text) for word in last_words) > len(own_text)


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


def _get(holder: Json, key: str) -> Any:
    return holder[key] if key in holder else holder.get(re.sub("(?=[A-Z])", "_", key).lower())


def _time(value: str | Json | None) -> int | None:
    if isinstance(value, dict):
        return int(value.get("seconds", 0)) * 1000 + int(value.get("nanos", 0)) // 1_000_000
    return seconds(value)
