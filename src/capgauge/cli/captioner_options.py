"""The options that say which captioner to run, shared by `live` and `bench`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from capgauge.cli.option_groups import options
from capgauge.errors import InputError

if TYPE_CHECKING:
    from capgauge.live.translator_choice import TranslatorChoice

_OPTIONS = (
    click.option(
        "--model",
        metavar="NAME",
        help="A Whisper size (tiny, base, small, ...), a hub id or a folder.  [default: small]",
    ),
    click.option(
        "--language",
        metavar="CODE",
        help="What is spoken: en, ja, zh, zh-TW or another code, or a few that take turns, "
        "as in ja,en.  [default: detected]",
    ),
    click.option(
        "--setting",
        "overrides",
        metavar="KEY=VALUE",
        multiple=True,
        help="Change one setting, such as vad_threshold=0.3. May be repeated.",
    ),
    click.option(
        "--settings",
        "settings_file",
        metavar="FILE",
        type=click.Path(dir_okay=False, path_type=Path),
        help="A TOML file of settings. --setting overrules it.",
    ),
    click.option(
        "--translate-to",
        metavar="CODE",
        help="Also translate. Any language but en needs --server.",
    ),
    click.option(
        "--server",
        metavar="URL",
        help="An OpenAI-compatible server to translate with. Captions are sent to it. "
        "A key is read from CAPGAUGE_TRANSLATION_KEY.",
    ),
    click.option("--translation-model", metavar="NAME", help="The model that --server should use."),
)


captioner_options = options(_OPTIONS)


def chosen_translation(
    translate_to: str | None, server: str | None, translation_model: str | None
) -> "TranslatorChoice | None":
    if translate_to is None:
        if server is not None or translation_model is not None:
            raise InputError("Say which language to translate into, such as --translate-to ja.")
        return None
    from capgauge.live.translator_choice import TranslatorChoice

    return TranslatorChoice(translate_to, server, translation_model)
