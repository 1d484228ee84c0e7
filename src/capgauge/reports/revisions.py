"""The sections that set each final caption beside its last provisional text."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from capgauge.experiments.latency import RunTiming
from capgauge.reports.figures import clock
from capgauge.reports.sections import Cell, Section, Table
from capgauge.scoring.latency import Revision

_EVERY_FINAL = "Finals beside their last provisional text"


class _Row(NamedTuple):
    run: str
    clip: str
    revision: Revision


def revision_sections(
    timings: Mapping[str, RunTiming | None], top: int | None, *, in_files: bool
) -> Iterator[Section]:
    """The `top` captions that withdrew the most, and with no `top` or `in_files` every one."""
    rows = [
        _Row(name, clip, revision)
        for name, timing in timings.items()
        if timing and any(each.provisional for each in timing.total.latency.revisions)
        for clip, part in timing.clips.items()
        for revision in part.latency.revisions
    ]
    several = len(timings) > 1
    withdrawals = [row for row in rows if row.revision.withdrawn_tokens]
    withdrawals.sort(key=lambda row: -row.revision.withdrawn_tokens)
    if top and withdrawals:
        note = (
            f"{len(withdrawals):,} of {len(rows):,} captions lost text that they had shown. "
            "--all shows every final beside its last provisional text."
        )
        yield Section("Shown and then withdrawn", [_table(withdrawals[:top], several), note])
    if rows and (top is None or in_files):
        yield Section(_EVERY_FINAL, [_table(rows, several)], printed=top is None)


def _table(rows: Sequence[_Row], several: bool) -> Table:
    cells: list[list[Cell]] = [
        [run, clip, clock(each.start), each.provisional, each.final, each.withdrawn]
        for run, clip, each in rows
    ]
    table = Table(["Run", "Clip", "At", "Last provisional", "Final", "Withdrawn"], cells)
    return table if several else table.without("Run")
