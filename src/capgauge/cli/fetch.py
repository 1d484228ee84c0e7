"""`capgauge fetch`."""

from pathlib import Path

import click

from capgauge.cli.console import showing_progress, tell, warn
from capgauge.cli.set_options import json_option, print_result, set_argument

PILOT_FROM = 5  # inputs
STOPPED_EARLY = 1


@click.command("fetch", short_help="Store TikTok videos' public captions as a run.")
@set_argument
@click.argument("arguments", metavar="LINK...", nargs=-1, required=True)
@click.option("--name", metavar="RUN", help="What to call the run. By default, fetch-1 and so on.")
@click.option(
    "--language",
    "languages",
    metavar="CODE",
    multiple=True,
    help="Languages to take, best first, such as ja,en. By default, the spoken one.",
)
@click.option("--translations", is_flag=True, help="Let a machine translation meet --language.")
@click.option("--audio", is_flag=True, help="Also save each captioned video, for listening.")
@json_option
def command(
    folder: Path,
    arguments: tuple[str, ...],
    name: str | None,
    languages: tuple[str, ...],
    translations: bool,
    audio: bool,
    as_json: bool,
) -> None:
    """Store the existing public captions of TikTok videos, unchanged, as a run of SET.

    A LINK is a video's link, a short link, a numeric id, or a file of them (text, CSV or XLSX;
    - is standard input). Try one video first, as a pilot. If TikTok blocks the requests or
    cannot be reached, the fetch stops and exits 1, and the same command resumes it later.

    \b
    Examples:
      capgauge fetch study https://www.tiktok.com/@name/video/7301234567890123456 --audio
      capgauge fetch study links.txt --audio
      capgauge fetch study links.xlsx --language ja,en --json
    """
    from capgauge.audit.tiktok import fetch
    from capgauge.audit.tiktok.link_files import gather_inputs
    from capgauge.reports.tiktok import stop_notice, summary_json, summary_sections
    from capgauge.sets import CaptionSet

    caption_set, inputs = CaptionSet(folder), gather_inputs(arguments)
    if len(inputs) >= PILOT_FROM and not caption_set.run_names():
        tell("This is the set's first fetch. A pilot of one video shows sooner whether it works.")
    with showing_progress() as progress:
        summary = fetch(
            caption_set,
            inputs,
            name,
            languages=[code.strip() for codes in languages for code in codes.split(",") if code],
            translations=translations,
            audio=audio,
            progress=progress,
        )
    print_result(summary_json(summary), summary_sections(summary), as_json)
    for warning in summary.warnings:
        warn(warning)
    if summary.stopped:
        warn(stop_notice(summary))
        click.get_current_context().exit(STOPPED_EARLY)
