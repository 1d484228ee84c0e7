"""`capgauge add`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from capgauge.cli.console import showing_progress, tell, warn
from capgauge.cli.inputs import ReadOptions, reading_options
from capgauge.cli.set_options import json_option, print_result, set_argument
from capgauge.errors import InputError
from capgauge.progress import Progress
from capgauge.transcript import Transcript

if TYPE_CHECKING:
    from capgauge.sets.adding import Drafter

_PATH = click.Path(path_type=Path, allow_dash=True)


@click.command("add", short_help="Add recordings and references to a set.")
@set_argument
@click.argument("media", nargs=-1, type=click.Path(path_type=Path))
@click.option(
    "--reference",
    type=_PATH,
    metavar="FILE",
    help="A person's subtitles or transcript.  [default: the subtitles or .txt beside MEDIA]",
)
@click.option(
    "--id",
    "ids",
    metavar="ID",
    multiple=True,
    help="The clip's id, or with several recordings how each begins. With no MEDIA it may be "
    "repeated, and * and ? match many.  [default: the file's stem]",
)
@click.option("--language", metavar="CODE", help="What is spoken: en, ja, zh, zh-TW, ...")
@click.option("--tag", "tags", metavar="TAG", multiple=True, help="Such as talk. May be repeated.")
@click.option("--whole", is_flag=True, help="Keep one clip, however long.")
@click.option("--no-speech", is_flag=True, help="Nobody speaks: the reference is empty.")
@click.option(
    "--blind", is_flag=True, help="The reference was typed by ear, with no captions seen."
)
@click.option(
    "--draft", is_flag=True, help="Keep FILE as a draft, or have the recogniser write one."
)
@click.option("--proofread", is_flag=True, help="You have checked the draft, or FILE, by ear.")
@click.option("--by", metavar="NAME", help="Who wrote or proofread the reference.")
@click.option("--replace", is_flag=True, help="Replace what the clip has. The old one is kept.")
@click.option("--translation", type=_PATH, metavar="FILE", help="A person's translation, for chrF.")
@click.option("--translation-language", metavar="CODE", help="The language of --translation.")
@click.option("--model", metavar="NAME", help="The recogniser for --draft.  [default: small]")
@click.option(
    "--setting", "overrides", metavar="KEY=VALUE", multiple=True, help="A setting for --draft."
)
@reading_options
@json_option
def command(
    folder: Path,
    media: tuple[Path, ...],
    reference: Path | None,
    ids: tuple[str, ...],
    language: str | None,
    tags: tuple[str, ...],
    whole: bool,
    no_speech: bool,
    blind: bool,
    draft: bool,
    proofread: bool,
    by: str | None,
    replace: bool,
    translation: Path | None,
    translation_language: str | None,
    model: str | None,
    overrides: tuple[str, ...],
    reading: ReadOptions,
    as_json: bool,
) -> None:
    """Add audio or video with its subtitles, cut into clips of about two minutes.

    With no MEDIA, give a reference, a draft, a language or tags to the clips that --id names. A
    --reference with several transcripts gives one to each clip that it names.

    \b
    Examples:
      capgauge add talks keynote.mp4 --reference keynote.srt --tag talk
      capgauge add talks recordings/ --language ja
      capgauge add talks --id 'keynote-*' --id intro --tag accent
      capgauge add talks jingle.wav --no-speech
      capgauge add talks interview.m4a --draft
      capgauge add talks --id interview-01 --proofread --by Ren
      capgauge add study --id 7047596209028074758 --reference typed.txt --blind
    """
    from capgauge.reports.how_read import describe
    from capgauge.reports.set_overview import added_sections
    from capgauge.sets import CaptionSet
    from capgauge.sets.adding import Material, add
    from capgauge.sets.overview import describe_clip
    from capgauge.sets.placing import Adding

    if blind + draft + proofread > 1:
        raise InputError("Give only one of --blind, --draft and --proofread.")
    if no_speech and (reference or draft):
        raise InputError("--no-speech is an empty reference: it takes no --reference or --draft.")
    if (model or overrides) and (reference or not draft):
        raise InputError("--model and --setting are for a --draft that the recogniser writes.")
    if translation_language and not translation:
        raise InputError("--translation-language needs --translation FILE.")
    caption_set = CaptionSet(folder)
    how = Adding(
        language,
        [name.strip() for tag in tags for name in tag.split(",")],
        "draft" if draft else "proofread draft" if proofread else "blind" if blind else "subtitles",
        by,
        replace,
    )
    with showing_progress() as progress:
        text: Path | Transcript | Drafter | None = Transcript("") if no_speech else reference
        if draft and not reference:
            text = _drafter(model, overrides, progress)
        reading = reading.spoken_in(language)
        material = Material(media, text, translation, translation_language, ids, whole, reading)
        added = add(caption_set, material, how, progress)
    for warning in added.warnings:
        warn(warning)
    if added.sources:
        tell(f"Read {describe(added.sources)}.")
    clips = [describe_clip(caption_set, caption_set.clip(id)) for id in added.outcomes]
    document = {"clips": [{**vars(clip), "outcome": added.outcomes[clip.id]} for clip in clips]}
    print_result(document, added_sections(clips, list(added.outcomes.values())), as_json)


def _drafter(model: str | None, overrides: tuple[str, ...], progress: Progress) -> "Drafter":
    from capgauge.experiments.drafting import RecogniserDrafter
    from capgauge.live import DEFAULT_MODEL, Settings

    return RecogniserDrafter(model or DEFAULT_MODEL, Settings.load(None, overrides), progress)
