"""`capgauge init`."""

from pathlib import Path

import click

from capgauge.cli.set_options import json_option, set_argument
from capgauge.reports.escape import one_line
from capgauge.scoring.profiles import PROFILES


@click.command("init", short_help="Make a set: a folder for clips, references and runs.")
@set_argument
@click.option("--language", metavar="CODE", help="For clips that declare none: en, ja, zh, ...")
@click.option(
    "--profile",
    type=click.Choice(list(PROFILES), case_sensitive=False),
    default="fair",
    show_default=True,
    help="What counts as an error.",
)
@json_option
def command(folder: Path, language: str | None, profile: str, as_json: bool) -> None:
    """Make a set in the folder SET. Its rules and tolerances are in SET/set.toml.

    \b
    Examples:
      capgauge init talks --language ja
      capgauge init study --profile plain
    """
    from capgauge.reports.json_output import write_json
    from capgauge.sets import CaptionSet

    made = CaptionSet.create(folder, language=language, profile=profile)
    if as_json:
        write_json({"set": str(made.path), "language": language, "profile": profile})
    else:
        click.echo(one_line(f"Made the set {folder}. Add clips to it with `capgauge add`."))
