"""A whole report as JSON: a score or a comparison, its error analysis and its sections."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from capgauge.reports.json_output import counts_json, score_json
from capgauge.reports.report import Report
from capgauge.scoring import Score
from capgauge.scoring.analysis import Analysis, Example
from capgauge.scoring.comparison import Comparison, Win

MOST_ALIGNED = 10_000  # items; a million alignments are a gigabyte that few would read


def report_json(report: Report, *, detail: bool = True) -> dict[str, Any]:
    """`detail` adds each item's alignment, and the error analysis."""
    aligned = detail and (report.top is None or len(report.first.items) <= MOST_ALIGNED)
    describe = partial(score_json, aligned=aligned, flagged=report.has_flags)
    if report.comparison:
        document = comparison_json(report.comparison, report.by, report.top, describe)
        systems = document["systems"]
    else:
        document = describe(report.first, report.by)
        systems = {report.name: document}
    for name, analysis in report.analyses.items() if detail else ():
        systems[name]["analysis"] = analysis_json(analysis)
    for section in report.sections:
        document |= section.json
    return document


def comparison_json(
    comparison: Comparison,
    by: Sequence[str],
    top: int | None,
    describe: Callable[[Score], dict[str, Any]],
) -> dict[str, Any]:
    coverage = comparison.coverage
    document = {
        "language": comparison.language,
        "signature": comparison.signature,
        "compared": len(comparison.ids),
        "ranking": list(comparison.systems) if comparison.language else None,
        "pairs": map(asdict, comparison.pairs),
        "coverage": {
            name: own._asdict() | {"with_missing": counts_json(own.with_missing)}
            for name, own in coverage.items()
        },
        "wins": {name: map(_win, own) for name, own in comparison.wins(top).items()},
        "languages": {code: _group(part) for code, part in comparison.by("language").items()},
    }
    if by:
        document["by"] = {
            column: {value: _group(part) for value, part in comparison.by(column).items()}
            for column in by
        }
    document["systems"] = {
        name: describe(score) | {"with_missing": counts_json(coverage[name].with_missing)}
        for name, score in comparison.systems.items()
    }
    return document


def analysis_json(analysis: Analysis) -> dict[str, Any]:
    lists = ("substitutions", "deletions", "insertions", "missed")
    return {
        "analysed": analysis.analysed,
        **{name: [entry._asdict() for entry in getattr(analysis, name)] for name in lists},
        "worst_sentences": map(_example, analysis.worst_sentences),
        "nearest": ({"level": level, **_example(one)} for level, one in analysis.nearest.items()),
    }


def _group(comparison: Comparison) -> dict[str, Any]:
    return {
        "compared": len(comparison.ids),
        "systems": {
            name: {"total": counts_json(score.total), "interval": score.interval}
            for name, score in comparison.systems.items()
        },
        "pairs": map(asdict, comparison.pairs),
    }


def _win(win: Win) -> dict[str, Any]:
    counts = {"counts": win.counts.as_dict(), "runner_up_counts": win.runner_up_counts.as_dict()}
    return win._asdict() | counts


def _example(example: Example) -> dict[str, Any]:
    sentence = example.sentence
    reference, hypothesis = sentence.written
    return {
        "id": example.id,
        "time": sentence.time,
        "reference": reference,
        "hypothesis": hypothesis,
        "counts": sentence.counts.as_dict(),
    }
