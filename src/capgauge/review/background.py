"""Work that goes on between requests: a fetch, and scoring ahead of the results page."""

import gc
import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from capgauge.audit.results import Results
from capgauge.audit.study import Study
from capgauge.errors import CapgaugeError, InputError
from capgauge.progress import Progress, no_progress

UNEXPECTED = (
    "Something went wrong in capgauge. Its window has the details. Your saved work is safe."
)
_GIVE_WAY_SECONDS = 0.3  # to the requests for the screen that follows a change


def warm(study: Study, progress: Progress = no_progress) -> None:
    """Read and score whatever the study has not yet."""
    _ = Results(study, progress).flag_verdicts
    # Looking through a thousand scored videos for garbage would stall a request for 0.2 s.
    gc.collect()
    gc.freeze()


def explained(error: Exception) -> str:
    """What the page may show. An unforeseen error could quote any text, so it is not repeated."""
    if isinstance(error, CapgaugeError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"The study's folder could not be read or written: {error.strerror}."
    return UNEXPECTED


@dataclass
class JobState:
    running: bool = False
    done: float = 0
    total: float | None = None
    summary: dict[str, Any] | None = None
    error: str | None = None


class Job:
    """One fetch at a time, which goes on if the tab is closed."""

    def __init__(self, afterwards: Callable[[], None]) -> None:
        self.state = JobState()
        self._afterwards = afterwards
        self._starting = threading.Lock()

    def start(self, work: Callable[[Progress], dict[str, Any]]) -> None:
        with self._starting:
            if self.state.running:
                raise InputError("Captions are being fetched already. Wait for that to end.")
            self.state = JobState(running=True)
        threading.Thread(target=self._run, args=(self.state, work), daemon=True).start()

    def _run(self, state: JobState, work: Callable[[Progress], dict[str, Any]]) -> None:
        def progress(task: str, done: float, total: float | None) -> None:
            state.done, state.total = done, total

        try:
            state.summary = work(progress)
        except Exception as error:
            state.error = explained(error)
            if state.error == UNEXPECTED:
                logging.getLogger(__name__).exception("The fetch failed")
        state.running = False
        self._afterwards()


class Warmer:
    """Scores what has changed while the listener goes on to the next video."""

    def __init__(self, study: Study) -> None:
        self._study = study
        self._lock = threading.Lock()
        self._wanted = self._running = False

    def wake(self) -> None:
        with self._lock:
            self._wanted = True
            if not self._running:
                self._running = True
                threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        while self._take():
            time.sleep(_GIVE_WAY_SECONDS)
            with suppress(Exception):  # the page that needs it will meet the error, and show it
                warm(self._study)

    def _take(self) -> bool:
        with self._lock:
            self._running, self._wanted = self._wanted, False
            return self._running
