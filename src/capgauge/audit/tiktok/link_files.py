"""The inputs in a list of links, as people save one: text, CSV, a workbook or a document."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from capgauge.audit.tiktok.links import ids_in, links_in, target_of
from capgauge.errors import InputError
from capgauge.formats.catalog import BY_SUFFIX, format_of
from capgauge.formats.decoding import STDIN
from capgauge.formats.file import File
from capgauge.formats.reading import read_file

MOST_INPUTS = 100_000  # days of fetching
_HEADING = re.compile(
    r"(?<![a-z])(?:(?:video|input)?(?:url|link|id)s?|videos?|tiktoks?|sep=)(?![a-z])"
    r"|リンク|動画|链接|連結|视频|影片|网址|網址",
    re.IGNORECASE,
)


def gather_inputs(arguments: Iterable[str]) -> list[str]:
    """Each argument is an input, or a file of them."""
    inputs = []
    for argument in arguments:
        inputs += read_inputs(argument) if _names_a_file(argument) else [argument]
    return inputs


def _names_a_file(argument: str) -> bool:
    """A misspelt file's name must be an error, and not one more invalid input."""
    if argument == STDIN or (len(argument) < 250 and Path(argument).is_file()):
        return True
    return Path(argument).suffix.lower() in BY_SUFFIX and not links_in(argument)


def read_inputs(path: str | Path) -> list[str]:
    file = File.open(path)
    inputs = _inputs(_rows(file))
    if not any(map(target_of, inputs)):
        raise file.error("there is no link to a TikTok video here, and no whole video id.")
    return inputs


def inputs_in(text: str) -> list[str]:
    """The inputs in pasted text."""
    return _inputs([line] for line in text.splitlines())


def _rows(file: File) -> Iterable[Sequence[str]]:
    format = format_of(file)
    if format == "xlsx":
        from capgauge.formats.xlsx import visible_sheets

        sheets = ([row for _, row in rows] for rows in visible_sheets(file).values())
        return [row for rows in sheets if _holds_a_video(rows) for row in _below_heading(rows)]
    if format == "docx":
        [document] = read_file(file).values()
        return ([line] for line in document.text.splitlines())
    if format in ("csv", "tsv"):
        separator = max(",;\t", key=file.text.count)
        try:
            return list(csv.reader(io.StringIO(file.text), delimiter=separator, strict=True))
        except csv.Error:
            pass  # A stray quotation mark would swallow the links after it.
    return ([line] for line in file.text.splitlines())


def _holds_a_video(rows: Sequence[Sequence[str]]) -> bool:
    return any(target_of(found) for row in rows for found in _found(row))


def _inputs(rows: Iterable[Sequence[str]]) -> list[str]:
    """A row that names nothing is an input too, so that a link that was mistyped is reported."""
    inputs = []
    for row in _below_heading([row for row in rows if not _is_blank(row)]):
        inputs += _found(row) or [" ".join(" ".join(row).split())]
        if len(inputs) > MOST_INPUTS:
            raise InputError(f"There are over {MOST_INPUTS:,} inputs. Split the list.")
    return inputs


def _is_blank(row: Sequence[str]) -> bool:
    text = "".join(row).strip()
    is_comment = text.startswith("# ") or (text.startswith("#") and not _found(row))
    return is_comment or not any(map(str.isalnum, text))


def _below_heading(rows: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    start = 0
    for place, row in enumerate(rows):
        if _found(row):
            break
        if any(map(_HEADING.search, row)):
            start = place + 1
    return rows[start:]


def _found(row: Sequence[str]) -> list[str]:
    """A row's links to videos, or else its ids, or else its first link of any kind."""
    links = [link for cell in row for link in links_in(cell)]
    videos = {target: link for link in reversed(links) if (target := target_of(link))}
    if videos:
        return sorted(videos.values(), key=links.index)
    return next(filter(None, map(ids_in, row)), links[:1])
