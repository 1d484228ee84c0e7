"""A score or a comparison on a terminal."""

from collections.abc import Iterator

from capgauge.reports import tables
from capgauge.reports.figures import (
    counts_summary,
    flag_summary,
    language_name,
    percent,
    plural,
    rate_name,
)
from capgauge.reports.how_read import how_read, set_aside
from capgauge.reports.printing import Printer
from capgauge.reports.reading import caveats, verdict_on_top
from capgauge.reports.report import Report
from capgauge.reports.sections import Section
from capgauge.reports.terminal_alignment import LEGEND, print_alignment
from capgauge.reports.terminal_sections import print_section, print_table
from capgauge.scoring import Counts, Score
from capgauge.scoring.comparison import Comparison
from capgauge.scoring.verdicts import cluster_name

_LONG = 200  # tokens in an average item; of such items only a few are aligned


def print_report(printer: Printer, report: Report) -> None:
    if report.comparison:
        _print_ranking(printer, report.comparison, flagged=report.has_flags)
    else:
        _print_headline(printer, report.first, flagged=report.has_flags)
    for caveat in caveats(report):
        printer.line(caveat, "yellow")
    for section in _sections(report):
        print_section(printer, section)
    if not report.comparison:
        _print_alignments(printer, report)
    if report.is_worth_analysing:
        worst = report.share(0.1 if report.comparison else 0.2)
        print_section(printer, tables.error_analysis(report, report.share(0.5), worst))
    if report.top is None:
        print_section(printer, set_aside(report, None))
    printer.line()
    for line in how_read(report):
        printer.line(line, "dim")
    printer.line(f"Signature: {report.result.signature}", "dim", wrap=False)


def _print_headline(printer: Printer, score: Score, *, flagged: bool) -> None:
    for place, (code, part) in enumerate(score.by("language").items()):
        total, literal = part.total or Counts(), part.literal or Counts()
        if place:
            printer.line()
        about = f"{language_name(code)}, {part.profile}, {plural(len(part.items), 'item')}"
        if total.n:
            figures = f"Accuracy {percent(total.accuracy)}, {rate_name(part.unit)}"
            printer.line(f"{figures} {percent(total.error_rate)} ({about})", "bold")
        else:
            printer.line(f"No error rate: no reference speech was scored ({about})", "bold")
        rows = {"Counts": counts_summary(total)}
        if total.n:
            accuracy, rate = percent(literal.accuracy), percent(literal.error_rate)
            rows["Literal"] = f"accuracy {accuracy}, error rate {rate}, {counts_summary(literal)}"
        if part.interval:
            interval = tables.interval_text(part.interval)
            rows["95% interval"] = f"error rate {interval}, over {cluster_name(part)}"
        if total.n and len(part.items) > 1:
            rows["Mean"] = f"{percent(part.mean_error_rate)}, the mean of the items' error rates"
        if part.items and flagged:
            rows["Flags"] = flag_summary(part)
        for name, value in rows.items():
            printer.line(f"  {name:<12}  {value}")


def _print_ranking(printer: Printer, comparison: Comparison, *, flagged: bool) -> None:
    for place, part in enumerate(comparison.by("language").values()):
        if place:
            printer.line()
        printer.line(verdict_on_top(part), "bold")
        printer.line(tables.scope(next(iter(part.systems.values()))), "dim")
        printer.line()
        print_table(printer, tables.ranking(part, "", flagged=flagged))
        printer.line()
        print_table(printer, tables.pairs(part))
    printer.line(tables.PAIRS_NOTE, "dim")


def _sections(report: Report) -> Iterator[Section]:
    yield from report.sections_placed(first=True)
    for column in report.by:
        yield tables.breakdown(report, column, report.share(5))
    if report.comparison:
        yield tables.wins(report.comparison, report.share(0.5))
    elif len(report.first.items) > 1:
        yield tables.worst_items(report.first, report.top, flagged=report.has_flags)
    yield tables.unscored(report, report.top)
    yield tables.terms(report)
    yield tables.flags(report, report.share(0.5 if report.comparison else 1.6))
    yield from report.sections_placed(first=False)


def _print_alignments(printer: Printer, report: Report) -> None:
    score = report.first
    items, passages = report.top, report.share(3 / min(len(score.items) or 1, 10))
    if len(score.items) > 1 and sum(score.tally.n) > _LONG * len(score.items):
        items, passages = report.share(0.3), report.share(0.2)
    differing = (item for item in score.worst(items) if item.counts.errors or item.literal.errors)
    for place, item in enumerate(differing):
        if not place:
            printer.heading("Alignment")
            printer.line(LEGEND, "dim")
        printer.heading(f"{item.id}: {percent(item.counts.error_rate)}")
        print_alignment(printer, item.alignment, passages)
