"""`capgauge bench`."""

from pathlib import Path
from typing import Any

import click

from capgauge.cli.captioner_options import captioner_options, chosen_translation
from capgauge.cli.console import showing_progress, tell, warn
from capgauge.cli.outputs import Outputs, output_options
from capgauge.cli.run_outputs import protect_set, show_runs
from capgauge.cli.set_options import set_argument
from capgauge.errors import InputError


@click.command("bench", short_help="Stream a set's clips through a captioner, and score the run.")
@set_argument
@click.option("--name", metavar="RUN", required=True, help="What to call the run.")
@captioner_options
@click.option(
    "--clip", "clips", metavar="ID", multiple=True, help="Only this clip. May be repeated."
)
@click.option(
    "--tag", "tags", metavar="TAG", multiple=True, help="Only clips with this tag. May be repeated."
)
@click.option(
    "--clip-language",
    "clip_languages",
    metavar="CODE",
    multiple=True,
    help="Only clips in this language. May be repeated.",
)
@click.option(
    "--offline", is_flag=True, help="Give the model each whole clip, to see what streaming costs."
)
@click.option("--realtime", is_flag=True, help="Play the sound at its own pace, to measure lag.")
@click.option("--gain", metavar="FACTOR", help="Multiply the sound by this.  [default: 1]")
@click.option(
    "--mix",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Play this under every clip.",
)
@click.option("--snr", metavar="DB", help="How far --mix is below the clip.  [default: 10]")
@click.option(
    "--command",
    "commands",
    metavar="CMD",
    multiple=True,
    help="Your own captioner: 16 kHz mono s16le in, events or lines out. May be repeated.",
)
@click.option(
    "--timeout",
    type=float,
    metavar="SECONDS",
    help="How long CMD may neither read nor write.  [default: 30 + twice the clip's length]",
)
@click.option("--warm-up", type=float, metavar="SECONDS", help="Let CMD load before sound starts.")
@click.option("--jobs", type=click.IntRange(min=1), metavar="N", help="Use N local processes.")
@click.option("--cluster", metavar="ADDRESS", help="Use the Dask cluster at tcp://HOST:PORT.")
@output_options
def command(
    folder: Path,
    name: str,
    translate_to: str | None,
    server: str | None,
    translation_model: str | None,
    jobs: int | None,
    cluster: str | None,
    outputs: Outputs,
    **options: Any,
) -> None:
    """Caption every clip of SET as `live` would, keep the events as a run, and score it.

    A clip is heard in its own language, unless you give --language (auto detects it). A list
    of values for --model, --setting, --gain or --snr makes a run for each combination. An
    interrupted bench resumes when it is given again. A run of only some clips can be reported on
    and compared, but not checked or accepted.

    \b
    Examples:
      capgauge bench talks --name first --model base
      capgauge bench talks --name lag --realtime
      capgauge bench talks --name whole --model base --offline
      capgauge bench talks --name quick --tag music --clip-language ja
      capgauge bench talks --name vad --setting vad_threshold=0.3,0.4 --html vad.html
      capgauge bench talks --name quiet --gain 1,0.01 --setting agc=on,off --jobs 4
      capgauge bench talks --name mine --command "./my-captioner --fast"
    """
    from capgauge.experiments.bench import bench
    from capgauge.experiments.grid import Grid
    from capgauge.sets import CaptionSet
    from capgauge.sets.scoring import scorer_for

    if jobs and cluster is not None:
        raise InputError("Give --jobs or --cluster, not both.")
    caption_set = CaptionSet(folder)
    grid = Grid(translation=chosen_translation(translate_to, server, translation_model), **options)
    recipes = grid.recipes(name)
    protect_set(caption_set, outputs)
    outputs.protect(filter(None, [grid.mix, grid.settings_file]))
    if grid.realtime and (jobs or 1) > 1:
        warn("Clips that share a machine delay each other. For lag, leave out --jobs.")
    with showing_progress() as progress:
        runs = bench(
            caption_set,
            recipes,
            jobs=jobs or 1,
            cluster=cluster,
            progress=progress,
            on_warning=warn,
        )
    tell(f"Stored {'runs' if len(runs) > 1 else 'run'} {' '.join(recipes)}")
    show_runs(caption_set, runs, scorer_for(caption_set, flags_now=True), outputs, sweep_only=True)
