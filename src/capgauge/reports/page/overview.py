"""The top of a page: the headline for each language, and the plots of where errors fall."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from capgauge.reports import tables
from capgauge.reports.figures import language_name, percent, plural, points
from capgauge.reports.page.plots import DotPlot, Mark, Row, dot_plot
from capgauge.reports.reading import plain_reading, verdict_on_top
from capgauge.reports.report import Report, systems_of
from capgauge.scoring import Score
from capgauge.scoring.comparison import Comparison

_GROUPS = 24
_ITEMS = 48
_ITEMS_OF_MANY = 21


class Headline(NamedTuple):
    scope: str
    systems: Mapping[str, Score]
    reading: Sequence[str]
    comparison: Comparison | None = None
    verdict: str = ""
    differences: DotPlot | None = None


def headlines(report: Report) -> Iterator[Headline]:
    for part in report.result.by("language").values():
        systems = systems_of(part, report.name)
        name, best = next(iter(systems.items()))
        if isinstance(part, Score):
            yield Headline(tables.scope(best), systems, list(plain_reading(best, "These captions")))
            continue
        rows = [
            Row(pair.a, [Mark(-1, pair.difference, pair.interval, points(pair.difference))])
            for pair in part.pairs
        ]
        reading = list(plain_reading(best, f"“{name}”"))
        differences = dot_plot("", rows, unit="")
        yield Headline(
            tables.scope(best), systems, reading, part, verdict_on_top(part), differences
        )


def shown_columns(report: Report) -> list[str]:
    """Those that were asked for, and tags. A page is passed on, so it holds no other."""
    tags = [name for name in report.first.column_names() if name.casefold() in ("tag", "tags")]
    asked = any(column.casefold() in ("tag", "tags") for column in report.by)
    return [*report.by, *([] if asked else tags[:1])]


def group_plots(report: Report) -> Iterator[DotPlot]:
    for column in shown_columns(report):
        if column not in report.by and len(report.first.by(column)) < 2:
            continue
        shown, more = tables.largest_groups(report, column, None if report.top is None else _GROUPS)
        rows = [_pooled(value, systems) for value, systems in shown]
        note = "A line is a 95% interval, which takes at least two items."
        if more:
            note += f" These are the largest, with {plural(more, 'group')} left out."
        yield dot_plot(f"By {column}", rows, note)


def item_plots(report: Report) -> Iterator[DotPlot]:
    parts = report.result.by("language")
    for code, part in parts.items():
        own = systems_of(part, report.name)
        systems = {name: own[name] for name in report.systems}
        rows, note = _item_rows(systems)
        if len(rows) > 1:
            title = f"By item, {language_name(code)}" if len(parts) > 1 else "By item"
            yield dot_plot(title, [_pooled("All", systems), *rows], note)


def _item_rows(systems: Mapping[str, Score]) -> tuple[list[Row], str]:
    first = next(iter(systems.values()))
    errors = map(sum, zip(*(score.tally.errors() for score in systems.values()), strict=True))
    sizes = zip(errors, first.tally.n, strict=True)
    rates = {place: wrong / n for place, (wrong, n) in enumerate(sizes) if n}
    places = sorted(rates, key=rates.__getitem__, reverse=True)
    note = "A line is the 95% interval of the pooled rate."
    if len(places) > _ITEMS:
        # The very worst of many would squeeze all the rest against zero.
        steps = range(1, 2 * _ITEMS_OF_MANY, 2)
        places = [places[step * len(places) // (2 * _ITEMS_OF_MANY)] for step in steps]
        note += (
            f" These are {len(places)} of {len(rates):,} items, evenly spaced from worst to best."
        )
    rows = []
    for place in places:
        own = [(name, score.tally[place].error_rate) for name, score in systems.items()]
        marks = [Mark(n, rate, None, percent(rate), name) for n, (name, rate) in enumerate(own)]
        rows.append(Row(first.ids[place], marks, first.ids[place]))
    return rows, note


def _pooled(label: str, systems: Mapping[str, Score]) -> Row:
    marks = []
    for series, (name, score) in enumerate(systems.items()):
        rate = score.tally.total().error_rate
        marks.append(Mark(series, rate, score.interval, percent(rate), name))
    return Row(label, marks)
