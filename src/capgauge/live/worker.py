"""A thread that works through jobs in order, and can be asked whether it is idle."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

Job = TypeVar("Job")

# On Windows, Ctrl-C cannot interrupt a wait that has no timeout.
_WAKE_SECONDS = 0.2


class Worker(Generic[Job]):
    def __init__(self, name: str, work: Callable[[Job], None]) -> None:
        self._work = work
        self._jobs: deque[Job] = deque()
        self._changed = threading.Condition()
        self._busy = False
        self._stopped = False
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._run, name=f"capgauge-{name}", daemon=True)
        self._thread.start()

    @contextmanager
    def waiting_jobs(self) -> Iterator[deque[Job]]:
        """The jobs that have not been started, to add to or revise."""
        with self._changed:
            yield self._jobs
            self._changed.notify_all()

    def wait(self, unfinished: int = 0) -> None:
        """Return when no more than this many jobs are unfinished."""
        with self._changed:
            while not self._stopped and len(self._jobs) + self._busy > unfinished:
                self._changed.wait(_WAKE_SECONDS)
        self.check()

    def check(self) -> None:
        """Raise here whatever ended the thread."""
        if self._error:
            raise self._error

    def stop(self, patience: float) -> None:
        """Abandon the waiting jobs, and give the one in hand `patience` seconds."""
        with self.waiting_jobs() as jobs:
            self._stopped = True
            jobs.clear()
        if threading.current_thread() is not self._thread:
            self._thread.join(patience)

    def _run(self) -> None:
        while True:
            with self._changed:
                self._busy = False
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._jobs or self._stopped)
                if self._stopped:
                    return
                job, self._busy = self._jobs.popleft(), True
            try:
                self._work(job)
            except BaseException as error:
                self._error, self._stopped = error, True
