"""A study's statuses and rules in plain words, for its page and its reports alike."""

from collections.abc import Iterable, Mapping

from capgauge.audit import verdicts
from capgauge.audit.collecting import NOT_REACHED
from capgauge.audit.outcomes import NOT_FETCHED
from capgauge.audit.remarks import Correction, Decision, Judged, Remark
from capgauge.audit.rows import NOT_SAMPLED, NOT_TRANSCRIBED, OTHER_LANGUAGE, SCORED
from capgauge.audit.verdicts import SetAside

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
    "extraction_failed": "the video's page could not be had",
    "caption_download_failed": "the captions could not be downloaded",
    NOT_REACHED: "not reached yet",
}
_NOT_COUNTED = {
    verdicts.OTHER_RUN: "It was made on other captions, those of the run {run}.",
    verdicts.UNSCORED: "These captions are no longer scored.",
    verdicts.NO_ERROR: "There is no longer an error here.",
    verdicts.REWORDED: "The transcription has other words here now.",
    verdicts.REPLACED: "A later one is about the same words.",
    verdicts.UNPLACED: "Its place in the captions cannot be found.",
    NOT_SAMPLED: "The video is not in the sample.",
}
_ANSWERS = {
    True: "changes the classification",
    False: "does not change the classification",
    None: "",
}
_NEARLY_NONE = 0.05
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


def is_useful(interval: tuple[float, float] | None) -> bool:
    """Whether there is an interval, and one that rules something out."""
    return interval is not None and (interval[0] >= _NEARLY_NONE or interval[1] < 1)


def why_not_counted(each: SetAside) -> str:
    return _NOT_COUNTED[each.why].format(run=each.remark.run or "that had no captions")


def remark_words(remark: Remark) -> tuple[str, str]:
    """What kind of thing it is, and what it says."""
    if isinstance(remark, Correction):
        change = f"“{remark.was}” to “{remark.now}”" if remark.now else f"Delete “{remark.was}”"
        return "Correction", f"{change if remark.was else f'Add “{remark.now}”'}: {remark.reason}"
    if isinstance(remark, Decision):
        return "Decision", ": ".join(filter(None, [remark.decision.capitalize(), remark.reason]))
    assert isinstance(remark, Judged)
    judgement = remark.judgement
    parts = [
        flag_words(judgement.flags),
        _ANSWERS[judgement.changes_classification],
        judgement.note,
    ]
    return "Judgement" if remark.place else "Added problem", "; ".join(filter(None, parts))


def flag_words(flags: Mapping[str, str]) -> str:
    return ", ".join(f"{kind} ({verdict})" for kind, verdict in flags.items())
