"""Parts of a report, described once and shown in every form."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from capgauge.reports.figures import percent


class Rate(float):
    """A fraction that people read as a percentage."""


Cell = str | int | float | None


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    title: str = ""

    def numeric(self) -> list[bool]:
        """Which columns hold only numbers."""
        return [
            not any(isinstance(row[place], str) for row in self.rows)
            for place in range(len(self.header))
        ]

    def without(self, column: str) -> "Table":
        # From the right, since a user's own column on the left could have the same name.
        place = len(self.header) - 1 - self.header[::-1].index(column)
        header = [*self.header[:place], *self.header[place + 1 :]]
        return Table(header, [[*row[:place], *row[place + 1 :]] for row in self.rows], self.title)


class Dot(NamedTuple):
    label: str
    rate: float | None
    interval: tuple[float, float] | None = None


class Plot(NamedTuple):
    """Rates with their intervals, on one axis."""

    dots: Sequence[Dot]
    title: str = ""

    def table(self) -> Table:
        rows = [
            [dot.label, rate(dot.rate), *map(rate, dot.interval or (None, None))]
            for dot in self.dots
        ]
        return Table(["", "Rate", "95% from", "to"], rows, self.title)


class Point(NamedTuple):
    label: str
    x: float
    y: float


class Scatter(NamedTuple):
    """Points on two axes. Only a page can draw them."""

    x_label: str
    y_label: str
    points: Sequence[Point]
    joined: bool = False


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[str | Table | Plot | Scatter] = ()
    json: Mapping[str, Any] = field(default_factory=dict)
    """Keys to add to the JSON document."""
    first: bool = False
    """It belongs straight after the headline figures."""
    printed: bool = True
    """It is short enough for a terminal."""

    def written(self) -> Iterator[str | Table]:
        """The blocks, for a form that cannot draw."""
        for block in self.blocks:
            if not isinstance(block, Scatter):
                yield block.table() if isinstance(block, Plot) else block


def rate(fraction: float | None) -> Rate | None:
    return None if fraction is None else Rate(fraction)


def cell_text(cell: Cell) -> str:
    if cell is None or isinstance(cell, Rate):
        return percent(cell)
    if isinstance(cell, str):
        return cell
    return f"{cell:,}" if isinstance(cell, int) else f"{cell:,.2f}"
