"""`capgauge check`."""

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

GATE_FAILED = 1


@click.command("check", short_help="Hold a run against the baseline.")
@set_argument
@click.argument("run")
@click.option("--identical", is_flag=True, help="For a refactor: every text must match exactly.")
@markdown_option
@json_option
def command(folder: Path, run: str, identical: bool, as_markdown: bool, as_json: bool) -> None:
    """Score RUN and the baseline afresh, and fail if RUN is worse by more than set.toml allows.

    Exits 0 if it passes, 1 if it fails, and 2 if the two cannot be compared.

    \b
    Examples:
      capgauge check talks new-vad
      capgauge check talks refactor --identical
      capgauge check talks new-vad --markdown >> "$GITHUB_STEP_SUMMARY"
    """
    from capgauge.experiments.gate import check
    from capgauge.reports.gate import verdict_json, verdict_sections
    from capgauge.sets import CaptionSet

    choose_one_form(as_json, as_markdown)
    with showing_progress() as progress:
        verdict = check(CaptionSet(folder), run, identical=identical, progress=progress)
    print_result(verdict_json(verdict), verdict_sections(verdict), as_json, as_markdown)
    if not verdict.passed:
        click.get_current_context().exit(GATE_FAILED)
