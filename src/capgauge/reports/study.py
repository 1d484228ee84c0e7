"""A study's report and its downloads. The page and `capgauge report` both come here."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from capgauge.audit.results import Results, Totals
from capgauge.reports import study_tables as tables
from capgauge.reports.page import html_page
from capgauge.reports.report import Report
from capgauge.reports.sections import Section, Table
from capgauge.reports.spreadsheets import table_csv, workbook
from capgauge.reports.study_methods import methods
from capgauge.scoring import Score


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


def with_sheets(report: Report, results: Results) -> Report:
    """The report with what is too long for anything but a workbook."""
    paragraph = Table(["note"], [[methods(results)]], "Methods")
    sheets = Section("Sheets", [tables.texts(results), tables.log(results), paragraph])
    return replace(report, sections=[*report.sections, sheets], tokens=True)


def study_page(results: Results) -> bytes:
    return html_page(study_report(results, results.score())).encode()


def study_workbook(results: Results) -> bytes:
    return workbook(with_sheets(study_report(results, results.score()), results))


def corrected_copy(results: Results) -> bytes:
    return table_csv(tables.corrected_copy(results))


def methods_file(results: Results) -> bytes:
    return (methods(results) + "\n").encode()


def _sections(results: Results) -> list[Section]:
    paragraph = methods(results)
    summary = _filled(results, tables.totals, tables.unscored, tables.flags_by_kind)
    record = _filled(
        results, tables.videos, tables.judgements, tables.listeners, tables.corrections
    )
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
        "methods": paragraph,
    }


def totals_json(totals: Totals) -> dict[str, Any]:
    return totals._asdict() | {
        "counts": totals.counts.as_dict(),
        "exclusions": asdict(totals.exclusions),
        "between_listeners": totals.between_listeners.as_dict(),
    }
