"""`capgauge score`."""

from dataclasses import replace

import click

from capgauge.cli.console import showing_progress
from capgauge.cli.inputs import ReadOptions, load_inputs, reading_options
from capgauge.cli.outputs import Outputs, output_options, show
from capgauge.cli.scoring_options import scoring_options
from capgauge.errors import InputError
from capgauge.scoring import Scorer
from capgauge.scoring.pairing import nothing_to_pair


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="REF HYP")
@scoring_options
@reading_options
@output_options
def command(paths: tuple[str, ...], scorer: Scorer, reading: ReadOptions, outputs: Outputs) -> None:
    """Score captions against a reference, and show every error.

    REF and HYP are two files or two folders, or one table that holds both. A - reads standard
    input.

    \b
    Examples:
      capgauge score reference.srt captions.vtt
      capgauge score references/ captions/ --html report.html
      capgauge score results.csv --by speaker
      capgauge score ref.txt hyp.txt --lines --profile raw --json
    """
    outputs.protect(paths)
    inputs = load_inputs(paths, reading.spoken_in(scorer.language))
    if len(inputs.systems) > 1:
        raise InputError(
            f"There are {len(inputs.systems)} hypotheses ({', '.join(inputs.systems)}). "
            "Use `capgauge compare` for all of them, or pick a table's with --hypothesis-column."
        )
    [(name, hypothesis)] = inputs.systems.items()
    with showing_progress() as progress:
        result = replace(scorer, progress=progress).score(inputs.reference, hypothesis)
    if not result.items:
        raise InputError(nothing_to_pair(inputs.reference, hypothesis))
    show(result, outputs, title=name, name=name, audio=lambda: inputs.audio)
