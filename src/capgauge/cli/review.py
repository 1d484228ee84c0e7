"""`capgauge review`."""

from contextlib import suppress
from pathlib import Path

import click

from capgauge.cli.console import showing_progress, tell
from capgauge.cli.set_options import set_argument
from capgauge.errors import InputError


@click.command("review", short_help="Open the page for transcribing, proofreading and judging.")
@set_argument
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="By default, any free port."
)
@click.option("--no-browser", "--no-open", is_flag=True, help="Only print the link.")
def command(folder: Path, port: int | None, no_browser: bool) -> None:
    """Open SET in your browser. If there is no such set yet, it is made, as a study.

    The page runs on this computer alone, and opens only from the link that is printed.

    \b
    Examples:
      capgauge review my-study
      capgauge review talks --no-browser --port 8123
    """
    import threading
    import webbrowser

    from capgauge.review.server import ReviewServer
    from capgauge.sets import CaptionSet
    from capgauge.sets.folder import SETTINGS

    if folder.is_file():
        raise InputError(
            f"{folder} is a file. Name a folder for the study, as in `capgauge review my-study`, "
            "and drop an export on the page that opens."
        )
    if not (folder / SETTINGS).exists():
        CaptionSet.create(folder, profile="plain")
        tell(f"Made a new study in {folder}.")
    with showing_progress() as progress:
        server = ReviewServer(CaptionSet(folder), port, progress)
    tell("Open this link in your browser. Leave this window open while you work; Ctrl+C stops.")
    click.echo(server.access.link)
    if not no_browser:
        # Some browsers keep their caller waiting until they close.
        threading.Thread(target=webbrowser.open, args=[server.access.link], daemon=True).start()
    with suppress(KeyboardInterrupt):
        server.run()
    tell("Stopped. Your work is saved.")
