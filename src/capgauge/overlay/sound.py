"""The sound that a live session hears: a device, a file or standard input."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

from capgauge.audio.capture import capture, choose_device, list_devices
from capgauge.audio.chunks import Samples, paced, read_pcm
from capgauge.audio.decode import decode
from capgauge.errors import InputError


@dataclass(frozen=True, slots=True)
class Sound:
    """Each way of making one checks it at once, so that a mistake costs no model download."""

    name: str
    chunks: Callable[[Callable[[str], None]], Iterator[Samples]]
    """Starts the sound, given where to send notices."""
    realtime: bool
    """It will not wait for the recogniser."""

    @classmethod
    def from_device(cls, wanted: str | None = None) -> Self:
        """A device by its id or name. By default, whatever the computer plays."""
        device = choose_device(list_devices(), wanted)
        fixed = None if wanted is None else device
        return cls(device.name, lambda on_notice: capture(fixed, on_notice), realtime=True)

    @classmethod
    def from_file(cls, path: Path, *, realtime: bool = False) -> Self:
        list(islice(decode(path), 1))
        return cls(path.name, lambda _: paced(decode(path)) if realtime else decode(path), realtime)

    @classmethod
    def from_stdin(cls, *, realtime: bool = False) -> Self:
        if sys.stdin.isatty():
            raise InputError("--input - reads 16 kHz mono s16le sound from a pipe. Pipe some in.")
        # A thread left waiting on the buffered stream would hold its lock when Python exits.
        stream = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
        return cls("standard input", lambda _: read_pcm(stream), realtime)
