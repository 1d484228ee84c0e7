"""`capgauge accept`."""

from dataclasses import asdict
from pathlib import Path

import click

from capgauge.cli.console import showing_progress
from capgauge.cli.set_options import (
    choose_one_form,
    json_option,
    markdown_option,
    print_result,
    set_argument,
)


@click.command("accept", short_help="Make a run the baseline, with a written reason.")
@set_argument
@click.argument("run")
@click.option("--reason", metavar="TEXT", required=True, help="Why, for whoever reads the history.")
@click.option("--by", metavar="NAME", help="Who decided.")
@markdown_option
@json_option
def command(
    folder: Path, run: str, reason: str, by: str | None, as_markdown: bool, as_json: bool
) -> None:
    """Make RUN the baseline. The reason is logged, with the figures before and after.

    \b
    Examples:
      capgauge accept talks first --reason "First baseline"
      capgauge accept talks new-vad --reason "Half the lag, for 0.7 points on anime"
    """
    from capgauge.experiments.gate import accept
    from capgauge.reports.gate import acceptance_section
    from capgauge.sets import CaptionSet

    choose_one_form(as_json, as_markdown)
    with showing_progress() as progress:
        accepted = accept(CaptionSet(folder), run, reason, by=by, progress=progress)
    print_result(asdict(accepted), [acceptance_section(accepted)], as_json, as_markdown)
