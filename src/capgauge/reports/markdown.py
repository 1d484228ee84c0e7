"""A report as GitHub's Markdown, short enough for a pull request."""

import re
from collections.abc import Iterator, Sequence

from capgauge.reports import tables
from capgauge.reports.escape import one_line
from capgauge.reports.how_read import how_read, set_aside
from capgauge.reports.reading import caveats, verdict_on_top
from capgauge.reports.report import Report, systems_of
from capgauge.reports.sections import Section, Table, cell_text
from capgauge.scoring.comparison import Comparison

# Markup, and whatever would start a list, a link or an emoji.
_ACTIVE = re.compile(
    r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|^[-+#=](?![\d.])|:(?=//|[\w+-]+:)|(?<=www)\."
)
_NUMBERED = re.compile(r"^(\d+)([.)] )")
# GitHub finds @names and #numbers after it has parsed, so a backslash cannot stop it.
_ENTITIES = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@&NoBreak;", "#": "#&NoBreak;"}
)
_GROUPS_A_ROW = 3


def markdown(report: Report) -> str:
    parts = [f"## {escaped(report.title or 'Caption accuracy')}", *_headline(report)]
    parts += [f"> {escaped(caveat)}" for caveat in caveats(report)]
    parts += map(section_markdown, report.sections_placed(first=True))
    parts += [
        section_markdown(tables.breakdown(report, column, report.share(_GROUPS_A_ROW)))
        for column in report.by
    ]
    parts += [_folded(section) for section in _details(report) if section.blocks]
    parts += map(section_markdown, report.sections_placed(first=False))
    parts.append("\n".join(f"- {escaped(line)}" for line in how_read(report)))
    parts.append(f"Signature: `{report.result.signature}`")
    return "\n\n".join(filter(None, parts)) + "\n"


def section_markdown(section: Section) -> str:
    body = _body(section)
    return f"### {escaped(section.title)}\n\n{body}" if body else ""


def escaped(text: str) -> str:
    marked = _ACTIVE.sub(lambda found: "\\" + found[0], one_line(text))
    return _NUMBERED.sub(r"\1\\\2", marked).translate(_ENTITIES)


def _headline(report: Report) -> Iterator[str]:
    for part in report.result.by("language").values():
        systems = systems_of(part, report.name)
        if isinstance(part, Comparison):
            yield f"**{escaped(verdict_on_top(part))}**"
        yield escaped(tables.scope(next(iter(systems.values()))) + ".")
        yield _table(tables.ranking(part, report.name))
        if isinstance(part, Comparison):
            yield _table(tables.pairs(part))
            yield f"<sub>{escaped(tables.PAIRS_NOTE)}</sub>"
        yield "\n".join(f"- {escaped(line)}" for line in tables.flag_summaries(systems))


def _details(report: Report) -> Iterator[Section]:
    yield tables.flags(report, report.top)
    if report.comparison:
        yield tables.wins(report.comparison, report.share(0.5))
    else:
        yield tables.worst_items(report.first, report.top)
    yield tables.unscored(report, report.top)
    yield tables.terms(report)
    yield set_aside(report, report.top)
    if report.is_worth_analysing:
        yield tables.error_analysis(report, report.share(0.5), report.share(0.3))


def _folded(section: Section) -> str:
    return f"<details><summary>{escaped(section.title)}</summary>\n\n{_body(section)}\n\n</details>"


def _body(section: Section) -> str:
    return "\n\n".join(
        escaped(block) if isinstance(block, str) else _table(block) for block in section.written()
    )


def _table(table: Table) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |"

    lines = [
        line(list(map(escaped, table.header))),
        line(["--:" if numeric else ":--" for numeric in table.numeric()]),
        *(line([escaped(cell_text(cell)) for cell in row]) for row in table.rows),
    ]
    return (f"**{escaped(table.title)}**\n\n" if table.title else "") + "\n".join(lines)
