"""Any kind of table as rows of strings."""

import os
from collections.abc import Sequence

from capgauge.formats.catalog import format_of
from capgauge.formats.file import File
from capgauge.formats.grid import Table
from capgauge.formats.options import ReadOptions

__all__ = ["Table", "read_rows", "table_of"]


def read_rows(
    path: str | os.PathLike[str], *, known: Sequence[str] = (), encoding: str | None = None
) -> Table:
    """Read CSV, TSV, XLSX, JSON Lines or a JSON array.

    `known` are headers to expect, which help to find the separator and the header under a title.
    """
    file = File.open(path, ReadOptions(encoding=encoding))
    return table_of(file, format_of(file), known, with_lists=True)


def table_of(file: File, format: str, known: Sequence[str], *, with_lists: bool = False) -> Table:
    if format == "xlsx":
        from capgauge.formats.xlsx import workbook_table

        return workbook_table(file, known)
    if format in ("json", "jsonl"):
        from capgauge.formats.records import json_values, records_table

        return records_table(file, json_values(file), with_lists=with_lists)
    from capgauge.formats.delimited import delimited_table

    return delimited_table(file, "\t" if format == "tsv" else ",", known)
