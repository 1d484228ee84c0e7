"""Giving clips their audio and texts. Doing the same again changes nothing, so it resumes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

from capgauge.errors import InputError
from capgauge.progress import Progress
from capgauge.sets.clips import Clip, Made, Reference
from capgauge.sets.folder import CaptionSet
from capgauge.sets.names import folded
from capgauge.sets.records import Record, file_sha256
from capgauge.sets.texts import content
from capgauge.transcript import Source, Transcript


@dataclass(frozen=True)
class Adding:
    """What holds for every clip of one addition."""

    language: str | None = None
    tags: Sequence[str] = ()
    made: Made | Literal["draft"] = "subtitles"
    """What the text is: a reference made in one of these ways, or a draft."""
    by: str | None = None
    replace: bool = False


@dataclass
class Added:
    outcomes: dict[str, Literal["added", "changed", "unchanged"]] = field(default_factory=dict)
    """By clip id."""
    warnings: list[str] = field(default_factory=list)
    sources: list[Source] = field(default_factory=list)
    """The files that were read."""


@dataclass(frozen=True)
class Part:
    """What one clip is to be given."""

    id: str
    text: Transcript | None = None
    translation: Transcript | None = None
    audio: Path | None = None
    seconds: float | None = None
    source: Record | None = None
    language: str | None = None
    """What its text shows, for a clip that is given none and has none."""
    tags: Sequence[str] = ()


def place(
    caption_set: CaptionSet, parts: Sequence[Part], how: Adding, added: Added, progress: Progress
) -> None:
    """Every refusal comes before the first write, so a refused addition leaves nothing."""
    if len({folded(part.id) for part in parts}) < len(parts):
        raise InputError("Some ids differ only in letter case, which many disks ignore.")
    with caption_set.locked():
        existing = set(caption_set.clip_ids())
        changes = {}
        for part in parts:
            if part.id in existing:
                changes[part.id] = _news(caption_set.clip(part.id), part, how)
            else:
                caption_set.check_free("clips", part.id)
        for done, part in enumerate(parts):
            progress("Adding clips", done, len(parts))
            if part.id in existing:
                changed = _change(caption_set.clip(part.id), changes[part.id], how)
                added.outcomes[part.id] = "changed" if changed else "unchanged"
            else:
                _create(caption_set, part, how)
                added.outcomes[part.id] = "added"


def _create(caption_set: CaptionSet, part: Part, how: Adding) -> None:
    caption_set.add_clip(
        part.id,
        language=how.language or part.language,
        tags=dict.fromkeys([*how.tags, *part.tags]),
        seconds=part.seconds,
        source=part.source,
        audio=part.audio,
        reference=None if how.made == "draft" else part.text,
        made="subtitles" if how.made == "draft" else how.made,
        by=how.by,
        draft=part.text if how.made == "draft" else None,
        translation=part.translation,
    )


def _news(clip: Clip, part: Part, how: Adding) -> Part:
    """`part`, less what the clip has already. Anything that it would replace must be asked for."""

    def is_new(what: str, old: object, new: object) -> bool:
        if old not in (None, new) and not how.replace:
            raise InputError(
                f"Clip {clip.id!r} already has {what}. To replace it, add --replace; "
                "to keep both, give another --id."
            )
        return new != old

    kind = "draft" if how.made == "draft" else "reference"
    audio, text, translation = part.audio, part.text, part.translation
    if audio and not is_new("other audio", clip.audio_sha256(), file_sha256(audio)):
        audio = None
    if text and not is_new(f"a {kind}", _held(clip, kind), content(text)):
        # The same text may still have a draft to retire, if a kill came between the two.
        text = text if how.made == "proofread draft" and clip.has_draft else None
    if translation and not is_new(
        "a translation", _held(clip, "translation"), content(translation)
    ):
        translation = None
    return replace(part, audio=audio, text=text, translation=translation)


def _held(clip: Clip, kind: str) -> object:
    try:
        text = getattr(clip, kind)()
    except InputError:
        return "damaged"  # which is one more reason to replace it
    return text and content(text.transcript if isinstance(text, Reference) else text)


def _change(clip: Clip, news: Part, how: Adding) -> bool:
    details: Record = {}
    if (language := how.language or clip.language or news.language) != clip.language:
        details["language"] = language
    if (tags := tuple(dict.fromkeys([*clip.tags, *how.tags, *news.tags]))) != clip.tags:
        details["tags"] = tags
    if news.audio:
        details |= {"seconds": news.seconds, "source": clip.source | (news.source or {})}
    if details:
        clip.update(**details)
    if news.audio:
        clip.attach_audio(news.audio, replace=True)
    if news.translation:
        clip.set_translation(news.translation, replace=True)
    if news.text and how.made == "draft":
        clip.set_draft(news.text, replace=True)
    elif news.text and how.made == "proofread draft":
        clip.mark_proofread(news.text, by=how.by, replace=True)
    elif news.text and how.made != "draft":
        clip.set_reference(news.text, how.made, by=how.by, replace=True)
    return bool(details or news.text or news.translation)
