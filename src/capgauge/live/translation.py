"""Translates finals in order on a thread of its own, so that captions never wait for it."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from capgauge.audio.chunks import Samples
from capgauge.live.language import plain_code
from capgauge.live.protocols import Line, TranslationError, Translator
from capgauge.live.worker import Worker
from capgauge.transcript import CaptionEvent

_CONTEXT_LINES = 4
_MOST_WAITING = 8
# A request in flight is not worth holding up the program's exit for.
_PATIENCE_SECONDS = 2.0


@dataclass(slots=True)
class _Job:
    final: CaptionEvent
    line: Line | None
    """None once it has been given up, which frees its audio."""
    since: float


class TranslationQueue:
    """Every line that it is given gets one event. `stale_after` None never gives a line up."""

    def __init__(
        self,
        translator: Translator,
        emit: Callable[[CaptionEvent], None],
        warn: Callable[[str], None],
        stale_after: float | None,
    ) -> None:
        self._translator = translator
        self._emit = emit
        self._warn = warn
        self._stale_after = stale_after
        self._recent: deque[tuple[str, str]] = deque(maxlen=_CONTEXT_LINES)
        self._failing = False
        self._worker = Worker("translation", self._translate)

    def add(self, final: CaptionEvent, audio: Samples) -> None:
        if not final.text or final.language == plain_code(self._translator.language):
            return
        if self._stale_after is None:
            self._worker.wait(_MOST_WAITING - 1)
        with self._worker.waiting_jobs() as jobs:
            jobs.append(_Job(final, Line(final.text, final.language, audio), time.monotonic()))
            if len(jobs) > _MOST_WAITING:
                jobs[-_MOST_WAITING - 1].line = None

    def wait(self) -> None:
        self._worker.wait()

    def check(self) -> None:
        self._worker.check()

    def stop(self) -> None:
        self._worker.stop(_PATIENCE_SECONDS)

    def _translate(self, job: _Job) -> None:
        text = None
        try:
            text = self._attempt(job)
        except TranslationError as error:
            if not self._failing:
                self._warn(str(error))
        self._failing = text is None
        language = self._translator.language
        self._emit(replace(job.final, kind="translation", text=text, language=language))

    def _attempt(self, job: _Job) -> str:
        waited = time.monotonic() - job.since
        if job.line is None or (self._stale_after is not None and waited > self._stale_after):
            raise TranslationError("Translation is too slow to keep up, so lines are left out.")
        text = self._translator.translate(job.line, tuple(self._recent)).strip()
        if not text:
            raise TranslationError("The translator gave no text for a line.")
        self._recent.append((job.line.text, text))
        return text
