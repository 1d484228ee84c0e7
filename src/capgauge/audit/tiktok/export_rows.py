"""The rows of an export. No message quotes a cell, since a listener may be reading."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from unicodedata import normalize

from capgauge.audit.outcomes import STATUS
from capgauge.audit.tiktok.links import looks_rounded, target_of
from capgauge.audit.tiktok.rows import EXTRACTION_FAILED, Row, known_language
from capgauge.audit.tiktok.segments import joined
from capgauge.formats.catalog import format_of
from capgauge.formats.file import File
from capgauge.formats.ids import restore_id
from capgauge.formats.rows import Table, table_of
from capgauge.formats.subtitles import tidy
from capgauge.sets import SUCCEEDED
from capgauge.transcript import Cue

_NAMING = ("videoId", "videoUrl", "inputUrl")
_TELLING = ("inputIndex", "inputUrl", "authorHandle", "isBillable", "scrapedAt")
_COLUMNS = (
    *_NAMING,
    *_TELLING,
    "durationSeconds",
    "languageCode",
    "text",
    "status",
    "statusReason",
    "segments",
)
_MOST_COLUMNS = 2000  # where Apify cuts a CSV or XLSX file off
_SEGMENT_COLUMN = re.compile(r"segments\W(\d{1,9})\W{1,2}(text|start|end)(?:[ _]?seconds)?", re.I)
_AMOUNT = re.compile(r"\d{1,9}(?:[.,]\d*)?(?:[Ee](?:-\d+|\+?0*\d))?")


class Export:
    def __init__(self, file: File) -> None:
        self._file = file
        self._table = table_of(file, format_of(file), _COLUMNS, with_lists=True)
        found = {name: self._table.find(name) for name in _COLUMNS}
        self._places = {name: place for name, place in found.items() if place is not None}
        self._segments = _segment_columns(self._table)
        self.partly_timed = 0
        """How many of the rows read so far had segments that did not add up to their text."""

    def is_recognised(self) -> bool:
        """Any vendor's table may have a status and a video id, so those alone are not enough."""
        naming = [place for name, place in self._places.items() if name in _NAMING]
        if "status" not in self._places or not naming:
            return False
        cells = (row[place] for row in self._table.rows[:100] for place in naming)
        return any(name in self._places for name in _TELLING) or any(
            target_of(cell) or looks_rounded(cell) for cell in cells
        )

    def rows(self) -> Iterator[Row]:
        has_whole_segments = self._segments and len(self._table.header) < _MOST_COLUMNS
        has_words = "text" in self._places or has_whole_segments
        if not has_words and any(map(self._succeeded, self._table.rows)):
            raise self._file.error("there is no text column. Export all fields, as JSON.")
        for place, (cells, line) in enumerate(
            zip(self._table.rows, self._table.lines, strict=True)
        ):
            # A note or a total that someone added under the table is no input.
            if any(self._cell(cells, name) for name in (*_NAMING, "status", "text")):
                yield self._row(cells, place, line)

    def _cell(self, cells: Sequence[str], name: str) -> str:
        return cells[self._places[name]].strip() if name in self._places else ""

    def _succeeded(self, cells: Sequence[str]) -> bool:
        return self._cell(cells, "status").lower() == SUCCEEDED

    def _row(self, cells: Sequence[str], place: int, line: int) -> Row:
        given = {name: self._cell(cells, name) or None for name in _COLUMNS}
        status = (given["status"] or "").lower()
        # In a row with text, an unknown word may be speech that slipped into the wrong column.
        is_failure = status.isalpha() and not given["text"]
        if not (is_failure or STATUS.fullmatch(status)):
            raise self._file.error("the status is missing or damaged. Export it again.", line)
        index = _amount(given["inputIndex"] or "")
        row = Row(
            place if index is None else int(index),
            given["inputUrl"],
            status,
            given["statusReason"],
            url=given["videoUrl"],
            author=(given["authorHandle"] or "").lstrip("@") or None,
            seconds=_amount(given["durationSeconds"] or ""),
            language=given["languageCode"],
            time=given["scrapedAt"],
        )
        row = self._identified(row, given["videoId"] or "", line)
        return self._with_captions(row, cells) if row.status == SUCCEEDED else row

    def _identified(self, row: Row, cell: str, line: int) -> Row:
        """The row with its id, which must agree with the request and with the video's link."""
        targets = (target_of(link) for link in (row.input, row.url) if link)
        ids = [target.video_id for target in targets if target and target.video_id]
        stated = cell.strip("'=\"").removesuffix(".0")
        # A rounded id can gainsay a link, but cannot stand in for one.
        counts = bool(ids) if _is_lost(stated) else bool(re.fullmatch("[0-9]{1,20}", stated))
        if counts and not any(_could_be(stated, id) for id in ids):
            ids.append(stated)
        if row.status != SUCCEEDED:
            return replace(row, video_id=ids[0] if ids else None)
        if not ids:
            fault = "was rounded by a spreadsheet" if _is_lost(stated) else "is missing or damaged"
            raise self._file.error(
                f"the videoId {fault}, and no link in the row holds it. "
                "Import the export as it was downloaded, best as JSON.",
                line,
            )
        row = replace(row, video_id=ids[0])
        if len(set(ids)) > 1:
            return row.failed(EXTRACTION_FAILED, "The row's videoId and links name two videos.")
        return row

    def _with_captions(self, row: Row, cells: Sequence[str]) -> Row:
        segments = list(self._cues(cells))
        text = self._cell(cells, "text")
        if "text" not in self._places:
            text = " ".join(cue.text for cue in segments)
        if not text:
            return row.failed(EXTRACTION_FAILED, "The export says succeeded, but holds no text.")
        captions, is_timed = joined(text, segments, _milliseconds(row.seconds))
        self.partly_timed += not is_timed
        captions.language = known_language(row.language)
        return replace(row, captions=captions)

    def _cues(self, cells: Sequence[str]) -> Iterator[Cue]:
        flattened = (
            {part: cells[place] for part, place in columns.items()} for columns in self._segments
        )
        for segment in flattened if self._segments else _listed(self._cell(cells, "segments")):
            if (cell := segment["text"]) and (text := tidy(cell)):
                start, end = (_milliseconds(_amount(segment.get(e, ""))) for e in ("start", "end"))
                yield Cue(text) if start is None or end is None else Cue(text, start, end)


def _listed(cell: str) -> list[dict[str, str]]:
    """Segments held as JSON in one cell. One that is cut short gives none, and `text` serves."""
    try:
        return [
            {
                "text": f"{it['text'] or ''}",
                "start": f"{it['startSeconds']}",
                "end": f"{it['endSeconds']}",
            }
            for it in json.loads(cell)
        ]
    except (ValueError, TypeError, KeyError, RecursionError):
        return []


def _segment_columns(table: Table) -> list[dict[str, int]]:
    """Each segment's columns, by number: a file has `segments/10` before `segments/2`."""
    segments: dict[int, dict[str, int]] = {}
    for place, name in enumerate(table.header):
        if found := _SEGMENT_COLUMN.fullmatch(name):
            segments.setdefault(int(found[1]), {})[found[2].lower()] = place
    return [segments[number] for number in sorted(segments) if "text" in segments[number]]


def _is_lost(number: str) -> bool:
    """JavaScript, too, rounds a 19-digit number: it writes zeros for the last three digits."""
    return looks_rounded(number) or (len(number) > 18 and number.endswith("000"))


def _could_be(stated: str, video_id: str) -> bool:
    """Whether `stated` is this id, or what is left of it after it was held as a number."""
    nearest = float(video_id)
    if stated in (video_id, f"{nearest:.0f}") or restore_id(stated, [f"/{video_id}"]) == video_id:
        return True
    is_near = stated.isdecimal() and abs(float(stated) - nearest) <= math.ulp(nearest)
    return is_near and _is_lost(stated)


def _amount(cell: str) -> float | None:
    if not _AMOUNT.fullmatch(cell := normalize("NFKC", cell).strip()):
        return None
    amount = float(cell.replace(",", "."))
    return int(amount) if amount.is_integer() else amount


def _milliseconds(seconds: float | None) -> int | None:
    return None if seconds is None else round(seconds * 1000)
