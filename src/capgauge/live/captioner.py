"""The pipeline: chunks go in, and caption events come out."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from math import inf
from typing import NamedTuple, Self

from capgauge.audio.chunks import SAMPLE_RATE, Samples, rechunk, silence
from capgauge.live.protocols import PhraseFinder, Recogniser, Translator
from capgauge.live.segmenter import Pass, Segmenter
from capgauge.live.settings import Settings
from capgauge.live.transcriber import Transcriber
from capgauge.live.translation import TranslationQueue
from capgauge.live.vad import Silero, VoiceDetector
from capgauge.live.worker import Worker
from capgauge.transcript import CaptionEvent

# Python must not exit while the model is running, so closing waits for the pass in hand.
_PATIENCE_SECONDS = 30.0
_LOG = logging.getLogger(__name__)


class _Job(NamedTuple):
    due: Pass
    dropped: bool = False


class Captioner:
    """Captions the audio that it is fed, whatever its source.

    By default `feed` waits for recognition: nothing is shed, every run gives the same text, and
    events carry audio time. With `realtime`, `feed` returns at once and events carry the wall
    clock; if recognition falls behind, provisional passes are shed first, and then audio.

    `on_event` is called from worker threads, one call at a time. An error on one of those
    threads is raised by the next `feed` or `finish`.
    """

    def __init__(
        self,
        recogniser: Recogniser,
        on_event: Callable[[CaptionEvent], None],
        *,
        settings: Settings | None = None,
        language: str | None = None,
        translator: Translator | None = None,
        realtime: bool = False,
        on_warning: Callable[[str], None] = _LOG.warning,
        detector: VoiceDetector | None = None,
    ) -> None:
        settings = settings or Settings()
        self.dropped_seconds = 0.0
        self._on_event = on_event
        self._realtime = realtime
        self._max_backlog = settings.max_backlog if realtime else inf
        finds_phrases = isinstance(recogniser, PhraseFinder)
        self._segmenter = Segmenter(settings, detector or Silero(), finds_phrases)
        self._segmenting = threading.Lock()
        self._transcriber = Transcriber(recogniser, settings, language, on_warning)
        self._samples_fed = 0
        self._began = 0.0
        self._closed = False
        self._emitting = threading.RLock()
        self._recognition = Worker("recognition", self._recognise)
        self._translation: TranslationQueue | None = None
        if translator is not None:
            stale_after = settings.max_backlog if realtime else None
            self._translation = TranslationQueue(translator, self._emit, on_warning, stale_after)

    def feed(self, chunk: Samples) -> None:
        """Take the next 0.1 s of audio."""
        self._check()
        if not self._samples_fed:
            self._began = time.monotonic() - len(chunk) / SAMPLE_RATE
        self._samples_fed += len(chunk)
        for piece in rechunk([chunk]):
            self._submit(partial(self._segmenter.push, piece))
            if not self._realtime:
                self._recognition.wait()

    def finish(self) -> None:
        """End the last segment, and return once nothing is queued, running or untranslated."""
        try:
            self._check()
            self._submit(self._segmenter.flush)
            self._recognition.wait()
            if self._translation:
                self._translation.wait()
        finally:
            self.close()

    def close(self) -> None:
        """Stop, abandoning whatever is pending. No event follows."""
        with self._emitting:
            self._closed = True
        if self._translation:
            self._translation.stop()
        self._recognition.stop(_PATIENCE_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _check(self) -> None:
        self._recognition.check()
        if self._translation:
            self._translation.check()
        if self._closed:
            raise RuntimeError("This captioner is closed.")

    def _submit(self, segment: Callable[[], list[Pass]]) -> None:
        """Both the feeding thread and the recogniser's end segments, so they take turns."""
        with self._segmenting:
            for due in segment():
                with self._recognition.waiting_jobs() as jobs:
                    _enqueue(jobs, due, self._max_backlog)

    def _recognise(self, job: _Job) -> None:
        due = job.due
        if job.dropped:
            self.dropped_seconds += due.end - due.start
            self._emit(CaptionEvent("dropped", due.segment, None, due.start, due.end))
            event = self._transcriber.abandon(due)
        elif due.final:
            with self._recognition.waiting_jobs() as jobs:
                hurried = self._realtime and any(waiting.due.final for waiting in jobs)
            event = self._transcriber.final(due, hurried)
        else:
            event, frame = self._transcriber.provisional(due)
            if frame is not None:
                self._submit(partial(self._segmenter.split, due.segment, frame))
        if event is None:
            return
        self._emit(event)
        if self._translation and event.kind == "final":
            self._translation.add(event, due.audio)

    def _emit(self, event: CaptionEvent) -> None:
        with self._emitting:
            if not self._closed:
                self._on_event(replace(event, time=round(self._now(), 3)))

    def _now(self) -> float:
        return time.monotonic() - self._began if self._realtime else self._samples_fed / SAMPLE_RATE


def _enqueue(jobs: deque[_Job], due: Pass, max_backlog: float) -> None:
    """Add a pass, shedding what it makes stale and then the oldest audio that does not fit."""
    if jobs and not jobs[-1].due.final:
        jobs.pop()
    backlog = 0.0
    for index in reversed(range(len(jobs) if due.final else 0)):
        waiting = jobs[index].due
        if jobs[index].dropped:
            break
        backlog += waiting.seconds
        if backlog > max_backlog:
            jobs[index] = _Job(replace(waiting, audio=silence(0)), dropped=True)
    jobs.append(_Job(due))
