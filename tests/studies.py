"""A small study for tests: the three worked examples, one failed video, and a server for it."""

import csv
import io
import json
import math
import struct
import threading
import wave
from contextlib import contextmanager

from python_calamine import CalamineWorkbook

from capgauge.audit import transcribing
from capgauge.audit.collecting import add_export
from capgauge.audit.results import Results
from capgauge.audit.rules import StudyRules
from capgauge.reports.study import corrected_copy
from capgauge.review.server import ReviewServer
from capgauge.sets import CaptionSet
from capgauge.transcript import Cue

PLANT, TRAY, WATER, FAILED = (f"730000000000000000{number}" for number in (1, 2, 3, 4))
HEARD = {
    PLANT: "i water the red plant",
    TRAY: "we do not add water until the tray is level",
    WATER: "water",
}
CAPTIONS = {
    PLANT: "I water a red plan.",
    TRAY: "We do add water until the tray is level.",
    WATER: "Please add clean water now.",
}
RULES = StudyRules("Whether watering is advised", "The first four found", "2026", "en")


def export_row(video_id, text, status="succeeded", seconds=3):
    url = f"https://www.tiktok.com/@grower/video/{video_id}"
    return {
        "inputUrl": url,
        "videoId": video_id,
        "videoUrl": url,
        "authorHandle": "grower",
        "durationSeconds": seconds,
        "text": text,
        "segments": [{"startSeconds": 0, "endSeconds": seconds, "text": text}] if text else [],
        "status": status,
        "isBillable": bool(text),
    }


def write_export(path, captions=CAPTIONS, failed=(FAILED,)):
    rows = [export_row(id, text) for id, text in captions.items()]
    rows += [export_row(id, None, "no_public_captions") for id in failed]
    path.write_text(json.dumps(rows), encoding="utf-8")
    return path


def new_study(folder, captions=CAPTIONS, heard=(), failed=(FAILED,), **settings):
    study = CaptionSet.create(folder / "study", **{"profile": "plain"} | settings)
    add_export(study, write_export(folder / "export.json", captions, failed))
    for id, text in dict(heard).items():
        transcribing.submit(study, id, [Cue(text)], by="Aiko")
    return study


def originals(study):
    """The bytes of everything that the study's runs hold."""
    return {path: path.read_bytes() for path in (study.path / "runs").rglob("*") if path.is_file()}


def copies(study):
    """The corrected copy's texts, by video."""
    rows = csv.DictReader(io.StringIO(corrected_copy(Results(study)).decode("utf-8-sig")))
    return {row["video_id"]: row["text"] for row in rows}


def sheets(content):
    """A workbook's sheets by name, each a list of rows by heading."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    tables = {
        name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
        for name in book.sheet_names
    }
    return {
        name: [dict(zip(header, row, strict=True)) for row in rows]
        for name, (header, *rows) in tables.items()
    }


def tone(seconds=3, rate=8000):
    """A WAV file's bytes."""
    samples = (int(9000 * math.sin(n / 4) * math.sin(n / 900)) for n in range(seconds * rate))
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{seconds * rate}h", *samples))
    return content.getvalue()


@contextmanager
def serving(study):
    server = ReviewServer(CaptionSet(study.path))
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        yield server.access
    finally:
        server.stop()
        thread.join()
