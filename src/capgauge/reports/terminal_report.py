"""A whole report on a terminal: a score or a comparison, its sections and its error analysis."""

from capgauge.reports import tables
from capgauge.reports.figures import flag_summary
from capgauge.reports.printing import Printer
from capgauge.reports.reading import caveats, verdict_on_top
from capgauge.reports.report import Report
from capgauge.reports.sections import Section
from capgauge.reports.terminal import print_score, print_signature
from capgauge.reports.terminal_sections import print_section, print_table
from capgauge.scoring.comparison import Comparison

_GROUPS_A_ROW = 5  # for each row that --top allows


def print_report(printer: Printer, report: Report) -> None:
    if report.comparison:
        print_ranking(printer, report.comparison)
        for caveat in caveats(report):
            printer.line(caveat, "yellow")
    else:
        print_score(printer, report.first, report.top, report.by)
    for section in report.sections_placed(first=True):
        print_section(printer, section)
    if report.comparison:
        for section in _comparison_details(report, report.comparison):
            print_section(printer, section)
    if report.is_worth_analysing:
        print_section(printer, tables.error_analysis(report, report.share(0.5), report.share(0.2)))
    for section in report.sections_placed(first=False):
        print_section(printer, section)
    print_signature(printer, report.result.signature)


def print_ranking(printer: Printer, comparison: Comparison) -> None:
    for place, part in enumerate(comparison.by("language").values()):
        if place:
            printer.line()
        printer.line(verdict_on_top(part), "bold")
        printer.line(tables.scope(next(iter(part.systems.values()))), "dim")
        printer.line()
        print_table(printer, tables.ranking(part, ""))
        printer.line()
        print_table(printer, tables.pairs(part))
    printer.line(tables.PAIRS_NOTE, "dim")


def _comparison_details(report: Report, comparison: Comparison) -> list[Section]:
    flags = tables.flags(report, report.share(0.5))
    kinds = [f"{name}: {flag_summary(score)}" for name, score in report.systems.items()]
    return [
        *(tables.breakdown(report, column, report.share(_GROUPS_A_ROW)) for column in report.by),
        tables.wins(comparison, report.share(0.5)),
        tables.unscored(report, report.top),
        tables.terms(report),
        Section(flags.title, [*kinds, *flags.blocks] if flags.blocks else []),
    ]
