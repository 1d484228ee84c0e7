"""A page's audio: links to recordings, or on request the recordings themselves."""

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

    @property
    def is_embedded(self) -> bool:
        return self.address.startswith("data:")


def recordings(paths: Iterable[Path], folder: Path | None, room: float) -> dict[Path, Recording]:
    """`folder` is where the page will be, if that is known. The first paths get the `room`."""
    found = {}
    for number, path in enumerate(dict.fromkeys(paths), 1):
        encoded_size = path.stat().st_size * 4 // 3
        if encoded_size < room:
            room -= encoded_size
            found[path] = Recording(f"audio-{number}", _embedded(path))
        elif address := link(path, folder):
            found[path] = Recording(f"audio-{number}", address)
    return found


def is_media(path: Path) -> bool:
    """A table can name any file as audio, and a report that is passed on must not carry that."""
    return path.suffix.lower() in MEDIA_SUFFIXES and path.is_file()


def _embedded(path: Path) -> str:
    kind = mimetypes.guess_type(path.name)[0] or "audio/mpeg"  # browsers go by the content
    return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"


def link(path: Path, folder: Path | None) -> str | None:
    """A relative link, unless it would climb so far as to spell out a whole path or a home."""
    if folder is None:
        return None
    path, folder = path.resolve(), folder.resolve()
    shared = next((above for above in path.parents if folder.is_relative_to(above)), None)
    home = Path(os.path.expanduser("~")).resolve()  # noqa: PTH111 (Path.home may raise)
    if shared is None or shared == shared.parent or shared in home.parents:
        return None
    return quote(os.fsencode(Path(os.path.relpath(path, folder)).as_posix()))
