"""The row that every input gives, and the summary of a run's rows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from capgauge.errors import InputError
from capgauge.languages import UNKNOWN, language_code
from capgauge.sets import SUCCEEDED
from capgauge.transcript import Transcript

NO_PUBLIC_CAPTIONS = "no_public_captions"
LANGUAGE_UNAVAILABLE = "language_unavailable"
DUPLICATE_INPUT = "duplicate_input"
NOT_TIKTOK = "not_tiktok"
INVALID_INPUT = "invalid_input"
UNSUPPORTED_URL = "unsupported_url"
VIDEO_UNAVAILABLE = "video_unavailable"
NOT_PUBLIC = "not_public"
BLOCKED = "blocked_or_challenged"
EXTRACTION_FAILED = "extraction_failed"
CAPTION_DOWNLOAD_FAILED = "caption_download_failed"

# The names are those of Apify's TikTok Transcript Actor, so that either source reads alike.
_KEYS = {
    "index": "inputIndex",
    "input": "inputUrl",
    "video_id": "videoId",
    "url": "videoUrl",
    "author": "authorHandle",
    "seconds": "durationSeconds",
    "language": "languageCode",
    "origin": "trackOrigin",
    "status": "status",
    "reason": "statusReason",
    "time": "scrapedAt",
}


class NoCaptionsError(Exception):
    """Why an input gives no captions. It becomes that input's row."""

    def __init__(
        self, status: str, reason: str, *, offline: bool = False, ambiguous: bool = False
    ) -> None:
        super().__init__(reason)
        self.status, self.reason = status, reason
        self.offline = offline
        """No answer came at all."""
        self.ambiguous = ambiguous
        """A refusal that may be of this one video, and no block."""


@dataclass(frozen=True, slots=True)
class Row:
    index: int
    input: str | None
    status: str
    reason: str | None = None
    video_id: str | None = None
    url: str | None = None
    author: str | None = None
    seconds: float | None = None
    language: str | None = None
    origin: str | None = None
    """Who or what wrote the track. An export does not say."""
    time: str | None = None
    captions: Transcript | None = None
    """There are some exactly where the status is `succeeded`."""

    def failed(self, status: str, reason: str | None) -> Self:
        return replace(self, status=status, reason=reason, captions=None)

    def repeating(self, first: "Row") -> Self:
        return self.failed(DUPLICATE_INPUT, f"The same video as inputIndex {first.index}.")

    def details(self) -> dict[str, Any]:
        """Everything but the captions, which a listener must not see."""
        known = {key: getattr(self, name) for name, key in _KEYS.items()}
        return known | {"isBillable": self.status == SUCCEEDED}

    @classmethod
    def from_details(cls, details: Mapping[str, Any], captions: Transcript | None = None) -> Self:
        known: dict[str, Any] = {name: details.get(key) for name, key in _KEYS.items()}
        return cls(**known, captions=captions)

    def as_dict(self) -> dict[str, Any]:
        segments = [
            {
                "startSeconds": _seconds(cue.start_ms),
                "endSeconds": _seconds(cue.end_ms),
                "text": cue.text,
            }
            for cue in (self.captions.cues if self.captions else ())
        ]
        text = " ".join(self.captions.text.split()) if self.captions else None
        return self.details() | {"text": text, "segments": segments}


def _seconds(milliseconds: int | None) -> float | None:
    return None if milliseconds is None else milliseconds / 1000


def known_language(tag: str | None) -> str | None:
    """A track's tag, if it names a language."""
    try:
        return tag if tag and language_code(tag) not in (UNKNOWN, "un") else None
    except InputError:
        return None


@dataclass(frozen=True)
class Summary:
    run: str
    rows: Sequence[Row]
    warnings: list[str] = field(default_factory=list)
    stopped: str | None = None
    """Why a fetch ended early, to be resumed."""
    not_reached: Sequence[str] = ()
    """The inputs that have no row yet."""

    def as_dict(self) -> dict[str, Any]:
        statuses = Counter(row.status for row in self.rows)
        return {
            "inputsReceived": len(self.rows) + len(self.not_reached),
            "resultRows": len(self.rows),
            "billableTranscriptRows": statuses[SUCCEEDED],
            "nonBillableResultRows": len(self.rows) - statuses[SUCCEEDED],
            "duplicateVideosSkipped": statuses[DUPLICATE_INPUT],
            "statusCounts": dict(statuses.most_common()),
        }
