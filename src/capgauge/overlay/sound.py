"""The sound that a live session hears: a device, a file or standard input."""

import re
import struct
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Self

from capgauge.audio.capture import capture, choose_device, list_devices
from capgauge.audio.chunks import SAMPLE_RATE, Samples, paced, read_pcm, to_pcm
from capgauge.audio.decode import decode
from capgauge.errors import InputError

_MEDIA_FILE = re.compile(rb"RIFF|fLaC|OggS|ID3[\x02-\x04]|\x1a\x45\xdf\xa3|....ftyp", re.DOTALL)
# The format record of a WAV file whose samples are just what is wanted.
_PLAIN_WAV = struct.pack("<HHIIHH", 1, 1, SAMPLE_RATE, 2 * SAMPLE_RATE, 2, 16)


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
        return cls("standard input", lambda _: _only_if_raw(read_pcm(stream)), realtime)


def _only_if_raw(chunks: Iterator[Samples]) -> Iterator[Samples]:
    """A media file taken for raw samples is noise, and would give no captions and no error."""
    for first in islice(chunks, 1):
        start = to_pcm(first)
        if _MEDIA_FILE.match(start) and _PLAIN_WAV not in start:
            raise InputError(
                "--input - takes raw 16 kHz mono s16le, and this is a media file. Give its name "
                "to --input, or pipe it through: ffmpeg -i - -ar 16000 -ac 1 -f s16le -"
            )
        yield first
    yield from chunks
