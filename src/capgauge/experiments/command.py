"""Plays a clip to anyone's captioner: sound on its standard input, captions on its output."""

import json
import os
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from heapq import merge
from io import BufferedReader
from queue import Queue
from subprocess import Popen, TimeoutExpired
from threading import Thread
from typing import IO, cast

from capgauge.audio.chunks import CHUNK_SECONDS, SAMPLE_RATE, Samples, silence, to_pcm
from capgauge.errors import InputError
from capgauge.experiments.outcomes import BAD_OUTPUT, CRASHED, HUNG, Outcome
from capgauge.experiments.processes import started
from capgauge.experiments.recipes import Command
from capgauge.live.event_log import MAX_LINE_LENGTH, parse_events
from capgauge.sets import SUCCEEDED
from capgauge.sets.privacy import named_keys
from capgauge.transcript import CaptionEvent

FLUSHING_SILENCE = 2.0
"""Seconds added to each clip, for a captioner that waits for a pause before it speaks."""
_PATIENCE, _PATIENCE_A_SECOND = 30.0, 2.0  # one that hears the whole clip first is not hung
_TIMEOUTS_IN_ALL = 10
_POLL_SECONDS = 0.05
_DRAIN_SECONDS = 5.0  # only a child that has left the group can hold a pipe open for so long
# Ten updates a second of a whole paragraph come to a tenth of this.
_OUTPUT, _OUTPUT_A_SECOND, _LINE_COST = 2_000_000, 100_000, 100
_EVENTS_OF_A_FLOOD = 1_000
_ERROR_BYTES = 200_000
_EVENT = re.compile(r"""\s*\{\s*["'}]""")


def run_command(
    command: Command,
    environment: Mapping[str, str],
    chunks: Iterator[Samples],
    seconds: float,
    realtime: bool,
    outcome: Outcome,
) -> None:
    """Fill in `outcome`. The clip is over when the command exits, however quiet it has been."""
    timeout = command.timeout or _PATIENCE + _PATIENCE_A_SECOND * seconds
    cpu_before = _children_cpu()
    with started(command.line, environment) as process:
        exchange = _Exchange(process, command, seconds, realtime, outcome)
        exchange.begin(chunks)
        exchange.wait(timeout, _TIMEOUTS_IN_ALL * timeout + seconds * realtime)
    exchange.end()
    outcome.cpu_seconds = _children_cpu() - cpu_before or None  # Windows does not count it


def _children_cpu() -> float:
    times = os.times()
    return times.children_user + times.children_system


class _Exchange:
    """A thread for each pipe, so that a captioner that neglects one cannot stall the bench."""

    def __init__(
        self, process: "Popen[bytes]", command: Command, seconds: float, paced: bool, to: Outcome
    ) -> None:
        self._process, self._paced, self._outcome = process, paced, to
        self._began = self._active = time.monotonic() + command.warm_up
        self._allowance = _OUTPUT + _OUTPUT_A_SECOND * seconds
        self._room = round(command.max_backlog / CHUNK_SECONDS)
        self._waiting: Queue[bytes | None] = Queue()
        self._keys = [os.fsencode(key) for key in named_keys(command.line)]
        self._events: list[CaptionEvent] = []
        self._dropped: list[CaptionEvent] = []
        self._errors = bytearray()
        self._threads: list[Thread] = []
        self._deaf = self._over = False

    def begin(self, chunks: Iterator[Samples]) -> None:
        self._start(self._read_captions)
        self._start(self._read_errors)
        self._start(lambda: self._write(chunks))

    def wait(self, timeout: float, in_all: float) -> None:
        while self._outcome.status == SUCCEEDED:
            with suppress(TimeoutExpired):
                if code := self._process.wait(_POLL_SECONDS):
                    how = f"exited with code {code}" if code > 0 else f"died of signal {-code}"
                    self._outcome.fail(CRASHED, f"the command {how}")
                return
            now = time.monotonic()
            if now - self._active > timeout:
                self._outcome.fail(HUNG, f"it neither read nor wrote for {timeout:g} s (--timeout)")
            elif now - self._began > in_all:
                self._outcome.fail(HUNG, f"it was still running after {in_all:g} s (--timeout)")

    def end(self) -> None:
        self._over = True
        deadline = time.monotonic() + _DRAIN_SECONDS
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))
        outcome = self._outcome
        outcome.events = list(merge(self._events, self._dropped, key=lambda event: event.time))
        outcome.error_output = self._errors.decode(errors="replace")
        if self._deaf and outcome.status == SUCCEEDED:
            outcome.warnings.append("The command ended without reading all of the sound.")

    def _start(self, work: Callable[[], None]) -> None:
        self._threads.append(Thread(target=work, daemon=True))
        self._threads[-1].start()

    def _clock(self) -> float:
        return round(max(time.monotonic() - self._began, 0.0), 3)

    def _is_active(self) -> None:
        self._active = max(self._active, time.monotonic())

    def _write(self, chunks: Iterator[Samples]) -> None:
        while not self._over and (warming := self._began - time.monotonic()) > 0:
            time.sleep(min(warming, _POLL_SECONDS))
        pipe = cast("IO[bytes]", self._process.stdin)
        try:
            for data in self._captured(chunks) if self._paced else map(to_pcm, chunks):
                pipe.write(data)
                pipe.flush()
                self._is_active()
        except OSError:
            self._deaf = True
        with suppress(OSError), pipe:
            pipe.write(to_pcm(silence(FLUSHING_SILENCE)))

    def _captured(self, chunks: Iterator[Samples]) -> Iterator[bytes]:
        self._start(lambda: self._capture(chunks))
        return iter(self._waiting.get, None)

    def _capture(self, chunks: Iterator[Samples]) -> None:
        """Like a sound card, never wait: a chunk that finds the queue full is lost."""
        samples = 0
        for chunk in chunks:
            start, samples = samples / SAMPLE_RATE, samples + len(chunk)
            if not start:
                self._began = time.monotonic() - samples / SAMPLE_RATE
            if self._over or self._deaf:
                self._deaf = True
                break
            if self._waiting.qsize() < self._room:
                self._waiting.put(to_pcm(chunk))
            else:
                self._drop(start, samples / SAMPLE_RATE)
        self._waiting.put(None)

    def _drop(self, start: float, end: float) -> None:
        if self._dropped and self._dropped[-1].end == start:
            start = self._dropped.pop().start
        self._dropped.append(CaptionEvent("dropped", 0, None, start, end, self._clock()))

    def _read_captions(self) -> None:
        with cast("IO[bytes]", self._process.stdout) as pipe:
            lines = _as_events(self._lines(pipe))
            try:
                for event in parse_events(lines, "output", self._clock if self._paced else None):
                    self._events.append(event)
            except InputError as error:
                self._outcome.fail(BAD_OUTPUT, str(error))

    def _lines(self, pipe: IO[bytes]) -> Iterator[bytes]:
        while line := pipe.readline(MAX_LINE_LENGTH + 1):
            self._is_active()
            self._allowance -= len(line) + _LINE_COST
            if self._allowance < 0 or len(line) > MAX_LINE_LENGTH:
                del self._events[_EVENTS_OF_A_FLOOD:]
                raise InputError("far more than any captions. Write logs to standard error.")
            if any(key in line for key in self._keys):
                raise InputError("a line holds the command's key. Write logs to standard error.")
            yield line

    def _read_errors(self) -> None:
        with cast("BufferedReader", self._process.stderr) as pipe:
            while data := pipe.read1():
                self._errors += data
                del self._errors[:-_ERROR_BYTES]


def _as_events(lines: Iterator[bytes]) -> Iterator[str]:
    """JSON Lines as they are, and each plain line as a final. A mixture has a log in it."""
    kinds = set()
    for number, raw in enumerate(lines, start=1):
        try:
            line = raw.decode("utf-8-sig").strip()
        except UnicodeDecodeError:
            raise InputError(f"line {number} is not UTF-8. Write captions as UTF-8.") from None
        is_event = bool(_EVENT.match(line))
        kinds |= {is_event} if line else set()
        if len(kinds) > 1:
            raise InputError(
                f"line {number} mixes JSON events with plain text. Write logs to standard error."
            )
        yield line if is_event or not line else json.dumps({"text": line}, ensure_ascii=False)
