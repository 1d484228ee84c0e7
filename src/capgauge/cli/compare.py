"""`capgauge compare`."""

from dataclasses import replace

import click

from capgauge.cli.console import showing_progress
from capgauge.cli.inputs import ReadOptions, load_inputs, reading_options
from capgauge.cli.outputs import Outputs, output_options, show
from capgauge.cli.scoring_options import scoring_options
from capgauge.errors import InputError
from capgauge.scoring import Scorer
from capgauge.scoring.comparison import compare_with


@click.command(short_help="Rank systems, and say which differences are real.")
@click.argument("paths", nargs=-1, required=True, metavar="REF HYP HYP...")
@scoring_options
@reading_options
@output_options
def command(paths: tuple[str, ...], scorer: Scorer, reading: ReadOptions, outputs: Outputs) -> None:
    """Rank systems against one reference, and say which differences are real.

    Each path is a file or a folder, and gives its system's name. One table may hold them all.

    \b
    Examples:
      capgauge compare reference/ old/ new/ --html report.html
      capgauge compare results.csv --by speaker --cluster-by speaker
      capgauge compare ref.txt a.txt b.txt --lines --markdown
    """
    outputs.protect(paths)
    inputs = load_inputs(paths, reading.spoken_in(scorer.language))
    if len(inputs.systems) < 2:
        raise InputError("Comparing takes two systems or more. For one, use capgauge score.")
    with showing_progress() as progress:
        scorer = replace(scorer, progress=progress)
        comparison = compare_with(scorer, inputs.reference, inputs.systems)
    show(comparison, outputs, audio=lambda: inputs.audio)
