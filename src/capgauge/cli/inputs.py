"""The options that say how files are read, for every verb that reads transcripts."""

import click

from capgauge.cli.option_groups import options_as
from capgauge.formats.catalog import FORMATS
from capgauge.formats.inputs import Inputs, load_inputs
from capgauge.formats.options import ReadOptions

__all__ = ["Inputs", "ReadOptions", "load_inputs", "reading_options"]

_OPTIONS = (
    click.option("--lines", is_flag=True, help="Each line of a text file is an utterance."),
    click.option(
        "--format", metavar="NAME", help=f"Read the files as one of: {', '.join(FORMATS)}."
    ),
    click.option("--encoding", metavar="NAME", help="The encoding of files that are not UTF-8."),
    click.option("--style", metavar="NAME", help="The ASS styles to read, separated by commas."),
    click.option(
        "--subtitle-language", metavar="CODE", help="Which half of bilingual subtitles to read."
    ),
    click.option("--keep-repeats", is_flag=True, help="Read rolling and doubled cues as speech."),
    click.option("--id-column", metavar="NAME", help="The table column that holds the ids."),
    click.option("--text-column", metavar="NAME", help="The column that holds each table's text."),
    click.option("--reference-column", metavar="NAME", help="The column of references."),
    click.option(
        "--hypothesis-column",
        "hypothesis_columns",
        metavar="NAME",
        multiple=True,
        help="A column of hypotheses. Repeat it for several systems.",
    ),
)


reading_options = options_as("reading", ReadOptions, _OPTIONS)
