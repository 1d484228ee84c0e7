"""The thread that carries sound to the captioner, and the switches that pause and stop it."""

import threading
from collections.abc import Iterator

import numpy as np

from capgauge.audio.chunks import Samples
from capgauge.live import Captioner

POLL_SECONDS = 0.2
"""How often a display looks at the switches. They are plain flags, which a signal may set."""
_STOP_SECONDS = 1.0  # for a source to close; one that is blocked is left behind


class Feeder:
    """Feeds a captioner from a thread of its own, as the main thread belongs to the display."""

    def __init__(self, chunks: Iterator[Samples], captioner: Captioner) -> None:
        self.paused = False
        self.stopped = False
        self.ended = False
        self._captioner = captioner
        self._feeding = threading.Lock()
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._feed, args=(chunks,), daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self.stopped = True

    def finish(self) -> None:
        """Caption what has been heard, and raise whatever went wrong in the thread."""
        self.stop()
        self._thread.join(_STOP_SECONDS)
        with self._feeding:
            if self._error is not None:
                raise self._error
            if not self.ended:
                self._captioner.finish()

    def _feed(self, chunks: Iterator[Samples]) -> None:
        try:
            for chunk in chunks:
                with self._feeding:
                    if self.stopped:
                        return
                    self._captioner.feed(np.zeros_like(chunk) if self.paused else chunk)
            with self._feeding:
                if not self.stopped:
                    self._captioner.finish()
                    self.ended = True
        except BaseException as error:
            self._error = error
            self.stop()
