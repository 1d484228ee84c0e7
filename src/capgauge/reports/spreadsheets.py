"""CSV and XLSX. Users' text stays text: no cell becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, islice
from tempfile import TemporaryDirectory
from traceback import clear_frames
from typing import Any
from zipfile import ZipFile

from rich.cells import cell_len

from capgauge.reports import rows, tables
from capgauge.reports.escape import printable
from capgauge.reports.how_read import how_read, set_aside
from capgauge.reports.own_files import WORKBOOK_COMMENT
from capgauge.reports.reading import caveats
from capgauge.reports.report import Report
from capgauge.reports.sections import Cell, Rate, Table

_STARTS_A_FORMULA = re.compile(r"\s*[-+=@－＋＝＠]|[\t\n]")
# Excel's limits.
_SHEET_ROWS = 1_048_576
_CELL_CHARACTERS = 32_767
_SHEET_NAME = 31
_CUT = "… [cut to fit a cell; --csv has it whole]"
_MEASURED_ROWS = 200
_NARROWEST, _WIDEST = 10, 48


def item_csv(report: Report) -> bytes:
    """A row for each item, or for each aligned token if the report asks for those."""
    return _csv(rows.tokens(report) if report.tokens else rows.items(report))


def table_csv(table: Table) -> bytes:
    return _csv([table.header, *table.rows])


def workbook(report: Report) -> bytes:
    return sheets_workbook(_sheets(report))


def sheets_workbook(sheets: Iterable[tuple[str, Iterable[Sequence[Cell]]]]) -> bytes:
    """Each sheet is a title and rows, of which the first is the header."""
    # Rows wait in files, which XlsxWriter would leave behind if it were stopped.
    with TemporaryDirectory(prefix="capgauge-", ignore_cleanup_errors=True) as scratch:
        book = _Book(scratch)
        for title, sheet in sheets:
            book.add(title, iter(sheet))
        return book.close()


def _csv(table: Iterable[Sequence[Cell]]) -> bytes:
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    stream = io.TextIOWrapper(content := io.BytesIO(), encoding="utf-8-sig", newline="")
    csv.writer(stream, quoting=csv.QUOTE_NONNUMERIC).writerows(
        [_inert(cell) if isinstance(cell, str) else cell for cell in row] for row in table
    )
    stream.flush()
    return content.getvalue()


def _inert(text: str) -> str:
    text = printable(text)
    return "'" + text if _STARTS_A_FORMULA.match(text) else text


def _sheets(report: Report) -> Iterator[tuple[str, Iterable[Sequence[Cell]]]]:
    yield "Items", rows.items(report)
    yield "Summary", rows.summary(report)
    if notes := [*caveats(report), *how_read(report)]:
        yield "Notes", [("note",), *zip(notes)]
    if report.comparison:
        yield "Pairs", rows.pairs(report.comparison)
    for column in report.by:
        yield f"By {column}", rows.groups(report, column)
    yield "Flags", rows.flags(report)
    yield "Errors", rows.errors(report)
    if report.tokens:
        yield "Tokens", rows.tokens(report)
    for section in (tables.terms(report), *report.sections, set_aside(report, None)):
        for block in section.written():
            if isinstance(block, Table):
                yield block.title or section.title, [block.header, *block.rows]


class _Book:
    def __init__(self, scratch: str) -> None:
        import xlsxwriter

        self._content = io.BytesIO()
        options = {"constant_memory": True, "use_zip64": True, "nan_inf_to_errors": True}
        self._book = xlsxwriter.Workbook(self._content, options | {"tmpdir": scratch})
        self._names = {"history"}  # Excel keeps that one for itself
        self._heading = self._book.add_format({"bold": True, "bottom": 1})
        self._text = self._book.add_format({"num_format": "@"})
        self._percent = self._book.add_format({"num_format": "0.0%"})

    def add(self, title: str, table: rows.Rows) -> None:
        """Rows past a sheet's limit go on to another."""
        header, first = next(table), next(table, None)
        while True:
            body = chain([first] if first else [], islice(table, _SHEET_ROWS - 2))
            self._fill(self._book.add_worksheet(self._free_name(title)), header, body)
            if not (first := next(table, None)):
                return

    def close(self) -> bytes:
        from xlsxwriter.exceptions import FileCreateError

        try:
            self._book.close()
        except FileCreateError as error:
            [cause] = error.args  # an OSError, such as a full disk
            clear_frames(cause.__traceback__)  # or the half-made zip complains as Python exits
            raise cause from None
        with ZipFile(self._content, "a") as archive:
            archive.comment = WORKBOOK_COMMENT
        return self._content.getvalue()

    def _fill(self, sheet: Any, header: Sequence[Cell], body: rows.Rows) -> None:
        opening = list(islice(body, _MEASURED_ROWS))
        for place, name in enumerate(map(str, header)):
            sheet.set_column(
                place, place, _width(name, (row[place : place + 1] for row in opening))
            )
            _write_text(sheet, 0, place, name, self._heading)
        number = 0
        for number, row in enumerate(chain(opening, body), 1):
            for place, cell in enumerate(row):
                if isinstance(cell, str):
                    _write_text(sheet, number, place, cell, self._text)
                elif cell is not None:
                    style = self._percent if isinstance(cell, Rate) else None
                    sheet.write_number(number, place, cell, style)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, number, len(header) - 1)

    def _free_name(self, title: str) -> str:
        stem = re.sub(r"[\[\]:*?/\\'\s]+", " ", printable(title)).strip() or "Table"
        endings = chain([""], (f" {number}" for number in count(2)))
        names = (stem[: _SHEET_NAME - len(ending)] + ending for ending in endings)
        name = next(name for name in names if name.lower() not in self._names)
        self._names.add(name.lower())
        return name


def _width(name: str, cells: Iterable[Sequence[Cell]]) -> int:
    texts = (cell[:_WIDEST] for cell in chain.from_iterable(cells) if isinstance(cell, str))
    with_filter_button = cell_len(name) + 2
    return min(max(_NARROWEST, with_filter_button, *map(cell_len, texts)) + 2, _WIDEST)


def _write_text(sheet: Any, row: int, column: int, text: str, style: Any) -> None:
    text = printable(text)
    if len(text) > _CELL_CHARACTERS:
        text = text[: _CELL_CHARACTERS - len(_CUT)] + _CUT
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would copy such a string into the sheet as XML.
        sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:], style)
    elif text:
        sheet.write_string(row, column, text, style)
