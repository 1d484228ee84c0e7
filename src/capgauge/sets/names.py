"""Ids and names that are safe as a folder's name on every system."""

import os
import re
import unicodedata
from pathlib import Path

from capgauge.errors import InputError

LONGEST_NAME = 200  # bytes; most disks allow 255
_FORBIDDEN = re.compile('[<>:"/\\\\|?*\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]')
_UNDECODED = re.compile("[\udc80-\udcff]+")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)", re.I)


def checked_name(name: str, what: str) -> str:
    """`name` in composed form, if it can be one folder's name on Linux, macOS and Windows."""
    name = unicodedata.normalize("NFC", decoded(name))
    if fault := _fault(name):
        raise InputError(f"{name[:80]!r} cannot be a {what}: it {fault}. Choose another.")
    return name


def _fault(name: str) -> str | None:
    if not name:
        return "is empty"
    if found := _FORBIDDEN.search(name):
        return f"holds {found[0]!r}"
    if name != name.strip().strip("."):
        return "begins or ends with a dot or a space"
    if len(name.encode()) > LONGEST_NAME:
        return f"is longer than {LONGEST_NAME} bytes"
    if _WINDOWS_DEVICE.match(name):
        return "is the name of a device on Windows"
    return None


def folded(name: str) -> str:
    """What two names share if some disk would take them for one."""
    return unicodedata.normalize("NFC", decoded(name).upper().casefold())


def decoded(text: str) -> str:
    """`text`, with the bytes that an ASCII locale could not read taken as UTF-8."""
    escape = "surrogateescape"
    return _UNDECODED.sub(lambda run: run[0].encode(errors=escape).decode(errors=escape), text)


def name_of(file_name: str) -> str:
    """The id behind a folder's name. A set's names are UTF-8 on disk, whatever the locale."""
    return unicodedata.normalize("NFC", os.fsencode(file_name).decode(errors="surrogateescape"))


def inside(folder: Path, *names: str) -> Path:
    """The path below `folder`, refused if a link on the way could lead somewhere else."""
    for name in names:
        folder = folder / os.fsdecode(name.encode(errors="surrogateescape"))
        if _is_link(folder):
            raise InputError(f"{folder} is a link. A set follows none: put the real thing there.")
    return folder


def _is_link(path: Path) -> bool:
    try:
        os.readlink(path)  # noqa: PTH115 (unlike is_symlink, it also sees Windows junctions)
    except (OSError, ValueError):
        return False
    return True
