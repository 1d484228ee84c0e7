"""Bringing captions into a study, each batch as a run of its own, without choosing names."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from capgauge.audit.tiktok import Summary, fetch, import_export
from capgauge.audit.tiktok.rows import DUPLICATE_INPUT
from capgauge.audit.tiktok.storing import free_name, stored_rows
from capgauge.errors import InputError
from capgauge.progress import Progress, no_progress
from capgauge.sets import SUCCEEDED, CaptionSet, Run
from capgauge.sets.privacy import bare_value
from capgauge.sets.records import Record, file_sha256

FETCH_BEGUN = "fetch begun"
NOT_REACHED = "not_reached"


class Missed(NamedTuple):
    """A pasted link that has given no captions."""

    link: str
    status: str
    reason: str | None
    video_id: str | None


def add_export(caption_set: CaptionSet, path: Path) -> Summary:
    """Import an export of TikTok transcripts."""
    content, name = file_sha256(path), free_name(caption_set, "export")
    for run in map(caption_set.run, caption_set.run_names()):
        if run.settings == {"sha256": content}:
            if run.finished:
                raise InputError("This export has been added already.")
            name = run.name  # a kill or a full disk cut it short
    return import_export(caption_set, path, name)


def add_links(
    caption_set: CaptionSet,
    links: Sequence[str],
    *,
    languages: Sequence[str] = (),
    translations: bool = False,
    audio: bool = False,
    progress: Progress = no_progress,
) -> Summary:
    """Fetch these videos' public captions. Asking again for a stopped fetch's links resumes it."""
    if not links:
        raise InputError("Paste at least one link, each on a line of its own.")
    links = list(map(bare_value, links))
    wishes = {"languages": list(languages), "translations": translations}
    begun = unfinished_fetch(caption_set, caption_set.entries(FETCH_BEGUN))
    if not (begun and set(links) <= set(begun["links"]) and begun | wishes == begun):
        begun = {"run": free_name(caption_set, "fetch"), "links": links}
    asked = {"run": begun["run"], "links": begun["links"], **wishes, "audio": audio}
    return resume_fetch(caption_set, caption_set.log(FETCH_BEGUN, **asked), progress)


def missed_links(run: Run, links: Sequence[str]) -> list[Missed]:
    """Of the links that `run` was begun with, those that failed or have not been reached."""
    rows = {row.index: row for row in stored_rows(run, with_captions=False)}
    return [
        Missed(link, row.status, row.reason, row.video_id)
        if row
        else Missed(link, NOT_REACHED, None, None)
        for index, link in enumerate(links)
        if (row := rows.get(index)) is None or row.status not in (SUCCEEDED, DUPLICATE_INPUT)
    ]


def unfinished_fetch(caption_set: CaptionSet, entries: Sequence[Record]) -> Record | None:
    """Of the log's entries about fetches, the latest whose run was blocked or cut short."""
    for entry in reversed(entries):
        if (run := caption_set.find_run(entry["run"])) and not run.finished:
            return entry
    return None


def resume_fetch(
    caption_set: CaptionSet, begun: Record, progress: Progress = no_progress
) -> Summary:
    wishes = {name: begun[name] for name in ("languages", "translations", "audio")}
    return fetch(caption_set, begun["links"], begun["run"], **wishes, progress=progress)
