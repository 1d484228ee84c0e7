"""A report's data as plain rows, for spreadsheets. Each generator yields its header first."""

from collections import Counter
from collections.abc import Iterator, Sequence

from capgauge.reports import tables
from capgauge.reports.report import Report, systems_of
from capgauge.reports.sections import Cell, rate
from capgauge.scoring import Counts, Item, Score
from capgauge.scoring.comparison import Comparison

Rows = Iterator[Sequence[Cell]]

_COUNTS = ("n", "substitutions", "deletions", "insertions", "errors", "error_rate", "accuracy")
_SCORE = ("items", *_COUNTS, "error_rate_from", "error_rate_to")
_ITEM = ("id", "system", "language", *_COUNTS, "literal_error_rate", "flags")


def summary(report: Report) -> Rows:
    more = ("literal_error_rate", "flags", "unscored", "signature")
    yield "system", "language", "unit", *_SCORE, *more
    for code, part in report.result.by("language").items():
        for name, score in systems_of(part, report.name).items():
            literal = rate(score.literal.error_rate if score.literal else None)
            flags, unscored = sum(score.flag_counts.values()), len(score.unscored)
            yield name, code, score.unit, *_score(score), literal, flags, unscored, score.signature


def pairs(comparison: Comparison) -> Rows:
    yield (
        "a",
        "b",
        "language",
        "difference",
        "difference_from",
        "difference_to",
        "p_value",
        "verdict",
    )
    for pair in comparison.pairs:
        figures = map(rate, (pair.difference, *(pair.interval or (None, None))))
        yield pair.a, pair.b, pair.language, *figures, pair.p_value, pair.verdict


def groups(report: Report, column: str) -> Rows:
    yield column, "system", *_SCORE
    for value, systems in tables.groups(report, column):
        for name, score in systems.items():
            yield value, name, *_score(score)


def items(report: Report) -> Rows:
    """Every item of every system. One that was not scored has a reason and no figures."""
    own = (*_ITEM, "reference", "hypothesis", "unscored")
    names = (name for score in report.scores.values() for name in score.column_names())
    columns = [name for name in dict.fromkeys(names) if name not in own]
    yield *own, *columns
    for name, item in _each_item(report):
        kinds = Counter(flag.kind for flag in item.flags)
        known = item.columns
        yield (
            *(item.id, name, item.language, *_counts(item.counts), rate(item.literal.error_rate)),
            ", ".join(f"{count} {kind}" for kind, count in kinds.items()),
            *(item.reference.text, item.hypothesis.text, None),
            *(known.get(column) for column in columns),
        )
    for name, score in report.scores.items():
        for id, reason, _, language in score.unscored:
            yield id, name, language, *[None] * (len(own) - 4), reason, *[None] * len(columns)


def tokens(report: Report) -> Rows:
    texts = ("reference", "hypothesis", "reference_working", "hypothesis_working")
    yield "id", "system", "position", "kind", *texts, *_COUNTS[:4], "time", "end_time"
    for name, item in _each_item(report):
        alignment = item.alignment
        join = (" " if item.unit == "word" else "").join
        for position, column in enumerate(alignment.columns(), 1):
            first, last, hyp_first, hyp_last = column.span
            yield (
                *(item.id, name, position, column.operation or column.kind, *column.written),
                join(alignment.reference.tokens[first:last]),
                join(alignment.hypothesis.tokens[hyp_first:hyp_last]),
                *_counts(column.counts)[:4],
                *column.times,
            )


def flags(report: Report) -> Rows:
    yield "id", "system", "kind", "reference", "hypothesis", "time", "end_time"
    for name, score in report.scores.items():
        for item in score.flagged():
            for flag in item.flags:
                yield (
                    item.id,
                    name,
                    flag.kind,
                    flag.reference,
                    flag.hypothesis,
                    flag.time,
                    flag.end_time,
                )


def errors(report: Report) -> Rows:
    yield "system", "kind", "reference", "hypothesis", "times", "said", "items_analysed"
    for name, analysis in report.analyses.items():
        for kind, found in (
            ("substitution", analysis.substitutions),
            ("deletion", analysis.deletions),
            ("insertion", analysis.insertions),
        ):
            yield from ((name, kind, *entry, None, analysis.analysed) for entry in found)
        for text, missed, said in analysis.missed:
            yield name, "missed", text, None, missed, said, analysis.analysed


def _each_item(report: Report) -> Iterator[tuple[str, Item]]:
    for name, score in report.scores.items():
        task = f"Writing rows for {name}"
        score.complete(flags=True, progress=report.progress)
        for done, item in enumerate(score.items, 1):
            yield name, item
            report.progress(task, done, len(score.items))


def _counts(counts: Counts) -> tuple[Cell, ...]:
    edits = counts.substitutions, counts.deletions, counts.insertions, counts.errors
    return counts.n, *edits, rate(counts.error_rate), rate(counts.accuracy)


def _score(score: Score) -> tuple[Cell, ...]:
    interval = map(rate, score.interval or (None, None))
    return len(score.items), *_counts(score.tally.total()), *interval
