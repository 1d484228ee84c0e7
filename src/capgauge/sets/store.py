"""What every part of a set shares: its place, its lock, its log and its named folders."""

import errno
import os
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from capgauge.errors import InputError
from capgauge.files import move
from capgauge.sets import records
from capgauge.sets.names import checked_name, folded, inside, name_of
from capgauge.sets.records import Record
from capgauge.sets.settings import SETTINGS, raise_format

LOCK_WAIT_SECONDS = 120.0  # the lock is only held for writing files, never for long work
SCRATCH = ".scratch"
_CANNOT_WRITE = (errno.ENOSPC, errno.EFBIG, errno.EACCES, errno.EROFS)
_WHAT = {"clips": "clip id", "runs": "run name"}


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._threads = threading.RLock()
        self._is_current_format = False
        self._listings: dict[str, dict[str, str]] | None = None
        """Folded names by folder. Not None exactly while the lock is held, which keeps it true."""

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other threads and processes from writing. It nests, and a kill releases it."""
        with self._threads:
            if self._listings is not None:
                yield
                return
            busy = f"{self.path} is locked by another capgauge command. Try again when it ends."
            with self.holding("set", LOCK_WAIT_SECONDS, busy):
                self._listings = {}
                try:
                    yield
                finally:
                    self._listings = None

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Hold the lock, in order to write."""
        with self.locked():
            self.upgrade()
            yield

    def upgrade(self) -> None:
        """Raise the format before the first write, which an older capgauge could misread."""
        if not self._is_current_format:
            with self.locked():
                raise_format(inside(self.path, SETTINGS))
            self._is_current_format = True

    @contextmanager
    def holding(self, name: str, wait_seconds: float, busy: str) -> Iterator[None]:
        """Hold the lock called `name`, or raise `busy`."""
        from filelock import FileLock, Timeout

        with self._named_in_errors():
            lock = FileLock(inside(self._scratch(), f"{name}.lock"), thread_local=False)
            try:
                held = lock.acquire(wait_seconds, poll_interval=0.01)
            except Timeout:
                raise InputError(busy) from None
            with held:
                yield

    @contextmanager
    def _named_in_errors(self) -> Iterator[None]:
        """A full or read-only disk is the set's trouble, not that of a lock or a scratch file."""
        try:
            yield
        except OSError as error:
            place = Path(str(error.filename or self.path / SCRATCH))
            if error.errno in _CANNOT_WRITE and place.is_relative_to(self.path / SCRATCH):
                error.filename = f"Cannot write to the set {self.path}"
            raise

    @contextmanager
    def workbench(self, name: str) -> Iterator[Path]:
        """An empty folder on the set's disk, for whoever holds the lock that goes with `name`."""
        folder = inside(self._scratch(), name)
        shutil.rmtree(folder, ignore_errors=True)  # what a killed command left
        folder.mkdir()
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)

    def _scratch(self) -> Path:
        folder = inside(self.path, SCRATCH)
        folder.mkdir(exist_ok=True)
        return folder

    def log(self, action: str, **details: Any) -> Record:
        """Append an entry to the log, and return it."""
        entry = {"time": records.now(), "action": action, **details}
        with self.changing():
            records.append(inside(self.path, "log.jsonl"), [entry])
        return entry

    def entries(self, *actions: str, clip: str | None = None) -> list[Record]:
        """The log, oldest first: all of it, or only these actions, or only one clip's."""
        return [
            entry
            for entry in records.read_appended(inside(self.path, "log.jsonl"))
            if (not actions or entry.get("action") in actions)
            and (clip is None or entry.get("clip") == clip)
        ]

    def names_in(self, kind: str) -> list[str]:
        return folder_names(inside(self.path, kind))

    def find(self, kind: str, name: str) -> Path | None:
        """The folder of the clip or run called `name`, if there is one."""
        folder = inside(self.path, kind, checked_name(name, _WHAT[kind]))
        return folder if folder.is_dir() else None

    def check_free(self, kind: str, name: str) -> str:
        """`name` as it will be stored, unless some disk would take it for one that is in use."""
        name = checked_name(name, _WHAT[kind])
        with self.locked():
            taken = self._listing(kind).get(folded(name))
        if taken == name:
            raise InputError(f"The {_WHAT[kind]} {name!r} is in use. Choose another.")
        if taken:
            raise InputError(
                f"The {_WHAT[kind]} {name!r} differs from {taken!r} only in letter case, "
                "which many disks ignore. Choose another."
            )
        return name

    @contextmanager
    def creating(self, kind: str, name: str) -> Iterator[Path]:
        """A folder to fill, which appears whole as the clip or run `name` when the block ends."""
        with self.changing(), self.workbench("new") as folder:
            name = self.check_free(kind, name)
            yield folder
            inside(self.path, kind).mkdir(exist_ok=True)
            move(folder, inside(self.path, kind, name))
            self._listing(kind)[folded(name)] = name

    def _listing(self, kind: str) -> dict[str, str]:
        assert self._listings is not None
        if kind not in self._listings:
            self._listings[kind] = {folded(name): name for name in self.names_in(kind)}
        return self._listings[kind]


def folder_names(parent: Path) -> list[str]:
    """The visible folders in `parent`, sorted. Git keeps no empty folder, so it may be absent."""
    try:
        with os.scandir(parent) as found:
            names = [entry.name for entry in found if entry.is_dir() and entry.name[0] != "."]
    except FileNotFoundError:
        return []
    return sorted(map(name_of, names))
