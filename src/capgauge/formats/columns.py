"""The usual names of a table's columns."""

import re
from collections.abc import Iterable

ID = ("id", "utteranceid", "uttid", "utt", "key")
TEXT = ("text", "transcript")
KNOWN = frozenset((*ID, *TEXT))


def column_key(name: str) -> str:
    """What is left of a header when case, spaces and separators are ignored."""
    return re.sub(r"[\s_.-]+", "", name.casefold())


def count_known(names: Iterable[str]) -> int:
    return len({column_key(name) for name in names} & KNOWN)
