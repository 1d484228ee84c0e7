"""The rows and summary of a fetch or an imported export."""

from typing import Any

from capgauge.audit.tiktok import Row, Summary
from capgauge.reports.figures import plural
from capgauge.reports.sections import Section, Table
from capgauge.sets import SUCCEEDED

MOST_ROWS = 30
_WIDEST_INPUT = 40


def summary_json(summary: Summary) -> dict[str, Any]:
    return {
        "run": summary.run,
        "summary": summary.as_dict(),
        "stopped": summary.stopped,
        "notReached": list(summary.not_reached),
        "warnings": summary.warnings,
        "rows": (row.as_dict() for row in summary.rows),
    }


def summary_sections(summary: Summary) -> list[Section]:
    """They show no caption, since whoever reads them may be about to transcribe blind."""
    counts = summary.as_dict()
    received, retrieved = counts["inputsReceived"], counts["billableTranscriptRows"]
    headline = f"{plural(received, 'input')}, of which {retrieved:,} gave captions."
    if summary.not_reached:
        headline += f" Not reached yet: {len(summary.not_reached):,}."
    statuses = Table(["Status", "Rows"], list(counts["statusCounts"].items()))
    return [_rows(summary), Section(f"Run {summary.run}", [headline, statuses])]


def stop_notice(summary: Summary) -> str:
    left = summary.not_reached
    rest = f" Not reached: {plural(len(left), 'input')}, beginning with {left[0]}" if left else ""
    return f"Stopped. {summary.stopped} Run the same command later, and it resumes.{rest}"


def _rows(summary: Summary) -> Section:
    """Every row of a small run, and the first failures of a large one."""
    title, rows = "Inputs", summary.rows
    if len(rows) > MOST_ROWS:
        title, rows = "Inputs without captions", [row for row in rows if row.status != SUCCEEDED]
    table = Table(["Video", "Status", "Note"], [_cells(row) for row in rows[:MOST_ROWS]])
    blocks: list[str | Table] = [table] if rows else []
    if len(rows) > MOST_ROWS:
        blocks.append(f"And {len(rows) - MOST_ROWS:,} more, which the run keeps.")
    return Section(title, blocks)


def _cells(row: Row) -> list[str]:
    name = row.video_id or (row.input or "").removeprefix("https://")
    if len(name) > _WIDEST_INPUT:
        name = f"{name[: _WIDEST_INPUT - 1]}…"
    track = ", ".join(filter(None, [row.language, row.origin]))
    return [name, row.status, track if row.status == SUCCEEDED else row.reason or ""]
