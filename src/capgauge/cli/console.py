"""Progress and warnings, on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import click

from capgauge.progress import Progress
from capgauge.reports.escape import one_line

if TYPE_CHECKING:
    import rich.progress

QUIET_SECONDS = 0.7  # work that ends sooner shows nothing
LOG_SECONDS = 10.0  # between lines, where standard error is a file or a CI log


def warn(message: str) -> None:
    click.echo(f"Warning: {one_line(message)}", err=True)


def tell(message: str) -> None:
    click.echo(one_line(message), err=True)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A `Progress` that draws a bar on a terminal, and writes an occasional line elsewhere."""
    on_terminal = sys.stderr.isatty()
    due = time.monotonic() + (QUIET_SECONDS if on_terminal else LOG_SECONDS)
    bar: rich.progress.Progress | None = None

    with ExitStack() as stack:

        def show(task: str, done: float, total: float | None) -> None:
            nonlocal bar, due
            if time.monotonic() < due:
                return
            if not on_terminal:
                due = time.monotonic() + LOG_SECONDS
                tell(f"{task}: {done / total:.0%}" if total else task)
                return
            bar = bar or stack.enter_context(_bar())
            bar.update(bar.task_ids[0], description=one_line(task), completed=done, total=total)

        yield show


def _bar() -> "rich.progress.Progress":
    from rich import console, progress

    bar = progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("", total=None)
    return bar
