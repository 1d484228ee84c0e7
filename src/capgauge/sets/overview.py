"""What a set holds, what is waiting for a person, and how languages and tags are covered."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from capgauge.errors import InputError
from capgauge.languages import UNKNOWN, language_code
from capgauge.languages.annotations import blank_annotations
from capgauge.sets.baselines import Acceptance, history, standing
from capgauge.sets.clips import Clip, Made
from capgauge.sets.folder import CaptionSet
from capgauge.sets.runs import SUCCEEDED, Run

Waiting = Literal["transcription", "proofreading", "repair"]


@dataclass(frozen=True)
class ClipSummary:
    id: str
    language: str | None = None
    tags: tuple[str, ...] = ()
    seconds: float | None = None
    has_audio: bool = False
    reference: Made | None = None
    no_speech: bool = False
    waiting: Waiting | None = None
    problem: str | None = None


@dataclass(frozen=True)
class Coverage:
    """The clips of one language, with one tag or with any."""

    language: str
    tag: str | None
    clips: int
    ready: int
    """Those that have a reference."""
    ready_seconds: float


@dataclass(frozen=True)
class RunSummary:
    name: str
    kind: str
    started: str
    finished: str | None
    clips: int


@dataclass(frozen=True)
class Overview:
    name: str
    language: str | None
    profile: str
    clips: list[ClipSummary]
    languages: list[Coverage]
    tags: list[Coverage]
    runs: list[RunSummary]
    baseline: str | None
    """None too while the history is forked."""
    history: list[Acceptance]


def describe_set(caption_set: CaptionSet) -> Overview:
    runs = [caption_set.run(name) for name in caption_set.run_names()]
    runs.sort(key=lambda run: run.started)
    described = (describe_clip(caption_set, clip) for clip in caption_set.clips())
    clips = [replace(c, waiting=None) if _is_unavailable(c, runs) else c for c in described]
    baselines = history(caption_set)
    latest = standing(baselines)
    return Overview(
        caption_set.name,
        caption_set.settings.language,
        caption_set.settings.profile,
        clips,
        _coverage((clip, None) for clip in clips),
        _coverage((clip, tag) for clip in clips for tag in clip.tags),
        [RunSummary(r.name, r.kind, r.started, r.finished, len(r.clip_ids())) for r in runs],
        latest[0].run if len(latest) == 1 else None,
        baselines,
    )


def describe_clip(caption_set: CaptionSet, clip: Clip) -> ClipSummary:
    """A damaged clip is listed as such, since this is where people look to find it."""
    try:
        reference = clip.reference()
        said = blank_annotations(reference.transcript.text, frozenset()) if reference else ""
        return ClipSummary(
            clip.id,
            caption_set.language_of(clip),
            clip.tags,
            clip.seconds,
            has_audio=clip.audio is not None,
            reference=reference.made if reference else None,
            no_speech=bool(reference) and not any(map(str.isalnum, said)),
            waiting=None if reference else "proofreading" if clip.has_draft else "transcription",
        )
    except InputError as error:
        return ClipSummary(clip.id, waiting="repair", problem=str(error))


def _is_unavailable(clip: ClipSummary, runs: Sequence[Run]) -> bool:
    """With no sound, and no run that got its captions, transcribing it would score nothing."""
    if clip.waiting != "transcription" or clip.has_audio:
        return False
    statuses = [result.status for run in runs if (result := run.result(clip.id))]
    return bool(statuses) and SUCCEEDED not in statuses


def _coverage(tagged: Iterable[tuple[ClipSummary, str | None]]) -> list[Coverage]:
    groups: dict[tuple[str | None, str], list[ClipSummary]] = defaultdict(list)
    for clip, tag in tagged:
        groups[tag, language_code(clip.language or UNKNOWN)].append(clip)
    coverage = []
    for (tag, language), clips in sorted(groups.items()):
        ready = [clip.seconds or 0.0 for clip in clips if clip.reference]
        coverage.append(Coverage(language, tag, len(clips), len(ready), round(sum(ready), 3)))
    return coverage
