"""Rows in a set: a video's row is its clip's result, and any other row is evidence."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from itertools import count
from typing import Any

from capgauge.audit.outcomes import TIKTOK
from capgauge.audit.tiktok.links import video_url
from capgauge.audit.tiktok.rows import Row
from capgauge.sets import CaptionSet, Run, RunWriter


def free_name(caption_set: CaptionSet, stem: str) -> str:
    taken = {name.casefold() for name in caption_set.run_names()}
    return next(name for number in count(1) if (name := f"{stem}-{number}") not in taken)


def writing(
    caption_set: CaptionSet, name: str, settings: Mapping[str, Any]
) -> AbstractContextManager[RunWriter]:
    # What TikTok served does not depend on capgauge's version, so a newer one may resume a run.
    versions = begun.versions if (begun := caption_set.find_run(name)) else None
    # Even a track that TikTok does not call a translation may be the creator's own one.
    return caption_set.writing_run(
        name, TIKTOK, settings=settings, versions=versions, may_be_translated=True
    )


def add_video(caption_set: CaptionSet, row: Row) -> None:
    """Make the clip of a row's video, if the set has none."""
    assert row.video_id
    source = {"url": video_url(row.video_id, row.author), "author": row.author}
    with caption_set.locked():
        clip = caption_set.find_clip(row.video_id)
        if clip is None:
            caption_set.add_clip(row.video_id, seconds=row.seconds, source=source)
        elif row.author and "author" not in clip.source:  # an earlier try never saw the video
            known = {key: value for key, value in clip.source.items() if key != "url"}
            clip.update(seconds=clip.seconds or row.seconds, source=known | source)


def store_row(run: RunWriter, row: Row, original: tuple[str, bytes] | None = None) -> None:
    assert row.video_id
    run.store(
        row.video_id,
        status=row.status,
        reason=row.reason,
        captions=row.captions,
        original=original,
        details=row.details(),
    )


def stored_rows(run: Run, *, with_captions: bool = True) -> list[Row]:
    """The rows that a run holds so far, its videos' last."""
    rows = [Row.from_details(details) for details in run.evidence()]
    for clip_id in run.clip_ids():
        if result := run.result(clip_id):
            captions = run.transcript(clip_id) if with_captions else None
            rows.append(Row.from_details(result.details, captions))
    return rows
