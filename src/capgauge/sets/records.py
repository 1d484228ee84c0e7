"""The TOML, JSON and JSON Lines files of a set, with errors that say what to put right."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import UTC, datetime
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from capgauge.errors import InputError
from capgauge.files import replacing, write_whole
from capgauge.languages import language_code
from capgauge.sets.names import decoded

Record = dict[str, Any]
Rule = tuple[Callable[[Any], bool], str]
"""A test of a value, and what the value must be, in words."""

TEXT: Rule = (lambda value: isinstance(value, str), "text in quotes")
TABLE: Rule = (lambda value: isinstance(value, dict), "a table")
TEXTS: Rule = (
    lambda value: isinstance(value, list) and all(isinstance(each, str) for each in value),
    'a list of texts, such as ["one", "two"]',
)
AMOUNT: Rule = (lambda value: type(value) in (int, float) and value >= 0, "a number, 0 or more")


def _is_language(value: Any) -> bool:
    try:
        return isinstance(value, str) and bool(language_code(value))
    except InputError:
        return False


LANGUAGE: Rule = (_is_language, 'a language code, such as "en", "ja" or "zh"')


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def copy_whole(source: Path, target: Path) -> None:
    # shutil.copyfile would blame the source for a full disk.
    with source.open("rb") as old, replacing(target) as partial, partial.open("wb") as new:
        shutil.copyfileobj(old, new)


def check_table(table: Mapping[str, Any], rules: Mapping[str, Rule], place: object) -> None:
    """Refuse unknown keys too: a misspelt tolerance must not pass for the default."""
    for key, value in table.items():
        if key not in rules:
            raise InputError(f"{place}: unknown key {key!r}. {suggestion(key, rules)}")
        holds, wanted = rules[key]
        if not holds(value):
            raise InputError(f"{place}: {key} must be {wanted}, not {repr(value)[:60]}.")


def suggestion(wrong: str, choices: Collection[str]) -> str:
    if close := get_close_matches(wrong, choices, n=1):
        return f"Did you mean {close[0]!r}?"
    shown = ", ".join(list(choices)[:10]) + ", …" * (len(choices) > 10)
    return f"There are: {shown}." if choices else "There are none yet."


def as_toml(table: Mapping[str, Any]) -> str:
    """TOML has no null, so a key whose value is None is left out."""
    import tomli_w

    return decoded(tomli_w.dumps(_without_nulls(table))).encode(errors="replace").decode()


def _without_nulls(table: Mapping[str, Any]) -> Record:
    return {
        key: _without_nulls(value) if isinstance(value, Mapping) else value
        for key, value in table.items()
        if value is not None
    }


def as_json(value: Any, indent: int | None = None) -> bytes:
    # Half a surrogate pair has no UTF-8 form. Its escape reads back as the same string.
    text = decoded(json.dumps(value, ensure_ascii=False, indent=indent))
    return text.encode(errors="backslashreplace") + b"\n"


def read_json(path: Path) -> Record:
    return _parsed(path.read_bytes(), path)


def write_json(path: Path, record: Mapping[str, Any]) -> None:
    write_whole(path, as_json(record, indent=2))


def _parsed(data: bytes, place: object) -> Record:
    try:
        record = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{place} is not valid JSON: {getattr(error, 'msg', error)}.") from None
    if not isinstance(record, dict):
        raise InputError(f"{place} is not a JSON object.")
    return record


def parse_lines(data: bytes, path: Path) -> list[Record]:
    lines = enumerate(data.split(b"\n"), 1)
    return [_parsed(line, f"{path}, line {number},") for number, line in lines if line.strip()]


def read_appended(path: Path) -> list[Record]:
    """The records of an append-only file, less a last line that a kill cut short."""
    try:
        data = path.read_bytes()
    except FileNotFoundError:
        return []
    return parse_lines(data[: _whole_length(data)], path)


def append(path: Path, records: Iterable[Mapping[str, Any]]) -> None:
    """Add records durably. The caller holds the lock."""
    addition = b"".join(map(as_json, records))
    with path.open("ab+") as file:
        file.seek(max(file.tell() - 1, 0))
        if file.read(1) not in (b"", b"\n"):
            file.seek(0)
            data = file.read()
            whole = _whole_length(data)
            file.truncate(whole)
            addition = b"\n" * (whole == len(data)) + addition
        file.write(addition)
        file.flush()
        os.fsync(file.fileno())


def _whole_length(data: bytes) -> int:
    last_line = data.rfind(b"\n") + 1
    try:
        _parsed(data[last_line:], "The last line")
    except InputError:
        return last_line
    return len(data)
