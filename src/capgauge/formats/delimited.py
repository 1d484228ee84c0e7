"""CSV and TSV to rows."""

import csv
import re
from array import array
from collections.abc import Iterator, Sequence
from itertools import islice

from capgauge.formats.columns import holds_text
from capgauge.formats.file import File
from capgauge.formats.grid import TITLE_ROWS, Table, find_header
from capgauge.formats.limits import FILE_BYTES

_SEPARATORS = ",\t;|"
_QUOTED = re.compile(r'"(?:[^"]|"")*+"')


def delimited_table(file: File, usual_separator: str, known: Sequence[str]) -> Table:
    csv.field_size_limit(FILE_BYTES)  # the default refuses a long talk in one cell
    lines = file.text.split("\n")
    del file.text  # the lines are a copy of it
    separator, header_at = _layout(lines, usual_separator, known)
    records = _records(file, lines, header_at, separator)
    cells = next(records, (0, []))[1]
    header = [cell.strip() for cell in cells]
    while header and not header[-1]:
        header.pop()
    width = len(header)

    rows, numbers = [], array("l")
    for number, row in records:
        # In a table of one column, "" is an empty text where an empty line is nothing.
        is_empty = not (row and (row[0].strip() or "".join(row).strip()))
        if (is_empty and (width > 1 or lines[number - 1] != '""')) or (width > 1 and row == cells):
            continue
        if len(row) < width and not re.search(r"\w", lines[number - 1]):
            continue  # a rule or a fence
        rows.append(row if len(row) == width else _fitted(file, row, header, separator, number))
        numbers.append(number)
    return Table(header, rows, numbers)


def _layout(lines: list[str], usual: str, known: Sequence[str]) -> tuple[str, int]:
    """The separator that shows the most known headers, and the index of the header's line."""
    top = list(islice((index for index, line in enumerate(lines) if line.strip()), TITLE_ROWS))
    if not top:
        return usual, 0
    separators = usual + _SEPARATORS
    if declared := re.fullmatch(r'"?sep=([^"\w])"?', lines[top[0]].strip()):  # as Excel reads
        separators, top = declared[1], top[1:] or top

    def fit(separator: str) -> tuple[int, bool, int]:
        rows = [_split_one(lines[index], separator) for index in top]
        at, count = find_header(rows, known)
        below = [len(row) == len(rows[at]) > 1 for row in rows[at:]]
        return count, sum(below) > len(below) / 2, top[at]

    fits = {separator: fit(separator) for separator in separators}
    best = max(fits, key=lambda separator: fits[separator][:2])
    return best, fits[best][2]


def _split_one(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _records(
    file: File, lines: list[str], start: int, separator: str
) -> Iterator[tuple[int, list[str]]]:
    """Each record and the number of its first line."""
    width = len(_split_one(lines[start], separator))
    index = start
    while index < len(lines):
        line = lines[index]
        row, used = line.split(separator), 1
        if '"' in line:
            # Corpora in TSV do not quote, so between full lines quotation marks may be speech.
            if separator == "\t" and len(row) == width and not _runs_on(row, lines, index):
                row = [_unquoted(cell) for cell in row]
            elif record := _quoted_record(lines, index, separator):
                row, used = record
            else:
                message = "a quotation mark is out of place, and is read as text."
                file.warn(message, index + 1)
                row = [_unquoted(cell) for cell in row]
        yield index + 1, row
        index += used


def _runs_on(row: list[str], lines: list[str], index: int) -> bool:
    """Whether the last cell opens a quotation, and the next line is no row of its own."""
    if not row[-1].startswith('"') or row[-1].count('"') % 2 == 0:
        return False
    following = (lines[later] for later in range(index + 1, len(lines)) if lines[later].strip())
    return next(following, lines[index]).count("\t") != len(row) - 1


def _quoted_record(lines: list[str], start: int, separator: str) -> tuple[list[str], int] | None:
    following = (lines[index].rstrip(" ") + "\n" for index in range(start, len(lines)))
    reader = csv.reader(following, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return next(reader), reader.line_num
    except csv.Error:
        return None


def _unquoted(cell: str) -> str:
    return (
        cell[1:-1].replace('""', '"')
        if _QUOTED.fullmatch(cell.strip()) and cell[0] == cell[-1]
        else cell
    )


def _fitted(file: File, row: list[str], header: list[str], separator: str, line: int) -> list[str]:
    width = len(header)
    if len(row) < width:
        file.warn(f"the row has {len(row)} of {width} cells. The rest are taken as empty.", line)
        return row + [""] * (width - len(row))
    if not "".join(row[width:]).strip():
        return row[:width]
    if [name for name in header if holds_text(name)] != header[-1:]:
        raise file.error(
            f"the row has {len(row)} cells under {width} headers. "
            f"Put quotation marks around a text that holds {separator!r}.",
            line,
        )
    if width > 1:
        file.warn(f"the row has {len(row)} cells. The extra ones are read as its text.", line)
    return [*row[: width - 1], separator.join(row[width - 1 :])]
