"""A study's statuses and rules in plain words, for its page and its reports alike."""

from collections.abc import Iterable, Mapping

from capgauge.audit.outcomes import NOT_FETCHED
from capgauge.audit.rows import NOT_SAMPLED, NOT_TRANSCRIBED, OTHER_LANGUAGE, SCORED

_STATUSES = {
    SCORED: "scored",
    NOT_SAMPLED: "not in the sample",
    NOT_TRANSCRIBED: "not yet transcribed",
    NOT_FETCHED: "no captions collected yet",
    OTHER_LANGUAGE: "captions in another language than the speech",
    "succeeded": "captions retrieved",
    "no_public_captions": "no public captions",
    "language_unavailable": "no captions in the language asked for",
    "duplicate_input": "a repeat of another link",
    "not_tiktok": "not a TikTok link",
    "invalid_input": "not a link or a video id",
    "unsupported_url": "not a link to a single video",
    "video_unavailable": "video unavailable",
    "not_public": "video not public",
    "blocked_or_challenged": "blocked by TikTok",
}
_PLAIN = "sound tags, speaker labels, character width, letter case and punctuation were ignored"
PROFILE_RULES = {
    "raw": "every difference counted, even of letter case or punctuation",
    "plain": _PLAIN,
    "fair": f"{_PLAIN}, and another correct spelling of the same speech was no error",
    "whisper": "both texts first went through the Whisper normaliser",
}


def status_words(status: str) -> str:
    return _STATUSES.get(status, status.replace("_", " "))


def listed(parts: Iterable[str]) -> str:
    *most, last = [*parts] or [""]
    return f"{', '.join(most)} and {last}" if most else last


def tallied(counts: Mapping[str, int]) -> str:
    """Such as `no public captions, 3; video unavailable, 1`."""
    return "; ".join(f"{status_words(name)}, {count:,}" for name, count in counts.items())
