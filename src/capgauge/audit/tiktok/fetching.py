"""Fetching videos' public captions as a run, which a later call can resume."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

from capgauge.audit.outcomes import TIKTOK
from capgauge.audit.tiktok.rows import Summary
from capgauge.audit.tiktok.storing import free_name, writing
from capgauge.errors import InputError, needs_extra
from capgauge.languages import language_code
from capgauge.progress import Progress, no_progress
from capgauge.sets import CaptionSet
from capgauge.sets.records import as_json


def fetch(
    caption_set: CaptionSet,
    inputs: Sequence[str],
    name: str | None = None,
    *,
    languages: Sequence[str] = (),
    translations: bool = False,
    audio: bool = False,
    progress: Progress = no_progress,
) -> Summary:
    """Store the public captions of videos, given as links, short links or ids.

    `languages` is an ordered preference, which machine translations meet only with
    `translations`. A fetch that is blocked stops, and the same call resumes it.
    """
    if not inputs:
        raise InputError("There is nothing to fetch. Give at least one link or video id.")
    if translations and not languages:
        raise InputError("To take machine translations, say into which --language.")
    for language in languages:
        language_code(language)
    with needs_extra("tiktok", "Fetching from TikTok"):
        from capgauge.audit.tiktok.batch import Batch, Wishes
        from capgauge.audit.tiktok.extractor import visiting

    wishes = Wishes(tuple(languages), translations, audio)
    # Sound is no part of a run, so a fetch may be resumed without it.
    settings = {
        "list of inputs": hashlib.sha256(as_json(list(inputs))).hexdigest(),
        "languages": list(languages),
        "translations": translations,
    }
    name = name or _name_for(caption_set, settings)
    with writing(caption_set, name, settings) as run, visiting() as visitor:
        batch = Batch(caption_set, run, visitor, wishes)
        batch.work_through(inputs, progress)
        rows = [batch.rows[index] for index in sorted(batch.rows)]
        not_reached = [text for index, text in enumerate(inputs) if index not in batch.rows]
        summary = Summary(run.name, rows, batch.warnings, batch.stopped, not_reached)
        if not batch.stopped:
            batch.keep_evidence(rows)
            run.finish(**summary.as_dict())
    return summary


def _name_for(caption_set: CaptionSet, settings: Mapping[str, Any]) -> str:
    """The name of the unfinished run of this same fetch, or else a new one."""
    for run in map(caption_set.run, caption_set.run_names()):
        if run.kind == TIKTOK and not run.finished and run.settings == settings:
            return run.name
    return free_name(caption_set, "fetch")
