"""Captions in a terminal. A pipe or a file gets the final text only."""

import shutil
import sys
import threading
import time
from collections import deque

import click
from rich.cells import cell_len

from capgauge.overlay.board import MISSING_TRANSLATION, dropped_notice
from capgauge.overlay.feeder import POLL_SECONDS, Feeder
from capgauge.reports.escape import one_line
from capgauge.transcript import CaptionEvent

_UNFINISHED = " …"
_REMINDER_LENGTH = 16
_MOST_REMEMBERED = 64


class TerminalDisplay:
    """Prints final captions, and keeps the provisional one on a last line that it rewrites.

    Notices go to standard error. With `captions` false they are all that is printed.
    """

    def __init__(self, *, captions: bool = True) -> None:
        self._captions = captions
        self._rewritable = sys.stdout.isatty()
        self._last_line = ""
        self._printed: deque[tuple[int, str]] = deque(maxlen=_MOST_REMEMBERED)
        self._lock = threading.RLock()

    def show_event(self, event: CaptionEvent) -> None:
        if event.kind == "dropped":
            self.show_notice(dropped_notice(event.end - event.start))
        elif self._captions:
            with self._lock:
                self._show_caption(event)

    def show_notice(self, message: str) -> None:
        with self._lock:
            self._print_above(one_line(message), err=True)

    def run(self, feeder: Feeder) -> None:
        while not (feeder.ended or feeder.stopped):
            time.sleep(POLL_SECONDS)

    def _show_caption(self, event: CaptionEvent) -> None:
        text = one_line(event.text or "")
        if event.kind == "provisional":
            self._rewrite(_end_that_fits(text + _UNFINISHED))
        elif event.kind == "translation":
            line = f"  → {self._reminder(event.segment)}{text or MISSING_TRANSLATION}"
            self._print_above(click.style(line, fg="yellow"))
        else:
            self._rewrite("")
            if text:
                click.echo(text)
                self._printed.append((event.segment, text))

    def _reminder(self, segment: int) -> str:
        """How a segment began, if others have been printed since."""
        text = dict(list(self._printed)[:-1]).get(segment)
        if text is None:
            return ""
        return f"[{text[:_REMINDER_LENGTH].rstrip()}{'…' * (len(text) > _REMINDER_LENGTH)}] "

    def _print_above(self, line: str, *, err: bool = False) -> None:
        provisional = self._last_line
        self._rewrite("")
        click.echo(line, err=err)
        self._rewrite(provisional)

    def _rewrite(self, line: str) -> None:
        if self._rewritable and line != self._last_line:
            blank = " " * cell_len(self._last_line)
            click.echo(f"\r{blank}\r{click.style(line, dim=True)}", nl=False)
            self._last_line = line


def _end_that_fits(text: str) -> str:
    """A carriage return reaches only the last row, so the line must not wrap."""
    columns = shutil.get_terminal_size().columns
    line = text[-columns:]
    while line and cell_len(line) >= columns:
        line = line[1:]
    return line
