"""Remembering what was read from files for as long as they stay as they are."""

import os
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


def stamp(path: str | os.PathLike[str]) -> tuple[int, int, int] | None:
    """What differs once a file has been written, by this process or any other."""
    try:
        found = os.stat(path)  # noqa: PTH116 (thousands are made for one page)
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns


class Memo(Generic[T]):
    """One value for each key. Threads may share it: at worst two make the same value."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[object, T]] = {}

    def get(self, key: Hashable, state: object, make: Callable[[], T]) -> T:
        """The value, made afresh unless `state` is what it was last time."""
        kept = self._kept.get(key)
        if kept is None or kept[0] != state:
            kept = self._kept[key] = (state, make())
        return kept[1]
