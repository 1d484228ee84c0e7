"""Benching a part of a set, and keeping such a run from passing for a whole one."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass

from capgauge.errors import InputError
from capgauge.languages import language_code
from capgauge.sets import CaptionSet, Clip, Run
from capgauge.sets.records import suggestion


@dataclass(frozen=True)
class Selection:
    """Which clips to bench. A clip must match one value of each kind that is given."""

    clips: Sequence[str] = ()
    tags: Sequence[str] = ()
    languages: Sequence[str] = ()

    def __str__(self) -> str:
        """The options that make it. Empty for the whole set."""
        options = {"--clip": self.clips, "--tag": self.tags, "--clip-language": self.languages}
        return " ".join(
            f"{option} {shlex.quote(value)}"
            for option, values in options.items()
            for value in sorted(set(values))
        )

    def among(self, caption_set: CaptionSet, clips: Sequence[Clip]) -> list[Clip]:
        """Those of `clips` that are chosen. A value that names none of them is refused."""
        ids = {caption_set.clip(clip_id).id for clip_id in self.clips}
        languages = {clip.id: caption_set.language_of(clip) or "" for clip in clips}
        known_tags = sorted({tag for clip in clips for tag in clip.tags})
        known_languages = sorted(set(filter(None, languages.values())))
        for tag in self.tags:
            if tag not in known_tags:
                raise InputError(f"No clip has the tag {tag!r}. {suggestion(tag, known_tags)}")
        spoken: set[str] = set()
        for wanted in self.languages:
            if not (found := [own for own in known_languages if _covers(wanted, own)]):
                raise InputError(f"No clip is in {wanted!r}. {suggestion(wanted, known_languages)}")
            spoken.update(found)
        return [
            clip
            for clip in clips
            if (not ids or clip.id in ids)
            and (not self.tags or not set(self.tags).isdisjoint(clip.tags))
            and (not spoken or languages[clip.id] in spoken)
        ]


def _covers(wanted: str, language: str) -> bool:
    """`zh` covers `zh-TW`, and `zh-TW` only itself."""
    wanted_region, region = (
        tag.casefold().replace("_", "-").partition("-")[2] for tag in (wanted, language)
    )
    return language_code(wanted) == language_code(language) and wanted_region in ("", region)


def partial_note(run: Run) -> str | None:
    """Says that a run was made of only some clips. None for a run of the whole set."""
    if not (count := run.summary.get("left_out")):
        return None
    return (
        f"Run {run.name!r} is of a part of the set: {run.settings.get('only')} "
        f"left out {count:,} clip{'s' * (count > 1)}."
    )


def refuse_partial(run: Run) -> None:
    if note := partial_note(run):
        raise InputError(f"{note} The gate takes only whole runs; `capgauge report` compares any.")
