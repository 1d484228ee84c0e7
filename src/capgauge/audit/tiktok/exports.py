"""Importing what Apify's TikTok Transcript Actor exports."""

import hashlib
import re
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from capgauge.audit.tiktok.export_rows import Export
from capgauge.audit.tiktok.rows import DUPLICATE_INPUT, Row, Summary
from capgauge.audit.tiktok.storing import add_video, store_row, writing
from capgauge.errors import InputError
from capgauge.formats.catalog import format_of
from capgauge.formats.file import File
from capgauge.formats.options import DEFAULTS, ReadOptions
from capgauge.progress import Progress, no_progress
from capgauge.sets import SUCCEEDED, CaptionSet, RunWriter

_EMPTY = b"[]"  # what an Actor that got no input exports
_HEAD = 1 << 20
_NAMES_A_VIDEO = re.compile(r"video[ _-]?(?:id|url)|input[ _-]?url", re.I)
_AT_A_TIME = 200  # clips made under one hold of the set's lock
_WRITERS = 4  # Most of the time goes in waiting for the disk to confirm each small file.


def is_export(path: Path, options: ReadOptions = DEFAULTS) -> bool:
    if not Path(path).is_file():
        return False
    try:
        file = File.open(path, options)
        if file.data.strip() == _EMPTY:
            return True
        # The first look spares a large corpus from being parsed twice.
        may_be = format_of(file) == "xlsx" or _NAMES_A_VIDEO.search(file.text, 0, _HEAD)
        return bool(may_be) and Export(file).is_recognised()
    except InputError:
        return False


def import_export(
    caption_set: CaptionSet,
    path: Path,
    name: str,
    progress: Progress = no_progress,
    options: ReadOptions = DEFAULTS,
) -> Summary:
    """Store an export as a run, with a clip for each video. A refused one stores nothing."""
    file = File.open(path, options)
    export = Export(file)
    if file.data.strip() != _EMPTY and not export.is_recognised():
        raise file.error(
            "this is no export of TikTok transcripts, which has videoId, status and text columns."
        )
    rows, videos = _one_for_each_video(list(export.rows()))
    if not rows:
        raise file.error("the export has no rows.")
    settings = {"sha256": hashlib.sha256(file.data).hexdigest()}
    with writing(caption_set, name, settings) as run:
        run.keep_original(Path(path).suffix, file.data)
        _store(caption_set, run, list(videos.values()), progress)
        others = [row.details() for row in rows if videos.get(row.video_id or "") is not row]
        run.add_evidence(*others[len(run.evidence()) :])  # an import that was killed left some
        summary = Summary(run.name, rows, _warnings(export))
        run.finish(**summary.as_dict())
    return summary


def _store(caption_set: CaptionSet, run: RunWriter, rows: list[Row], progress: Progress) -> None:
    with ThreadPoolExecutor(_WRITERS) as writers:
        for done in range(0, len(rows), _AT_A_TIME):
            progress("Storing captions", done, len(rows))
            storing = []
            with caption_set.locked():
                for row in rows[done : done + _AT_A_TIME]:
                    add_video(caption_set, row)
                    storing.append(writers.submit(store_row, run, row))
            for stored in storing:
                stored.result()


def _one_for_each_video(rows: Sequence[Row]) -> tuple[list[Row], dict[str, Row]]:
    """The rows, with a later success as a duplicate, and the row that speaks for each video."""
    videos: dict[str, Row] = {}
    settled = []
    for row in rows:
        if (video_id := row.video_id) and row.status != DUPLICATE_INPUT:
            first = videos.setdefault(video_id, row)
            if first is not row and row.status == SUCCEEDED:
                if first.status == SUCCEEDED:
                    row = row.repeating(first)
                else:
                    videos[video_id] = row
        settled.append(row)
    return settled, videos


def _warnings(export: Export) -> list[str]:
    if not export.partly_timed:
        return []
    return [
        f"In {export.partly_timed:,} of the rows the segments do not add up to the text, as when "
        "a spreadsheet runs out of columns. All of the text is kept, but some of it has no exact "
        "times. A JSON export has them all."
    ]
