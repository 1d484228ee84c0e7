"""What the verbs that work on a set have in common."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from capgauge.errors import InputError

if TYPE_CHECKING:
    from capgauge.reports.sections import Section

set_argument = click.argument("folder", metavar="SET", type=click.Path(path_type=Path))
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
markdown_option = click.option(
    "--markdown", "as_markdown", is_flag=True, help="Print Markdown, as for a pull request."
)


def choose_one_form(as_json: bool, as_markdown: bool) -> None:
    if as_json and as_markdown:
        raise InputError("--json and --markdown both use standard output. Choose one.")


def print_result(
    document: Any, sections: Iterable["Section"], as_json: bool, as_markdown: bool = False
) -> None:
    """Print `document` as JSON, or else `sections`."""
    if as_json:
        from capgauge.reports.json_output import write_json

        write_json(document)
    elif as_markdown:
        from capgauge.reports.markdown import section_markdown

        click.echo("\n\n".join(section_markdown(section).strip() for section in sections))
    else:
        from capgauge.reports.printing import Printer
        from capgauge.reports.terminal_sections import print_section

        printer = Printer()
        for section in sections:
            print_section(printer, section)
