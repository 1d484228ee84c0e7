"""Listening on loopback, at the same port as last time, where the browser keeps unsaved text.

After a kill the link is the same too, so that open tabs carry on.
"""

import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

import uvicorn
from platformdirs import user_state_path

from capgauge.audit.revisions import fingerprint
from capgauge.audit.study import Study
from capgauge.errors import InputError
from capgauge.files import replacing
from capgauge.progress import Progress, no_progress
from capgauge.review.app import create_app
from capgauge.review.background import warm
from capgauge.review.guard import HOST, Access
from capgauge.sets import CaptionSet
from capgauge.sets.records import Record, as_json, read_json

_PATIENCE_SECONDS = 2  # for open requests, once asked to stop


class ReviewServer:
    """It accepts connections from the moment it is made, and answers them in `run`."""

    def __init__(
        self, caption_set: CaptionSet, port: int | None = None, progress: Progress = no_progress
    ) -> None:
        study = Study(caption_set)
        warm(study, progress)
        # Not in the set, which gets shared.
        self._note = user_state_path("capgauge") / f"review-{fingerprint(str(caption_set.path))}"
        self._socket, self.access = _listen(port, _read_note(self._note))
        # Connections inherit it. Without it, each small answer waits 40 ms for an acknowledgement.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        config = uvicorn.Config(
            create_app(study, self.access),
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws="none",
            lifespan="off",
            timeout_graceful_shutdown=_PATIENCE_SECONDS,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        """Answer until Ctrl+C or `stop`. The links then stop working for good."""
        with self._socket, _noted(self._note, self.access):
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def _listen(port: int | None, earlier: Access | None) -> tuple[socket.socket, Access]:
    if earlier and port in (None, earlier.port):
        with suppress(OSError):  # that server is still running, or another program has the port
            return socket.create_server((HOST, earlier.port)), earlier
    try:
        listener = socket.create_server((HOST, port or 0))
    except OSError:
        if not port:
            raise
        raise InputError(f"Port {port} is taken or reserved. Leave --port out.") from None
    return listener, Access(listener.getsockname()[1])


def _read_note(note: Path) -> Access | None:
    """A note with only a port gives new tokens."""
    try:
        return Access(**read_json(note))
    except (OSError, InputError, TypeError):
        return None


@contextmanager
def _noted(note: Path, access: Access) -> Iterator[None]:
    _write_note(note, asdict(access))
    try:
        yield
    finally:
        if _read_note(note) == access:
            _write_note(note, {"port": access.port})


def _write_note(note: Path, record: Record) -> None:
    with suppress(OSError):  # with no note, a restart merely gives a new link
        note.parent.mkdir(parents=True, exist_ok=True)
        with replacing(note) as partial:
            partial.touch(mode=0o600)
            partial.write_bytes(as_json(record))
