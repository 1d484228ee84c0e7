"""`capgauge report`."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from capgauge.cli.console import warn
from capgauge.cli.outputs import Outputs, output_options
from capgauge.cli.run_outputs import protect_set, show_runs
from capgauge.cli.scoring_options import scoring_options
from capgauge.cli.set_options import print_result, set_argument
from capgauge.cli.study_outputs import StudyOutputs, show_study, study_options
from capgauge.errors import InputError
from capgauge.scoring import Scorer

if TYPE_CHECKING:
    from capgauge.sets import CaptionSet


@click.command("report", short_help="Show a set, score a run, or compare runs.")
@set_argument
@click.argument("names", metavar="[RUN]...", nargs=-1)
@scoring_options
@output_options
@study_options
def command(
    folder: Path, names: tuple[str, ...], scorer: Scorer, outputs: Outputs, of_study: StudyOutputs
) -> None:
    """With one RUN, score it as `score` does. With several, rank them as `compare` does.

    With none, list the set's clips, what is waiting, its coverage, runs and baselines. The
    language, profile and glossary are the set's, unless you give others.

    \b
    Examples:
      capgauge report talks
      capgauge report talks new-vad --html report.html
      capgauge report talks vendor-a vendor-b --by tag
      capgauge report my-study --study --xlsx study.xlsx --corrected corrected.csv
    """
    from capgauge.sets import CaptionSet

    caption_set = CaptionSet(folder)
    protect_set(caption_set, outputs)
    outputs.protect()
    runs = [caption_set.run(name) for name in names]
    for run in runs:
        if not run.finished:
            warn(f"Run {run.name} is unfinished. Give its command again to resume it.")
    profile = click.get_current_context().params["profile"] or caption_set.settings.profile
    scorer = replace(scorer, profile=profile)
    if of_study.apply_to(caption_set, runs, outputs):
        show_study(caption_set, runs, scorer, outputs, of_study)
    elif runs:
        show_runs(caption_set, runs, scorer, outputs)
    else:
        _show_overview(caption_set, outputs)


def _show_overview(caption_set: "CaptionSet", outputs: Outputs) -> None:
    from capgauge.reports.set_overview import CLIP_ROWS, overview_sections
    from capgauge.sets.overview import describe_set

    if outputs.files:
        raise InputError("--html, --csv and --xlsx report on a run. Name one after the set.")
    overview = describe_set(caption_set)
    sections = overview_sections(overview, None if outputs.all else CLIP_ROWS)
    print_result(asdict(overview), sections, outputs.json, outputs.markdown)
