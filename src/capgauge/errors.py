"""The errors that users see."""

from collections.abc import Iterator
from contextlib import contextmanager


class CapgaugeError(Exception):
    """Something that the user can put right. The message is one line that says how."""


class InputError(CapgaugeError, ValueError):
    """A file, text or option that cannot be used as given."""


class MissingExtraError(CapgaugeError, ImportError):
    """A feature whose optional packages are not installed."""


@contextmanager
def needs_extra(extra: str, feature: str) -> Iterator[None]:
    """Turn a failed import inside the block into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{feature} needs the '{extra}' extra ({error.name} is missing). "
            f'In the capgauge folder, run: pip install ".[{extra}]"'
        ) from error
