"""Refusing a change that was made without seeing the latest one."""

import hashlib
from typing import Any

from capgauge.errors import CapgaugeError, InputError
from capgauge.sets.records import as_json


class StaleError(CapgaugeError):
    """What the caller edited has been changed since it was read."""


def fingerprint(*parts: Any) -> str:
    """A short name for some content. It stays true across restarts and processes."""
    return hashlib.sha256(as_json(parts)).hexdigest()[:16]


def require_latest(seen: str | None, latest: str) -> None:
    """Call it under the set's lock. A `seen` of None asks for no check."""
    if seen is not None and seen != latest:
        raise StaleError("This was changed in another tab or window, so yours was not saved.")


def signed(by: str) -> str:
    """The name that goes into the log with a change."""
    if not (name := " ".join(by.split())):
        raise InputError("Give your name or initials. The log records who did what.")
    return name
