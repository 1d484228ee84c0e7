"""Lines and tables on a terminal. Users' text is escaped, and nothing depends on colour."""

import os
import re
import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import TextIO
from unicodedata import bidirectional

import click
from rich.cells import cell_len, chop_cells

from capgauge.reports.escape import one_line, printable

_LEFT_TO_RIGHT = "\u200e"
_NUMERIC = re.compile(r"[-+−]?[\d.,:]+ ?(%|s)?|n/a|")
_NARROWEST = 12  # cells that a column of text keeps, however narrow the terminal
_GAP = "  "


def cell(text: str, width: int, *, right: bool = False) -> str:
    """`text` padded to `width`, and fenced so that right-to-left text stays in its column."""
    padding = " " * (width - cell_len(text))
    if not text.isascii() and any(bidirectional(c) in ("R", "AL") for c in text):
        text = _LEFT_TO_RIGHT + text + _LEFT_TO_RIGHT
    return padding + text if right else text + padding


def wrapped(text: str, width: int) -> list[str]:
    """`text` in lines of at most `width` cells, broken at spaces where it has them."""
    if cell_len(text) <= width:
        return [text]
    lines = [""]
    for word in re.findall(r" *[^ ]+", text):
        if cell_len(lines[-1] + word) <= width:
            lines[-1] += word
        else:
            lines += chop_cells(word.lstrip(" "), width)
    return [line for line in lines if line]


class Printer:
    def __init__(self, stream: TextIO | None = None, width: int | None = None) -> None:
        self._stream = stream or sys.stdout
        self._colour = self._stream.isatty() and not os.environ.get("NO_COLOR")
        self._started = False
        self.width = width or max(shutil.get_terminal_size((100, 24)).columns, 40)

    def styled(self, text: str, style: str) -> str:
        """`style` holds any of `bold`, `dim` and a colour's name."""
        if not self._colour or not style:
            return text
        words = style.split()
        colour = next((word for word in words if word not in ("bold", "dim")), None)
        return click.style(
            text, fg=colour, bold="bold" in words or None, dim="dim" in words or None
        )

    def write(self, escaped: str) -> None:
        """Print a line that the caller has escaped and laid out."""
        self._started = True
        click.echo(escaped.rstrip(" "), self._stream, color=self._colour)

    def line(self, text: str = "", style: str = "", *, wrap: bool = True) -> None:
        for paragraph in printable(text).split("\n"):
            for part in wrapped(paragraph, self.width) if wrap else [paragraph]:
                self.write(self.styled(part, style))

    def heading(self, text: str) -> None:
        if self._started:
            self.line()
        self.line(text, "bold")

    def table(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Numbers line up on the right, and long text wraps inside its column."""
        table = [[_text(value) for value in row] for row in (header, *rows)]
        columns = list(zip(*table, strict=True))
        numeric = [all(map(_NUMERIC.fullmatch, column[1:])) for column in columns]
        widths = [max(map(cell_len, column)) for column in columns]
        excess = sum(widths) + len(_GAP) * (len(widths) - 1) - self.width
        # The first column names the row, and a name that is cut in two cannot be searched for.
        flexible = [place for place in range(1, len(widths)) if not numeric[place]]
        while excess > 0 and flexible:
            widest = max(flexible, key=widths.__getitem__)
            if widths[widest] <= _NARROWEST:
                break
            others = [widths[place] for place in flexible if place != widest]
            cut = min(excess, max(widths[widest] - max([_NARROWEST, *others]), 1))
            widths[widest] -= cut
            excess -= cut
        for number, row in enumerate(table):
            parts = list(map(wrapped, row, widths))
            for depth in range(max(map(len, parts))):
                cells = (
                    cell(part[depth] if depth < len(part) else "", width, right=right)
                    for part, width, right in zip(parts, widths, numeric, strict=True)
                )
                self.write(self.styled(_GAP.join(cells).rstrip(" "), "" if number else "dim"))


def _text(value: object) -> str:
    return f"{value:,}" if type(value) is int else one_line(str(value))
