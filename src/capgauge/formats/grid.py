"""A table as a header and rows of strings, whichever kind of file it came from."""

from collections.abc import Sequence
from dataclasses import dataclass

from capgauge.formats.columns import column_key, count_known

TITLE_ROWS = 30  # how far down a header is looked for


@dataclass(slots=True)
class Table:
    header: list[str]
    rows: list[list[str]]
    """Each as wide as the header. Empty rows are left out."""
    lines: Sequence[int]
    """The line of the file on which each row starts."""

    def find(self, *names: str) -> int | None:
        """The column with the first of these names that any has, ignoring case and separators."""
        keys = [column_key(name) for name in self.header]
        for name in names:
            if name in self.header:
                return self.header.index(name)
            if column_key(name) in keys:
                return keys.index(column_key(name))
        return None

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]


def find_header(rows: Sequence[Sequence[str]], known: Sequence[str]) -> tuple[int, int]:
    """The index of the header among a table's first rows, and how many known names it has."""
    widths = [sum(bool(cell.strip()) for cell in row) for row in rows]
    # A title has one cell. So has a table of one column, whose header then comes first.
    widest = max(widths, default=0)
    first = next((index for index, width in enumerate(widths) if width >= min(widest, 2)), 0)
    counts = [count_known(row, known) for row in rows]
    best = max(range(len(rows)), key=lambda index: (counts[index], widths[index]), default=0)
    if not any(counts):
        return first, 0
    if counts[best] == 1:
        # One usual name further down may be a spoken word.
        best = first if counts[first] and counts.index(1) >= first else counts.index(1)
        if widths[best] > 1 and best > first and widths[first] >= widths[best]:
            return first, 0
    else:
        best = counts.index(counts[best])
    return best, counts[best]
