"""A study's report and its downloads. The page and `capgauge report` both come here."""

from dataclasses import asdict
from typing import Any

from capgauge.audit.results import Results, Totals
from capgauge.progress import Progress, no_progress
from capgauge.reports import study_tables as tables
from capgauge.reports.report import Report
from capgauge.reports.sections import Section, Table
from capgauge.reports.spreadsheets import table_csv, workbook
from capgauge.reports.study_methods import methods


def study_sections(results: Results, *, sheets: bool = False) -> list[Section]:
    """`sheets` adds what is too long for anything but a workbook."""
    paragraph = methods(results)
    summary = _filled(
        tables.totals(results), tables.unscored(results), tables.flags_by_kind(results)
    )
    detail = _filled(
        tables.videos(results),
        tables.judgements(results),
        tables.listeners(results),
        tables.corrections(results),
    )
    sections = [
        Section("The study", summary, json={"study": study_json(results, paragraph)}, first=True),
        Section("Methods", [paragraph], first=True),
        Section("The study's record", detail, printed=False),
    ]
    if sheets:
        long = [
            tables.texts(results),
            tables.log(results),
            Table(["note"], [[paragraph]], "Methods"),
        ]
        sections.append(Section("Sheets", long, printed=False))
    return sections


def study_json(results: Results, paragraph: str) -> dict[str, Any]:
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


def study_report(
    results: Results, *, sheets: bool = False, progress: Progress = no_progress
) -> Report:
    videos = (row.video for row in results.scored)
    return Report(
        results.score(progress),
        title=results.study.set.name,
        name="captions",
        audio={video.id: audio for video in videos if (audio := video.clip.audio)},
        sections=study_sections(results, sheets=sheets),
        tokens=sheets,
        progress=progress,
    )


def study_page(results: Results) -> bytes:
    from capgauge.reports.page import html_page

    return html_page(study_report(results)).encode()


def study_workbook(results: Results, progress: Progress = no_progress) -> bytes:
    return workbook(study_report(results, sheets=True, progress=progress))


def corrected_copy(results: Results) -> bytes:
    return table_csv(tables.corrected_copy(results))


def methods_file(results: Results) -> bytes:
    return (methods(results) + "\n").encode()


def _filled(*candidates: Table) -> list[Table]:
    return [table for table in candidates if table.rows]
