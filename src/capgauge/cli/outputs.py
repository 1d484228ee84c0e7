"""The options that say how a result is shown, for every verb that gives a score or a comparison."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from capgauge.cli.console import showing_progress, tell, warn
from capgauge.cli.option_groups import options_as
from capgauge.errors import InputError
from capgauge.files import write_whole
from capgauge.formats.catalog import BY_SUFFIX
from capgauge.formats.folders import MEDIA_SUFFIXES
from capgauge.reports.own_files import is_own_output
from capgauge.scoring import Score
from capgauge.scoring.comparison import Comparison
from capgauge.transcript import Source

if TYPE_CHECKING:
    from capgauge.reports.report import Report
    from capgauge.reports.sections import Section

_WARNINGS = 20
_FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
_OPTIONS = (
    click.option(
        "--by",
        metavar="COLUMN",
        multiple=True,
        help="Break the result down by tag, speaker or any column. Can be repeated.",
    ),
    click.option(
        "--cluster-by",
        metavar="COLUMN",
        help="Take intervals and tests over a column, such as speaker, and not over items.",
    ),
    click.option(
        "--top",
        type=click.IntRange(min=0),
        default=10,
        metavar="N",
        help="How many items each list shows (10).",
    ),
    click.option("--all", is_flag=True, help="Leave nothing out, however long."),
    click.option("--json", is_flag=True, help="Print JSON."),
    click.option("--brief", is_flag=True, help="Leave alignments and error analysis out of JSON."),
    click.option("--markdown", is_flag=True, help="Print Markdown, as for a pull request."),
    click.option("--html", type=_FILE, help="Write a report that needs no network."),
    click.option("--embed-audio", is_flag=True, help="Put the recordings inside --html."),
    click.option("--csv", type=_FILE, help="Write a row for each item."),
    click.option("--xlsx", type=_FILE, help="Write a workbook: summary, items, flags and errors."),
    click.option("--tokens", is_flag=True, help="Give --csv or --xlsx a row for each token."),
)


@dataclass(frozen=True)
class Outputs:
    by: tuple[str, ...] = ()
    cluster_by: str | None = None
    top: int = 10
    all: bool = False
    json: bool = False
    brief: bool = False
    markdown: bool = False
    html: Path | None = None
    csv: Path | None = None
    xlsx: Path | None = None
    tokens: bool = False
    embed_audio: bool = False

    @property
    def files(self) -> list[Path]:
        return [path for path in (self.html, self.csv, self.xlsx) if path]

    def __post_init__(self) -> None:
        """Refuse, before any long work, what could only fail after it."""
        if self.json and self.markdown:
            raise InputError("--json and --markdown both use standard output. Choose one.")
        if self.tokens and not (self.csv or self.xlsx):
            raise InputError("--tokens needs --csv FILE or --xlsx FILE.")
        if self.embed_audio and not self.html:
            raise InputError("--embed-audio needs --html FILE.")
        if len({path.resolve() for path in self.files}) < len(self.files):
            raise InputError("--html, --csv and --xlsx each need a file of their own.")
        for path in self.files:
            _check_place(path)
        context = click.get_current_context(silent=True)
        if context and (terms := context.params.get("terms")):
            self.protect([terms])

    def protect(self, inputs: Iterable[str | os.PathLike[str]] = ()) -> None:
        """Refuse to replace anything but an earlier output, and even that if it is an input."""
        existing = [path for path in self.files if path.exists()]
        for source in filter(Path.exists, map(Path, set(inputs))) if existing else ():
            for path in existing:
                is_read = path.suffix.lower() in (*BY_SUFFIX, *MEDIA_SUFFIXES)
                if source.samefile(path) or (is_read and source.samefile(path.parent)):
                    raise InputError(f"{path} is one of the inputs. Give the output another name.")
        for path in existing:
            check_writable(path)


output_options = options_as("outputs", Outputs, _OPTIONS)


def show(
    result: Score | Comparison,
    outputs: Outputs,
    *,
    title: str = "",
    name: str = "hypothesis",
    audio: Callable[[], Mapping[str, Path]] = dict,
    sections: Sequence["Section"] = (),
) -> None:
    """Write the files that were asked for, then print the result."""
    from capgauge.reports.report import Report

    if outputs.cluster_by:
        result = result.cluster_by(outputs.cluster_by)
    sources = _sources(result)
    _warn_of(sources, outputs)
    recordings = audio() if outputs.files else {}
    outputs.protect([*(source.path for source in sources), *recordings.values()])
    with showing_progress() as progress:
        report = Report(
            result,
            title=title,
            name=name,
            by=outputs.by,
            audio=recordings,
            sections=sections,
            top=None if outputs.all else outputs.top,
            tokens=outputs.tokens,
            progress=progress,
            quick=not (outputs.all or outputs.files or outputs.markdown),
            embed_audio=outputs.embed_audio,
        )
        for column in outputs.by:
            report.first.values(column)  # an unknown one is refused before anything is written
        for score in report.scores.values():
            score.complete(flags=report.has_flags, progress=progress)
        _write_files(report, outputs)
        if report.is_worth_analysing and not (outputs.json and outputs.brief):
            _ = report.analyses  # now, while progress can still be shown
    _print(report, outputs)
    for path in outputs.files:
        tell(f"Wrote {path}")


def _sources(result: Score | Comparison) -> list[Source]:
    scores = result.scores.values() if isinstance(result, Comparison) else [result]
    return list(dict.fromkeys(one for score in scores for side in score.sources() for one in side))


def _warn_of(sources: Sequence[Source], outputs: Outputs) -> None:
    warnings = list(dict.fromkeys(line for source in sources for line in source.warnings))
    shown = warnings if outputs.all else warnings[:_WARNINGS]
    for line in shown:
        warn(line)
    if more := len(warnings) - len(shown):
        warn(f"{more:,} more like these; --all shows them.")


def write_output(path: Path, content: str | bytes) -> None:
    """Write a file that the user named. It is checked again, as the work may have taken hours."""
    check_writable(path)
    write_whole(path, content)


def check_writable(path: Path) -> None:
    """Refuse a path that cannot be written, or that holds anything but an earlier output."""
    _check_place(path)
    if path.exists() and path.stat().st_size and not is_own_output(path):
        raise InputError(
            f"{path} is not an output as capgauge left it, so it is not replaced. "
            "Give the output another name, or move that file away."
        )


def _check_place(path: Path) -> None:
    if str(path) == "-":
        raise InputError("--html, --csv and --xlsx need a file's name, not -.")
    if not path.parent.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.exists() and not path.is_file():
        raise InputError(f"Cannot write {path}: it is not an ordinary file.")
    if not os.access(path.parent, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise InputError(f"Cannot write {path}: permission denied.")


def _write_files(report: "Report", outputs: Outputs) -> None:
    if not outputs.files:
        return
    from capgauge.reports.page import html_page
    from capgauge.reports.spreadsheets import item_csv, workbook

    if outputs.xlsx:
        write_output(outputs.xlsx, workbook(report))
    if outputs.csv:
        write_output(outputs.csv, item_csv(report))
    if outputs.html:
        write_output(outputs.html, html_page(report, outputs.html.parent, warn))


def _print(report: "Report", outputs: Outputs) -> None:
    if outputs.json:
        from capgauge.reports.json_output import write_json
        from capgauge.reports.json_report import report_json

        write_json(report_json(report, detail=not outputs.brief))
    elif outputs.markdown:
        from capgauge.reports.markdown import markdown

        click.echo(markdown(report), nl=False)
    else:
        from capgauge.reports.printing import Printer
        from capgauge.reports.terminal import print_report

        print_report(Printer(), report)
