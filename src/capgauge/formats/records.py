"""JSON, and lists of JSON objects to rows."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from capgauge.formats.columns import holds_text
from capgauge.formats.file import File
from capgauge.formats.grid import Table
from capgauge.formats.limits import NESTING, TABLE_CELLS

_SPACE = re.compile(r"\s*")
# Half a surrogate pair is valid JSON, but no character.
_SURROGATES = re.compile(r"(?i)\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)")
_TOO_DEEP = f"JSON nested over {NESTING} deep is not read."


def json_values(file: File, **hooks: Any) -> Iterator[tuple[int, Any]]:
    """Each top-level value, with its line. Numbers stay strings, so that ids keep every digit."""
    text = file.text
    if "\\ud" in text or "\\uD" in text:
        text = _SURROGATES.sub(lambda found: "\\ufffd" if found[1] else found[0], text)
    decoder = json.JSONDecoder(
        parse_int=str, parse_float=str, parse_constant=lambda _: None, strict=False, **hooks
    )
    line, start, end = 1, 0, 0
    while (space := _SPACE.match(text, end)) and space.end() < len(text):
        line += text.count("\n", start, space.end())
        start = space.end()
        try:
            value, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            # In JSON Lines, a row that is cut short shows as an error on the next line.
            one_a_line = text.startswith("{", start) and text[start + 1 : start + 2] == '"'
            where = line if one_a_line and error.lineno <= line + 1 else error.lineno
            raise file.error(f"this is not valid JSON ({error.msg}).", where) from None
        except RecursionError:
            raise file.error(_TOO_DEEP, line) from None
        yield line, value


def records_table(file: File, values: Iterable[tuple[int, Any]], *, with_lists: bool) -> Table:
    """A column for each key. Nested keys are joined with `/`, as in `segments/0/text`."""
    columns: dict[str, int] = {}
    texts: list[str] = []
    rows, lines = [], []
    for line, record in _objects(file, values):
        if set(map(type, record.values())) != {str}:
            record = dict(_flattened(file, record, "", with_lists))
        if list(record) == list(columns):
            row = list(record.values())
        else:
            texts += [key for key in record if key not in columns and holds_text(key)]
            for key in record:
                columns.setdefault(key, len(columns))
            if lacking := [key for key in texts if key not in record]:
                file.warn(f"the record has no '{lacking[0]}', which is taken as empty.", line)
            row = [record.get(key, "") for key in columns]
        rows.append(row)
        lines.append(line)
        if len(rows) * len(columns) > TABLE_CELLS:
            raise file.error(f"tables of over {TABLE_CELLS:,} cells are not read. Split it.")
    for row in rows:
        if len(row) < len(columns):
            row += [""] * (len(columns) - len(row))
    return Table(list(columns), rows, lines)


def _objects(file: File, values: Iterable[tuple[int, Any]]) -> Iterator[tuple[int, dict[str, Any]]]:
    for line, value in values:
        if isinstance(value, list):
            file.line_word = "record"  # the lines of an array's members are not known
        for number, record in enumerate(value, 1) if isinstance(value, list) else [(line, value)]:
            if not isinstance(record, dict):
                raise file.error('this is not an object, such as {"text": "..."}.', number)
            if record:
                yield number, record


def _flattened(
    file: File, value: Any, prefix: str, with_lists: bool, depth: int = 0
) -> Iterator[tuple[str, str]]:
    if depth > NESTING:
        raise file.error(_TOO_DEEP)
    for key, member in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(member, dict) or (with_lists and isinstance(member, list)):
            yield from _flattened(file, member, f"{prefix}{key}/", with_lists, depth + 1)
        elif isinstance(member, bool):
            yield f"{prefix}{key}", str(member).lower()
        elif not isinstance(member, list):
            yield f"{prefix}{key}", member or ""
