"""`capgauge illustrate`."""

import click

from capgauge.errors import InputError


@click.command(short_help="Show what an accuracy looks like.")
@click.argument("text", required=False)
@click.option(
    "--accuracy",
    metavar="PERCENT",
    multiple=True,
    default=["50,80,90,95"],
    help="Such as 90, or 70,85 for several. The default is 50,80,90,95.",
)
@click.option("--language", metavar="CODE", help="The text's; or en, ja or zh for a built-in one.")
@click.option("--json", is_flag=True, help="Print JSON.")
def command(text: str | None, accuracy: tuple[str, ...], language: str | None, json: bool) -> None:
    """Show what 50, 80, 90 and 95% accuracy look like, in made-up captions.

    \b
    Examples:
      capgauge illustrate
      capgauge illustrate --language ja
      capgauge illustrate "We do not expect to raise prices this year" --accuracy 70,90
    """
    from capgauge.reports.illustrations import illustrations_json, print_illustrations
    from capgauge.reports.json_output import write_json
    from capgauge.reports.printing import Printer
    from capgauge.scoring.illustration import illustrate

    if text and text.rstrip("%").replace(".", "", 1).isdecimal():
        raise InputError(f"'{text}' is no sentence. List accuracies with commas: --accuracy 80,90.")
    levels = [_fraction(part.strip()) for listed in accuracy for part in listed.split(",")]
    illustrations = illustrate(text, levels, language)
    if json:
        write_json(illustrations_json(illustrations))
    else:
        print_illustrations(Printer(), illustrations)


def _fraction(written: str) -> float:
    """90, 90% and 0.9 all mean the same."""
    try:
        number = float(written.removesuffix("%"))
    except ValueError:
        raise InputError(
            f"'{written}' is not an accuracy. Give a percentage, such as 90."
        ) from None
    return number if number <= 1 and not written.endswith("%") else number / 100
