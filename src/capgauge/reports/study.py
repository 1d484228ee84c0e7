"""A study's report and its downloads. The page and `capgauge report` both come here."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from capgauge.audit.results import Results, Totals
from capgauge.reports import study_tables as tables
from capgauge.reports.how_read import how_read
from capgauge.reports.own_files import sealed
from capgauge.reports.page import html_page
from capgauge.reports.report import Report
from capgauge.reports.rows import groups
from capgauge.reports.sections import Section, Table
from capgauge.reports.spreadsheets import sheets_workbook, table_csv
from capgauge.reports.study_methods import methods
from capgauge.reports.study_wording import listed
from capgauge.reports.tables import terms
from capgauge.scoring import Score

_SUMMARY = (tables.totals, tables.unscored, tables.flags_by_kind)
_RECORD = (
    tables.videos,
    tables.judgements,
    tables.listeners,
    tables.corrections,
    tables.not_counted,
)


def study_report(results: Results, score: Score) -> Report:
    """`score` is `results.score()`."""
    runs, videos = results.study.runs(), (row.video for row in results.scored)
    return Report(
        score,
        title=results.study.set.name,
        name=runs[0].name if len(runs) == 1 else "captions",
        audio={video.id: audio for video in videos if (audio := video.clip.audio)},
        sections=_sections(results),
    )


def study_page(results: Results) -> bytes:
    return html_page(study_report(results, results.score())).encode()


def study_workbook(results: Results, report: Report | None = None) -> bytes:
    """The study's own sheets, totals first. `report` brings a glossary and any breakdowns."""
    report = report or study_report(results, results.score())
    notes = [[methods(results)], [f"Signature: {report.first.signature}"]]
    notes += [[line] for line in how_read(report)]
    reasons = [each[:2] for each in report.first.unscored]
    own = [
        *_filled(results, *_SUMMARY, *_RECORD, tables.texts, tables.tokens),
        Table(["Video", "Why"], reasons, "Unscored videos"),
        *(block for block in terms(report).written() if isinstance(block, Table)),
        tables.log(results),
        Table(["Methods"], notes, "Methods"),
    ]
    sheets = ((table.title or "Terms", [table.header, *table.rows]) for table in own)
    breakdowns = ((f"By {column}", groups(report, column)) for column in report.by)
    return sheets_workbook([*sheets, *breakdowns])


def corrected_copy(results: Results) -> bytes:
    return table_csv(tables.corrected_copy(results))


def methods_file(results: Results) -> bytes:
    return sealed(methods(results) + "\n")


def _notes(results: Results) -> Iterator[str]:
    if runs := results.runs:
        yield f"The captions are from the run{'s' * (len(runs) > 1)} {listed(runs)}."
        yield "Flags are counted as judged: without the dismissed ones, and with the added ones."
    if waiting := results.to_review:
        yield (
            f"Waiting on the Judge screen to be kept or dropped: {waiting:,} of the judgements, "
            "corrections and decisions. What no longer applies is not counted."
        )


def _sections(results: Results) -> list[Section]:
    paragraph = methods(results)
    summary: list[str | Table] = [*_filled(results, *_SUMMARY), *_notes(results)]
    # The words in their context say all that the bare ones do.
    record = [
        table.without("Reference").without("Captions") if table.title == "Judgements" else table
        for table in _filled(results, *_RECORD)
    ]
    return [
        Section("The study", summary, json={"study": _json(results, paragraph)}, first=True),
        Section("Methods", [paragraph], first=True),
        Section("The study's record", record, printed=False),
    ]


def _filled(results: Results, *makers: Callable[[Results], Table]) -> list[Table]:
    return [table for make in makers if (table := make(results)).rows]


def _json(results: Results, paragraph: str) -> dict[str, Any]:
    return {
        "rules": results.rules and asdict(results.rules),
        "sample": results.sample and results.sample._asdict(),
        "totals": list(map(totals_json, results.totals)),
        "unscored": results.unscored,
        "inputs_without_a_video": results.inputs_without_a_video,
        "flags": results.flag_verdicts,
        "classification_changes": results.classification_changes,
        "decisions": results.decisions,
        "runs": results.runs,
        "to_review": results.to_review,
        "methods": paragraph,
    }


def totals_json(totals: Totals) -> dict[str, Any]:
    return totals._asdict() | {
        "counts": totals.counts.as_dict(),
        "exclusions": asdict(totals.exclusions),
        "between_listeners": totals.between_listeners.as_dict(),
    }
