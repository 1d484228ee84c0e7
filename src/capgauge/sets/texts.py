"""A transcript as JSON Lines: a heading, then a cue a line. Nothing that a reader found is lost."""

import json
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any

from capgauge.errors import InputError
from capgauge.files import write_whole
from capgauge.sets.privacy import bare_value
from capgauge.sets.records import TEXT, Record, Rule, as_json, check_table, parse_lines
from capgauge.transcript import CUE_BREAK, Choice, Cue, SetAside, Source, Transcript, Word

_LONGEST_HEADING = 1 << 24
_TIME: Rule = (lambda value: type(value) is int, "a whole number of milliseconds")
_CUE_RULES: dict[str, Rule] = {
    "text": TEXT,
    "start_ms": _TIME,
    "end_ms": _TIME,
    "speaker": TEXT,
    "words": (
        lambda words: (
            isinstance(words, list)
            and all(isinstance(w, list) and list(map(type, w)) == [str, int, int] for w in words)
        ),
        'a list of ["text", start_ms, end_ms]',
    ),
}


def content(transcript: Transcript) -> object:
    """What makes two transcripts the same, wherever they came from."""
    return transcript.text, transcript.cues, transcript.choices


def write_text(path: Path, transcript: Transcript, heading: Mapping[str, Any]) -> None:
    known = {
        "source": transcript.source and _source_record(transcript.source),
        "language": transcript.language,
        "choices": [(*way, transcript.text[way.start : way.end]) for way in transcript.choices],
        "columns": {name: bare_value(cell) for name, cell in (transcript.columns or {}).items()},
        "set_aside": transcript.set_aside,
        "plain": not transcript.cues,
    }
    cues = transcript.cues or (Cue(transcript.text),)
    lines = [{**heading, **{key: value for key, value in known.items() if value}}]
    lines += [_cue_record(cue) for cue in cues]
    write_whole(path, b"".join(map(as_json, lines)))


def _source_record(source: Source) -> Record:
    name, kept = PurePath(source.path).name, ("sha256", "format", "encoding", "is_document")
    how_read = {
        "column": source.column,
        "id_column": source.id_column,
        "is_numbered": source.is_numbered,
        "set_aside": dict(source.set_aside),
    }
    record = {"path": name} | {key: getattr(source, key) for key in kept}
    return record | {key: value for key, value in how_read.items() if value}


def _cue_record(cue: Cue) -> Record:
    return {key: value for key, value in cue._asdict().items() if value not in (None, ())}


def read_heading(path: Path) -> Record:
    """The first line alone. Empty where the file is missing, or is not one of these."""
    try:
        with path.open("rb") as file:
            heading = json.loads(file.readline(_LONGEST_HEADING))
    except (OSError, ValueError, RecursionError):
        return {}
    return heading if isinstance(heading, dict) and "capgauge" in heading else {}


def read_text(path: Path) -> tuple[Transcript, Record]:
    """The transcript and its heading."""
    heading, *lines = parse_lines(path.read_bytes(), path) or [{"text": ""}]
    if "text" in heading:
        raise InputError(f"{path} has lost its first line, which says what it is. Restore it.")
    cues = [_cue(line, f"{path}, cue {number}") for number, line in enumerate(lines, 1)]
    text, choices = CUE_BREAK.join([cue.text for cue in cues]), heading.get("choices", ())
    try:
        moved = any(text[start:end] != written for start, end, _, written in choices)
        transcript = Transcript(
            text,
            () if heading.get("plain") else tuple(cues),
            source=_source(json.dumps(heading["source"])) if "source" in heading else None,
            columns=heading.get("columns"),
            language=heading.get("language"),
            choices=tuple(Choice(a, b, tuple(ways)) for a, b, ways, _ in choices),
            set_aside=tuple(SetAside(*each) for each in heading.get("set_aside", ())),
        )
    except (TypeError, ValueError):
        raise InputError(f"{path}: the first line is damaged. Restore it.") from None
    if moved:
        raise InputError(
            f"{path}: an edit has moved the alternatives that its first line places. "
            "Correct the original file, and add it again with --replace."
        )
    return transcript, heading


def _cue(line: Record, place: str) -> Cue:
    check_table({"text": None} | line, _CUE_RULES, place)
    words = tuple(Word(*word) for word in line.pop("words", ()))
    return Cue(**line, words=words)


@lru_cache(maxsize=4096)
def _source(record: str) -> Source:
    """Clips cut from one file share one `Source`, so its speaker labels are found as one file's."""
    return Source(**json.loads(record))
