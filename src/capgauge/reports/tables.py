"""The tables that the terminal, the page, Markdown and the workbook share."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest

from capgauge.reports.figures import (
    chosen_flags,
    clock,
    flag_summary,
    language_name,
    percent,
    plural,
    unit_name,
)
from capgauge.reports.reading import difference_texts, p_text
from capgauge.reports.report import Report, systems_of
from capgauge.reports.sections import Cell, Section, Table, rate
from capgauge.scoring import Counts, Score
from capgauge.scoring.analysis import Analysis, Confusion, Example
from capgauge.scoring.comparison import Comparison
from capgauge.scoring.intervals import Interval
from capgauge.scoring.verdicts import cluster_name

PAIRS_NOTE = (
    "A difference is the first system's error rate less the second's, in percentage points. "
    "Verdicts follow the p-value, from a sign-flip test with Holm's correction."
)
NOTHING = "(nothing)"
_LONGEST_QUOTE = 240
_COUNTS = ("Error rate", "N", "S", "D", "I")


def interval_text(interval: Interval | None) -> str:
    return " to ".join(map(percent, interval)) if interval else percent(None)


def quote(text: str, longest: int = _LONGEST_QUOTE) -> str:
    return text[:longest] + "…" if len(text) > longest else text or NOTHING


def left_out(count: int, noun: str) -> list[str]:
    """A line for what a list does not show, if there is any."""
    more = plural(count, f"more {noun}")
    return [f"… and {more}; --top N or --all shows more."] if count > 0 else []


def scope(score: Score) -> str:
    """What the figures of one language are of."""
    size = (
        f"{plural(len(score.items), 'item')}, {plural(sum(score.tally.n), unit_name(score.unit))}"
    )
    clusters = f", intervals over {cluster_name(score)}" if score.cluster_column else ""
    return f"{language_name(score.language)}, {score.profile} profile, {size}{clusters}"


def ranking(result: Score | Comparison, name: str, *, flagged: bool = True) -> Table:
    """The headline figures of a result in one language."""
    rows: list[list[Cell]] = []
    for system, score in systems_of(result, name).items():
        total, literal = score.tally.total(), score.literal
        figures = rate(total.accuracy), rate(total.error_rate), interval_text(score.interval)
        flags = sum(score.flag_counts.values()) if flagged and score.items else None
        rows.append([system, *figures, rate(literal.accuracy if literal else None), flags])
    header = ["System", "Accuracy", "Error rate", "95% interval", "Literal accuracy", "Flags"]
    if isinstance(result, Comparison):
        header.append("Coverage")
        for row, (scored, references, _) in zip(rows, result.coverage.values(), strict=True):
            row.append(f"{scored:,} of {references:,}")
    return Table(header, rows) if flagged else Table(header, rows).without("Flags")


def pairs(comparison: Comparison) -> Table:
    rows = [
        (f"{pair.a} – {pair.b}", *difference_texts(pair), p_text(pair), pair.verdict)
        for pair in comparison.pairs
    ]
    return Table(("Pair", "Difference", "95% interval", "p", "Verdict"), rows)


def groups(report: Report, column: str) -> Iterator[tuple[str, dict[str, Score]]]:
    """Each value of a column with its systems' scores, one language at a time."""
    mixed = report.result.language is None and column != "language"
    for value, part in report.result.by(column).items():
        for code, one in part.by("language").items():
            systems = systems_of(one, report.name) if isinstance(one, Score) else one.shared
            yield f"{value} ({code})" if mixed else value, {n: systems[n] for n in report.systems}


def largest_groups(
    report: Report, column: str, limit: int | None
) -> tuple[list[tuple[str, dict[str, Score]]], int]:
    """The `limit` groups with the most items, in their own order, and how many others there are."""
    found = list(groups(report, column))
    sizes = [len(next(iter(systems.values())).items) for _, systems in found]
    kept = sorted(sorted(range(len(found)), key=lambda place: -sizes[place])[:limit])
    return [found[place] for place in kept], len(found) - len(kept)


def breakdown(report: Report, column: str, limit: int | None) -> Section:
    shown, more = largest_groups(report, column, limit)
    rows: list[list[Cell]] = []
    for value, systems in shown:
        for name, score in systems.items():
            figures = len(score.items), *_counts(score.tally.total())
            rows.append([value, name, *figures, interval_text(score.interval)])
    table = Table([column, "System", "Items", *_COUNTS, "95% interval"], rows)
    blocks = [naming_systems(table, report)] if rows else []
    return Section(f"By {column}", [*blocks, *left_out(more, "group")])


def worst_items(score: Score, limit: int | None, *, flagged: bool = True) -> Section:
    rows = [
        (item.id, *_counts(item.counts), len(item.flags) if flagged else None, item.language)
        for item in score.worst(limit)
    ]
    table = Table(("Item", *_COUNTS, "Flags", "Language"), rows)
    table = table if flagged else table.without("Flags")
    blocks = [table.without("Language") if score.language else table] if rows else []
    return Section("Items, worst first", [*blocks, *left_out(len(score.items) - len(rows), "item")])


def wins(comparison: Comparison, limit: int | None) -> Section:
    blocks: list[str | Table] = []
    for name, own in comparison.wins(limit).items():
        rows = [
            (
                *(win.id, win.runner_up_counts.errors - win.counts.errors),
                *(
                    rate(win.counts.error_rate),
                    win.runner_up,
                    rate(win.runner_up_counts.error_rate),
                ),
            )
            for win in own
        ]
        header = ("Item", "Fewer errors", "Error rate", "Next best", "Its rate")
        blocks.append(Table(header, rows, name) if rows else f"{name} wins no item outright.")
    return Section("Where each system wins most", blocks)


def flags(report: Report, limit: int | None) -> Section:
    """At most `limit` flags for each system."""
    if not report.has_flags:
        return Section(
            "Flags",
            ["Not looked for in so much text under this profile. --all finds them."],
        )
    longest = sys.maxsize if limit is None else 80
    rows = [
        (
            *(flag.kind, name, item.id, clock(flag.time)),
            *(quote(flag.reference, longest), quote(flag.hypothesis, longest)),
        )
        for name, score in report.systems.items()
        for item, flag in chosen_flags(score, limit)
    ]
    table = Table(("Flag", "System", "Item", "Time", "Reference", "Hypothesis"), rows)
    if not any(row[3] for row in rows):
        table = table.without("Time")
    if len(report.first.items) == 1:
        table = table.without("Item")
    more = sum(sum(score.flag_counts.values()) for score in report.systems.values()) - len(rows)
    kinds = flag_summaries(report.systems) if report.comparison else []
    blocks: list[str | Table] = [*kinds, naming_systems(table, report)] if rows else []
    return Section("Check these: the meaning may have changed", [*blocks, *left_out(more, "flag")])


def flag_summaries(systems: Mapping[str, Score]) -> list[str]:
    return [f"Flags of {name}: {flag_summary(score)}" for name, score in systems.items()]


def unscored(report: Report, limit: int | None) -> Section:
    rows = [
        (item.id, name, item.reason)
        for name, score in report.scores.items()
        for item in score.unscored[:limit]
    ]
    more = sum(len(score.unscored) for score in report.scores.values()) - len(rows)
    blocks = [naming_systems(Table(("Item", "System", "Reason"), rows), report)] if rows else []
    return Section("Unscored", [*blocks, *left_out(more, "item")])


def terms(report: Report) -> Section:
    rows = [
        (term, name, c.said, c.recognised, c.invented, rate(c.recall), rate(c.precision))
        for term in report.first.terms
        for name, score in report.systems.items()
        for c in [score.terms[term]]
    ]
    header = ("Term", "System", "Said", "Recognised", "Invented", "Recall", "Precision")
    return Section("Terms", [naming_systems(Table(header, rows), report)] if rows else [])


def confusions(analysis: Analysis, score: Score, limit: int | None, title: str = "") -> Table:
    """The commonest errors of each kind, side by side."""

    def listed(found: Sequence[Confusion]) -> list[str]:
        return [
            " → ".join(quote(text, 30) for text in (said, shown) if text) + f" ×{times:,}"
            for said, shown, times in found[:limit]
        ]

    missed = [f"{quote(m.text, 30)}, {m.missed:,} of {m.said:,}" for m in analysis.missed[:limit]]
    lists = map(listed, (analysis.substitutions, analysis.deletions, analysis.insertions))
    header = ("Substituted", "Deleted", "Inserted", f"Most missed {unit_name(score.unit)}s")
    return Table(header, list(zip_longest(*lists, missed, fillvalue="")), title)


def sampled(analysis: Analysis, score: Score) -> list[str]:
    if analysis.analysed == len(score.items):
        return []
    return [
        f"Counted in a random {analysis.analysed:,} of the {len(score.items):,} items; "
        "--all reads every one."
    ]


def error_analysis(report: Report, limit: int | None, worst: int | None) -> Section:
    blocks: list[str | Table] = []
    for name, analysis in report.analyses.items():
        score = report.systems[name]
        table = confusions(analysis, score, limit, name if report.comparison else "")
        if table.rows:
            blocks += [table, *sampled(analysis, score)]
        if examples := analysis.worst_sentences[:worst]:
            whose = f" of {name}" if report.comparison else ""
            blocks.append(_sentences(examples, f"Worst sentences{whose}"))
    return Section("Commonest errors", blocks)


def _sentences(examples: Sequence[Example], title: str) -> Table:
    rows: list[Sequence[Cell]] = [
        (id, sentence.counts.errors, sentence.counts.n, *map(quote, sentence.written))
        for id, _, sentence in examples
    ]
    return Table(("Item", "Errors", "N", "Reference", "Hypothesis"), rows, title)


def naming_systems(table: Table, report: Report) -> Table:
    """A lone system needs no column for its name."""
    return table if report.comparison else table.without("System")


def _counts(counts: Counts) -> tuple[Cell, ...]:
    edits = counts.substitutions, counts.deletions, counts.insertions
    return rate(counts.error_rate), counts.n, *edits
