"""A page's audio: inside the file while there is room, and linked from there on."""

import base64
import mimetypes
import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from capgauge.formats.folders import MEDIA_SUFFIXES


class Recording(NamedTuple):
    anchor: str
    address: str


def recordings(paths: Iterable[Path], folder: Path | None, room: int) -> dict[Path, Recording]:
    """`folder` is where the page will be, if that is known. The first paths get the `room`."""
    found = {}
    for number, path in enumerate(dict.fromkeys(paths), 1):
        encoded_size = path.stat().st_size * 4 // 3
        if encoded_size <= room:
            room -= encoded_size
            address = _embedded(path)
        else:
            address = _link(path, folder) if folder else path.resolve().as_uri()
        found[path] = Recording(f"audio-{number}", address)
    return found


def is_media(path: Path) -> bool:
    """A table can name any file as audio, and a report that is passed on must not carry that."""
    return path.suffix.lower() in MEDIA_SUFFIXES and path.is_file()


def _embedded(path: Path) -> str:
    kind = mimetypes.guess_type(path.name)[0] or "audio/mpeg"  # browsers go by the content
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"


def _link(path: Path, folder: Path) -> str:
    try:
        relative = os.path.relpath(path.resolve(), folder.resolve())
    except ValueError:  # on another drive
        return path.resolve().as_uri()
    return quote(os.fsencode(Path(relative).as_posix()))
