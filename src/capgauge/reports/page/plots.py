"""Where a plot's marks go. Places are percentages, so a plot fits any width without a script."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from rich.cells import cell_len

from capgauge.reports.figures import percent
from capgauge.reports.sections import Plot, Rate, Scatter
from capgauge.scoring.intervals import Interval

_TICKS = 5
_SHORT_LABEL = 11  # cells
_REACH = 2.5  # times the furthest value; a wider interval runs off the axis


class Axis:
    def __init__(self, values: Iterable[float], label: Callable[[float], str]) -> None:
        """From zero, or below it, to a round number past every value."""
        ends = [0.0, *values]
        rough = (max(ends) - min(ends) or 0.01) / _TICKS
        power = 10.0 ** floor(log10(rough))
        step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
        first = floor(min(ends) / step)
        last = max(ceil(max(ends) / step - 1e-9), first + 1)
        self.low, self.high = first * step, last * step
        self.ticks = [(self.place(n * step), label(n * step)) for n in range(first, last + 1)]

    def place(self, value: float) -> float:
        return round(100 * min(max((value - self.low) / (self.high - self.low), 0), 1), 2)


class Mark(NamedTuple):
    series: int
    value: float | None
    interval: Interval | None
    text: str
    name: str = ""


class Row(NamedTuple):
    label: str
    marks: Sequence[Mark]
    item: str | None = None
    """The id of the item that it stands for."""

    @property
    def has_lanes(self) -> bool:
        """Pooled rates each have a line, for their intervals. An item's rates share one."""
        return self.item is None


class DotPlot(NamedTuple):
    title: str
    rows: Sequence[Row]
    axis: Axis
    note: str = ""

    @property
    def has_long_labels(self) -> bool:
        return any(cell_len(row.label) > _SHORT_LABEL for row in self.rows)


class PlacedPoint(NamedTuple):
    label: str
    x: float
    y: float


class ScatterPlot(NamedTuple):
    source: Scatter
    across: Axis
    up: Axis
    points: Sequence[PlacedPoint]


def dot_plot(title: str, rows: Sequence[Row], note: str = "", unit: str = "%") -> DotPlot:
    marks = [mark for row in rows for mark in row.marks]
    values = [mark.value for mark in marks if mark.value is not None]
    reach = _REACH * max(map(abs, values), default=0) or 1
    ends = [min(max(end, -reach), reach) for mark in marks for end in mark.interval or ()]
    return DotPlot(title, rows, Axis(values + ends, lambda value: f"{100 * value:g}{unit}"), note)


def from_plot(plot: Plot) -> DotPlot:
    rows = [
        Row(dot.label, [Mark(0, dot.rate, dot.interval, percent(dot.rate))]) for dot in plot.dots
    ]
    return dot_plot(plot.title, rows)


def from_scatter(scatter: Scatter) -> ScatterPlot:
    across = _axis_of([point.x for point in scatter.points])
    up = _axis_of([point.y for point in scatter.points])
    points = [
        PlacedPoint(label, across.place(x), round(100 - up.place(y), 2))
        for label, x, y in scatter.points
    ]
    return ScatterPlot(scatter, across, up, points)


def _axis_of(values: Sequence[float]) -> Axis:
    if any(isinstance(value, Rate) for value in values):
        return Axis(values, lambda value: f"{100 * value:g}%")
    return Axis(values, "{:g}".format)
