"""A transcript as JSON Lines: a heading, then a cue a line. Nothing that a reader found is lost."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any

from capgauge.errors import InputError
from capgauge.files import write_whole
from capgauge.sets.records import TEXT, Record, Rule, as_json, check_table, parse_lines
from capgauge.transcript import CUE_BREAK, Choice, Cue, Source, Transcript, Word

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


def write_text(path: Path, transcript: Transcript, heading: Mapping[str, Any]) -> None:
    source = transcript.source
    known = {
        "source": source and [PurePath(source.path).name, source.sha256, source.format],
        "language": transcript.language,
        "choices": transcript.choices,
        "columns": transcript.columns and dict(transcript.columns),
        "plain": not transcript.cues,
    }
    cues = transcript.cues or (Cue(transcript.text),)
    lines = [{**heading, **{key: value for key, value in known.items() if value}}]
    lines += [_cue_record(cue) for cue in cues]
    write_whole(path, b"".join(map(as_json, lines)))


def _cue_record(cue: Cue) -> Record:
    return {key: value for key, value in cue._asdict().items() if value not in (None, ())}


def read_text(path: Path) -> tuple[Transcript, Record]:
    """The transcript and its heading."""
    heading, *lines = parse_lines(path.read_bytes(), path) or [{"text": ""}]
    if "text" in heading:
        raise InputError(f"{path} has lost its first line, which says what it is. Restore it.")
    cues = [_cue(line, f"{path}, cue {number}") for number, line in enumerate(lines, 1)]
    try:
        transcript = Transcript(
            CUE_BREAK.join([cue.text for cue in cues]),
            () if heading.get("plain") else tuple(cues),
            source=_source(*heading["source"]) if "source" in heading else None,
            columns=heading.get("columns"),
            language=heading.get("language"),
            choices=tuple(Choice(a, b, tuple(ways)) for a, b, ways in heading.get("choices", ())),
        )
    except (TypeError, ValueError):
        raise InputError(f"{path}: the first line is damaged. Restore it.") from None
    return transcript, heading


def _cue(line: Record, place: str) -> Cue:
    check_table({"text": None} | line, _CUE_RULES, place)
    words = tuple(Word(*word) for word in line.pop("words", ()))
    return Cue(**line, words=words)


@lru_cache(maxsize=4096)
def _source(name: str, sha256: str, format: str) -> Source:
    """Clips cut from one file share one `Source`, so its speaker labels are found as one file's."""
    return Source(name, sha256, format)
