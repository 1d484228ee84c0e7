"""Where clips are captioned: here, in local processes or on a Dask cluster."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from capgauge.errors import CapgaugeError, InputError, needs_extra
from capgauge.experiments.outcomes import Outcome
from capgauge.experiments.replay import Job, replay
from capgauge.progress import Progress

_TASK = "Captioning"
_RESUME = "Give the command again to resume."
_WAKE_SECONDS = 0.5
_CONNECT_SECONDS = 10
_JOBS_A_WORKER = 2  # one in hand and one on its way; more would only hold recordings in memory
_MOST_ON_WINDOWS = 61


class _Pool(NamedTuple):
    submit: Callable[[Job], "Future[Outcome]"]
    size: Callable[[], int]


def outcomes(
    jobs: Sequence[Job], processes: int, cluster: str | None, progress: Progress
) -> Generator[tuple[int, Outcome]]:
    """Each job's place and outcome, as it ends. Closing the iterator stops the work."""
    if cluster is None and min(processes, len(jobs)) <= 1:
        for place, job in enumerate(jobs):
            yield place, replay(job, _part_of(progress, job, place, len(jobs)))
        return
    with _cluster(cluster) if cluster is not None else _local(min(processes, len(jobs))) as pool:
        yield from _shared_out(jobs, pool, progress)


def _part_of(progress: Progress, job: Job, place: int, count: int) -> Progress:
    def tell(task: str, done: float, total: float | None) -> None:
        if task == job.clip_id and total:
            progress(f"{_TASK} {task}", place + min(done / total, 1), count)
        else:
            progress(task, done, total)

    return tell


def _shared_out(
    jobs: Sequence[Job], pool: _Pool, progress: Progress
) -> Iterator[tuple[int, Outcome]]:
    pending: dict[Future[Outcome], int] = {}
    sent = 0
    while pending or sent < len(jobs):
        workers = pool.size()
        while sent < len(jobs) and len(pending) < _JOBS_A_WORKER * max(workers, 1):
            pending[pool.submit(jobs[sent])] = sent
            sent += 1
        progress(_TASK if workers else "Waiting for a worker", sent - len(pending), len(jobs))
        ended = wait(pending, _WAKE_SECONDS, FIRST_COMPLETED).done
        # What succeeded is handed over before any failure is raised.
        for future in sorted(ended, key=lambda one: one.cancelled() or bool(one.exception())):
            yield pending.pop(future), future.result()


@contextmanager
def _local(count: int) -> Iterator[_Pool]:
    count = min(count, _MOST_ON_WINDOWS) if os.name == "nt" else count
    context = multiprocessing.get_context("spawn")
    lifeline, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(count, context, _serve_while, (lifeline,))
    try:
        yield _Pool(lambda job: pool.submit(replay, job), lambda: count)
    except BrokenExecutor:
        raise CapgaugeError(f"A worker died, perhaps for want of memory. {_RESUME}") from None
    finally:
        held.close()
        pool.shutdown(cancel_futures=True)
        lifeline.close()


def _serve_while(lifeline: Connection) -> None:
    """End this worker when the bench closes its end of the pipe, or is killed."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(0)

    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the bench's to answer
    Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[_Pool]:
    """The scheduler gives a lost worker's clips to another, since each job carries its sound."""
    _check_address(address)
    with needs_extra("cluster", "--cluster"):
        import dask.config
        from distributed import Client, KilledWorker

    try:
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"No Dask scheduler answers at {address} ({error}).") from None
    with client, dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
        executor = client.get_executor(pure=False)
        try:
            yield _Pool(
                lambda job: executor.submit(replay, job.packed()), lambda: len(client.nthreads())
            )
        except KilledWorker:
            raise CapgaugeError(f"One clip has killed several workers. {_RESUME}") from None
        except CapgaugeError:
            raise
        except Exception as error:  # Dask has no one type for a cluster that has gone wrong
            cause = "it stopped" if isinstance(error, CancelledError) else repr(error)
            raise CapgaugeError(
                f"The cluster failed ({cause}). Its scheduler and workers all need capgauge. "
                + _RESUME
            ) from error


def _check_address(address: str) -> None:
    with suppress(ValueError):
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        if parts.scheme in ("tcp", "tls") and parts.hostname and parts.port:
            return
    raise InputError(f"{address!r} is not a scheduler's address. Write it as tcp://HOST:8786.")
