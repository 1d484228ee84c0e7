"""An Excel workbook to rows."""

import datetime
import io
import re
from collections.abc import Sequence
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from capgauge.formats.columns import is_hypothesis, is_reference
from capgauge.formats.file import File
from capgauge.formats.grid import TITLE_ROWS, Table, find_header
from capgauge.formats.limits import (
    EMPTY_CELLS,
    EMPTY_CELLS_A_FILLED,
    FILE_BYTES,
    TABLE_CELLS,
    XLSX_UNPACKED_BYTES,
)
from capgauge.formats.office import reporting_damage, xml_parts

_FILLED_CELL = rb"""c\s(?:[^<>]*\s)?r=["']%b["'][^<>]*(?<!/)>"""
_COLUMN = re.compile(_FILLED_CELL % rb"([A-Za-z]+)\d+")
_ROW = re.compile(_FILLED_CELL % rb"[A-Za-z]+(\d+)")
_SHARED_STRING = re.compile(rb"""t=["']s["'][^<>]*>\s*<[\w:]*v>(\d+)""")


def visible_sheets(file: File) -> dict[str, list[tuple[int, list[str]]]]:
    """Each sheet's rows that hold anything, with their numbers."""
    file.line_word = "row"
    with reporting_damage(file, "Excel"):
        _check_size(file)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.data))
        return {
            sheet.name: _rows(workbook, sheet.name)
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }


def workbook_table(file: File, known: Sequence[str]) -> Table:
    """The visible sheet whose header has the most known names."""
    sheets = visible_sheets(file)
    headers = {
        name: find_header([row for _, row in rows[:TITLE_ROWS]], known)
        for name, rows in sheets.items()
        if rows
    }
    if not headers:
        return Table([], [], [])
    is_wanted = is_hypothesis if file.options.role == "hypothesis" else is_reference

    def fit(name: str) -> tuple[bool, int]:
        """A workbook may keep each side on a sheet of its own."""
        place, known_names = headers[name]
        is_named = file.options.role and any(map(is_wanted, [name, *sheets[name][place][1]]))
        return bool(is_named and known_names), known_names

    best = max(headers, key=fit)
    if others := [name for name in headers if name != best and headers[name][1]]:
        file.warn(f"the sheet '{best}' is read, and not {', '.join(map(repr, others))}.")
    (_, cells), *body = sheets[best][headers[best][0] :]
    body = [(number, row) for number, row in body if row != cells or len(row) == 1]
    header = [cell.strip() for cell in cells]
    return Table(header, [row for _, row in body], [number for number, _ in body])


def _check_size(file: File) -> None:
    """The library fills the whole rectangle around the cells, and copies each shared string."""
    string_sizes: list[int] = []
    uses: list[bytes] = []
    cells = 0
    for name, content in xml_parts(file, XLSX_UNPACKED_BYTES):
        if "sharedstrings" in name.lower():
            string_sizes = [len(string) for string in re.split(rb"</(?:\w+:)?si>", content)]
        elif b"sheetData" in content:
            cells += _spanned(file, content)
            uses += _SHARED_STRING.findall(content)
    if cells > TABLE_CELLS:
        raise file.error(f"its sheets span over {TABLE_CELLS:,} cells. Split it.")
    if sum(string_sizes[int(use)] for use in uses) > FILE_BYTES:
        raise file.error("its cells hold over a gigabyte of text. Split it.")


def _spanned(file: File, sheet: bytes) -> int:
    """The cells of a sheet's rectangle, which may not be nearly all empty."""
    rows = list(map(int, _ROW.findall(sheet)))
    column = max(set(_COLUMN.findall(sheet)), key=_column_number, default=b"")
    cells = _column_number(column) * max(rows, default=0)
    if cells > max(EMPTY_CELLS, EMPTY_CELLS_A_FILLED * len(rows)):
        raise file.error(
            f"a sheet has {len(rows):,} filled cells, which span over {cells:,}: as far as column "
            f"{column.decode()} and row {max(rows):,}. Delete the far-off ones."
        )
    return cells


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[:-9:-1]))


def _rows(workbook: CalamineWorkbook, name: str) -> list[tuple[int, list[str]]]:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    first = sheet.start[0] + 1 if sheet.start else 1
    rows = (
        [cell if type(cell) is str else _typed(cell) for cell in row] for row in sheet.to_python()
    )
    return [(number, row) for number, row in enumerate(rows, first) if "".join(row).strip()]


def _typed(cell: Any) -> str:
    """A number, date or truth value, as a person would type it."""
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        # Excel keeps 15 digits. Writing out more would invent the end of a long id.
        return f"{cell:.15G}"
    if isinstance(cell, datetime.time) and not (cell.second or cell.microsecond):
        return f"{cell.hour}:{cell.minute:02}"
    return str(cell)
