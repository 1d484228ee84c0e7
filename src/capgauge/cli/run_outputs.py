"""Showing a set's runs, for `report` and `bench`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from capgauge.cli.console import showing_progress
from capgauge.cli.outputs import Outputs, show
from capgauge.cli.set_options import print_result
from capgauge.scoring import Scorer

if TYPE_CHECKING:
    from capgauge.sets import CaptionSet, Run


def protect_set(caption_set: "CaptionSet", outputs: Outputs) -> None:
    for path in outputs.files:
        caption_set.refuse_own_path(path)


def show_runs(
    caption_set: "CaptionSet",
    runs: Sequence["Run"],
    scorer: Scorer,
    outputs: Outputs,
    *,
    sweep_only: bool = False,
) -> None:
    """`sweep_only` shows a sweep as its table and plot alone, unless an option asks for more."""
    from capgauge.reports.run_report import partial_sections, report_runs

    with showing_progress() as progress:
        found = report_runs(
            caption_set,
            runs,
            replace(scorer, progress=progress),
            top=None if outputs.all else outputs.top,
            in_files=bool(outputs.html or outputs.xlsx) and not outputs.markdown,
        )
    if sweep_only and found.sweep and replace(outputs, markdown=False) == Outputs():
        sections = [*partial_sections(runs), found.sweep.section(), found.sweep.bars()]
        print_result(None, sections, False, outputs.markdown)
        return
    show(
        found.result,
        replace(outputs, by=outputs.by or found.by),
        title=caption_set.name,
        name=runs[0].name,
        audio=lambda: {clip.id: audio for clip in caption_set.clips() if (audio := clip.audio)},
        sections=found.sections,
    )
