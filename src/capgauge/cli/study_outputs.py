"""Showing a study, for `report`: what the page's Results screen gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from capgauge.cli.console import showing_progress, tell
from capgauge.cli.option_groups import options_as
from capgauge.cli.outputs import Outputs, check_writable, show, write_output
from capgauge.errors import InputError
from capgauge.scoring import Scorer

if TYPE_CHECKING:
    from capgauge.sets import CaptionSet, Run

_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
_OPTIONS = (
    click.option("--study", is_flag=True, help="Give a study's results, over all its runs."),
    click.option("--corrected", type=_FILE, help="Write a study's corrected copy, as CSV."),
    click.option("--methods", type=_FILE, help="Write a study's methods paragraph."),
)


@dataclass(frozen=True)
class StudyOutputs:
    study: bool = False
    corrected: Path | None = None
    methods: Path | None = None

    def apply_to(self, caption_set: "CaptionSet", runs: Sequence["Run"], outputs: Outputs) -> bool:
        """Whether a study is asked for: by name, by one of its runs, or by a file with no run."""
        from capgauge.audit.outcomes import TIKTOK
        from capgauge.audit.study import is_study

        if self != StudyOutputs():
            return True
        if runs:
            return len(runs) == 1 and (runs[0].kind == TIKTOK or bool(caption_set.settings.study))
        return bool(outputs.files) and is_study(caption_set)


study_options = options_as("of_study", StudyOutputs, _OPTIONS)


def show_study(
    caption_set: "CaptionSet",
    runs: Sequence["Run"],
    scorer: Scorer,
    outputs: Outputs,
    of_study: StudyOutputs,
) -> None:
    from capgauge.audit.results import Results
    from capgauge.audit.study import Study
    from capgauge.reports import study as reports

    _check(caption_set, [*outputs.files, *filter(None, [of_study.corrected, of_study.methods])])
    with showing_progress() as progress:
        results = Results(Study(caption_set, runs, **vars(scorer)), progress)
        score = results.score(progress)
        score = score.cluster_by(outputs.cluster_by) if outputs.cluster_by else score
        report = replace(reports.study_report(results, score), by=outputs.by, progress=progress)
        files: dict[Path | None, Callable[[], bytes]] = {
            outputs.xlsx: lambda: reports.study_workbook(results, report),
            of_study.corrected: lambda: reports.corrected_copy(results),
            of_study.methods: lambda: reports.methods_file(results),
        }
        for path, content in files.items():
            if path:
                write_output(path, content())
    show(
        score,
        replace(outputs, xlsx=None),
        title=report.title,
        name=report.name,
        audio=lambda: report.audio,
        sections=report.sections,
    )
    for path in filter(None, files):
        tell(f"Wrote {path}")


def _check(caption_set: "CaptionSet", paths: Sequence[Path]) -> None:
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("Each output needs a file of its own.")
    for path in paths:
        caption_set.refuse_own_path(path)
        check_writable(path)
