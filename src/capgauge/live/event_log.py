"""Caption events as JSON Lines, and the cues that they leave behind.

Other people's captioners write this protocol too, so all but the text may be left out.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any, get_args

from capgauge.errors import InputError
from capgauge.files import write_whole
from capgauge.transcript import CaptionEvent, Cue, EventKind

KINDS: tuple[EventKind, ...] = get_args(EventKind)
MAX_LINE_LENGTH = 1_000_000
MAX_SECONDS = 366 * 24 * 3600  # far below a Unix timestamp, which is the usual mistake
_EXAMPLE = '{"kind": "final", "text": "Hello."}'


def event_line(event: CaptionEvent) -> str:
    """`event` as one line of JSON, with its line feed. Times are kept to the millisecond."""
    record = asdict(event)
    for name in ("start", "end", "time"):
        record[name] = round(record[name], 3)
    return json.dumps(record, ensure_ascii=False) + "\n"


def write_events(path: Path, events: Iterable[CaptionEvent]) -> None:
    write_whole(path, "".join(map(event_line, events)))


def read_events(path: Path) -> list[CaptionEvent]:
    content = path.read_bytes()
    try:
        text = content.decode(json.detect_encoding(content))
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save the event log as UTF-8.") from error
    # str.splitlines would also split at separators that JSON allows inside a string.
    return list(parse_events(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), str(path)))


def parse_events(
    lines: Iterable[str | bytes], name: str, clock: Callable[[], float] | None = None
) -> Iterator[CaptionEvent]:
    """Yield each line's event as the line arrives. `name` says where from, in errors.

    With a `clock`, an event's time is when it was read, whatever the line claims.
    """
    reader = _EventReader(clock)
    for number, line in enumerate(lines, start=1):
        if not line.strip():
            continue
        try:
            yield reader.read(_record(line))
        except InputError as error:
            raise InputError(f"{name}, line {number}: {error}") from error


def final_cues(events: Iterable[CaptionEvent]) -> list[Cue]:
    """What each segment was left saying, including one that was never made final."""
    last = {event.segment: event for event in events if event.kind in ("provisional", "final")}
    cues = (event_cue(last[segment]) for segment in sorted(last))
    return [cue for cue in cues if cue.text]


def event_cue(event: CaptionEvent) -> Cue:
    lines = (line.strip() for line in (event.text or "").splitlines())
    return Cue("\n".join(filter(None, lines)), round(event.start * 1000), round(event.end * 1000))


class _EventReader:
    """Checks each record, and fills in what it leaves out from the records before it."""

    def __init__(self, clock: Callable[[], float] | None) -> None:
        self._clock = clock
        self._spans: dict[int, tuple[float, float]] = {}
        self._open_segment = 0
        self._final_segment = 0
        self._settled_until = 0.0

    def read(self, record: dict[str, Any]) -> CaptionEvent:
        kind = _kind(record)
        implied = self._final_segment if kind == "translation" else self._open_segment
        segment = _segment(record, implied)
        time = self._clock() if self._clock else _seconds(record, "time") or 0.0
        start, end = self._span(record, kind, segment, time)
        if kind in ("provisional", "final"):
            self._spans[segment] = start, end
            self._open_segment = max(self._open_segment, segment + (kind == "final"))
        if kind == "final":
            self._final_segment, self._settled_until = segment, end
        language = _string(record, "language")
        return CaptionEvent(kind, segment, _text(record, kind), start, end, time, language)

    def _span(
        self, record: dict[str, Any], kind: EventKind, segment: int, time: float
    ) -> tuple[float, float]:
        start, end = _seconds(record, "start"), _seconds(record, "end")
        if kind == "dropped" and (start is None or end is None):
            raise InputError('a dropped event needs "start" and "end", in seconds.')
        known_start, known_end = self._spans.get(segment, (self._settled_until, time))
        if start is None:
            start = known_start if end is None else min(known_start, end)
        if end is None:
            end = max(start, known_end if kind == "translation" else time)
        if end < start:
            raise InputError(f'"end" ({end:g}) is before "start" ({start:g}).')
        return start, end


def _record(line: str | bytes) -> dict[str, Any]:
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(f"longer than {MAX_LINE_LENGTH:,} characters. Write one event a line.")
    try:
        record = json.loads(line)
    except UnicodeDecodeError as error:
        raise InputError("not UTF-8 text. Write events as UTF-8.") from error
    except (ValueError, RecursionError):
        record = None
    if not isinstance(record, dict):
        raise InputError(
            f"{_shown(line)} is not a JSON object. Write one event a line, like {_EXAMPLE}"
        )
    return record


def _kind(record: dict[str, Any]) -> EventKind:
    given = _string(record, "kind")
    wanted = "final" if given is None else given.strip().lower()
    for kind in KINDS:
        if kind == wanted:
            return kind
    raise InputError(f'"kind" is {_shown(given)}. Use one of: {", ".join(KINDS)}.')


def _segment(record: dict[str, Any], implied: int) -> int:
    value = record.get("segment")
    if value is None:
        return implied
    if type(value) not in (int, float) or value < 0 or value % 1 != 0:
        raise InputError(f'"segment" is {_shown(value)}. Use a whole number, counting up from 0.')
    return int(value)


def _text(record: dict[str, Any], kind: EventKind) -> str | None:
    if kind == "dropped":
        return None
    if "text" not in record:
        raise InputError(f'a {kind} event needs "text", like {_EXAMPLE}')
    text = _string(record, "text")
    return text if kind == "translation" else text or ""


def _string(record: dict[str, Any], name: str) -> str | None:
    value = record.get(name)
    if value is None:
        return None
    if not isinstance(value, str):
        raise InputError(f'"{name}" is {_shown(value)}. Use a string.')
    try:
        value.encode()
    except UnicodeEncodeError as error:
        raise InputError(f'"{name}" holds half of a character. Write events as UTF-8.') from error
    return value


def _seconds(record: dict[str, Any], name: str) -> float | None:
    value = record.get(name)
    if value is None:
        return None
    if type(value) not in (int, float) or not 0 <= value <= MAX_SECONDS:
        raise InputError(
            f'"{name}" is {_shown(value)}. Use a number of seconds from the start of the audio.'
        )
    return float(value)


def _shown(value: object) -> str:
    text = repr(value.decode(errors="replace") if isinstance(value, bytes) else value)
    return text if len(text) <= 50 else text[:49] + "…"
