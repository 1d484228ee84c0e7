"""`capgauge import`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from capgauge.cli.console import showing_progress, tell, warn
from capgauge.cli.inputs import ReadOptions, reading_options
from capgauge.cli.set_options import json_option, print_result, set_argument
from capgauge.reports.escape import one_line

if TYPE_CHECKING:
    from capgauge.sets import CaptionSet


@click.command("import", short_help="Store captions made elsewhere as a run.")
@set_argument
@click.argument("path", type=click.Path(path_type=Path, allow_dash=True))
@click.option("--name", metavar="RUN", required=True, help="What to call the run.")
@click.option("--id", "clip_id", metavar="ID", help="The clip or recording of a single file.")
@reading_options
@json_option
def command(
    folder: Path, path: Path, name: str, clip_id: str | None, reading: ReadOptions, as_json: bool
) -> None:
    """Store captions made elsewhere, unchanged, as a run of SET.

    PATH is a folder of caption files or event logs named by clip id, one such file, a table or
    corpus whose ids are clip ids, or a TikTok export, which makes a clip for each video.
    Captions of a whole recording are cut where its clips were.

    \b
    Examples:
      capgauge import talks vendor-captions/ --name vendor
      capgauge import talks events.jsonl --id keynote-01 --name live
      capgauge import study dataset.xlsx --name tiktok
    """
    from capgauge.audit.tiktok import is_export
    from capgauge.sets import CaptionSet

    caption_set = CaptionSet(folder)
    if clip_id is None and is_export(path, reading):
        _import_export(caption_set, path, name, reading, as_json)
    else:
        _import_captions(caption_set, path, name, clip_id, reading, as_json)


def _import_export(
    caption_set: "CaptionSet", path: Path, name: str, reading: ReadOptions, as_json: bool
) -> None:
    from capgauge.audit.tiktok import import_export
    from capgauge.reports.tiktok import summary_json, summary_sections

    with showing_progress() as progress:
        summary = import_export(caption_set, path, name, progress, reading)
    for warning in summary.warnings:
        warn(warning)
    print_result(summary_json(summary), summary_sections(summary), as_json)


def _import_captions(
    caption_set: "CaptionSet",
    path: Path,
    name: str,
    clip_id: str | None,
    reading: ReadOptions,
    as_json: bool,
) -> None:
    from capgauge.reports.figures import plural
    from capgauge.reports.how_read import describe
    from capgauge.reports.json_output import write_json
    from capgauge.reports.set_overview import some
    from capgauge.sets.importing import import_captions

    with showing_progress() as progress:
        imported = import_captions(
            caption_set, path, name, clip_id=clip_id, options=reading, progress=progress
        )
    for warning in imported.warnings:
        warn(warning)
    if imported.unmatched:
        warn(f"Left out, as no clip has the id: {some(imported.unmatched)}.")
    if imported.missing:
        warn(f"No captions for {some(imported.missing)}, which will be unscored.")
    if as_json:
        write_json(asdict(imported))
    else:
        if imported.sources:
            tell(f"Read {describe(imported.sources)}.")
        click.echo(one_line(f"Stored {plural(len(imported.clips), 'clip')} as run {imported.run}."))
