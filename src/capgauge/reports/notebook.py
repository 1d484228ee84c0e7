"""A score or a comparison in a notebook, as plain tables that take on its theme."""

from capgauge.reports import tables
from capgauge.reports.how_read import how_read
from capgauge.reports.page.templating import render
from capgauge.reports.reading import caveats, verdict_on_top
from capgauge.reports.report import Report, systems_of
from capgauge.reports.sections import Table
from capgauge.scoring import Score
from capgauge.scoring.comparison import Comparison

_LISTED = 5


def notebook_html(result: Score | Comparison) -> str:
    report = Report(result)
    blocks: list[str | Table] = []
    for part in result.by("language").values():
        systems = systems_of(part, report.name)
        ranking = tables.naming_systems(tables.ranking(part, report.name), report)
        blocks.append(ranking._replace(title=tables.scope(next(iter(systems.values())))))
        if isinstance(part, Comparison):
            blocks += [verdict_on_top(part), tables.pairs(part)]
    blocks += caveats(report)
    blocks += tables.flag_summaries(report.systems)
    if isinstance(result, Score):
        for section in (tables.flags(report, _LISTED), tables.worst_items(result, _LISTED)):
            found = (block for block in section.blocks if isinstance(block, Table))
            blocks += [table._replace(title=section.title) for table in found]
    blocks += how_read(report)
    return render("notebook.html", blocks=blocks, signature=result.signature)
