"""The one form that audio takes here: 16 kHz mono float32, in chunks of 0.1 s."""

import time
from collections.abc import Iterable, Iterator
from typing import IO

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]
"""Mono audio at `SAMPLE_RATE`, with full scale at 1."""

SAMPLE_RATE = 16_000
CHUNK_SECONDS = 0.1
CHUNK_SAMPLES = round(SAMPLE_RATE * CHUNK_SECONDS)

_PCM = np.dtype("<i2")
_PCM_FULL_SCALE = 32_768


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * SAMPLE_RATE), np.float32)


def rechunk(pieces: Iterable[Samples]) -> Iterator[Samples]:
    """The same audio in whole chunks. Only the last may be shorter."""
    rest = silence(0)
    for piece in pieces:
        rest = np.concatenate([rest, piece])
        whole = len(rest) - len(rest) % CHUNK_SAMPLES
        yield from rest[:whole].reshape(-1, CHUNK_SAMPLES)
        rest = rest[whole:]
    if len(rest):
        yield rest


def paced(chunks: Iterable[Samples]) -> Iterator[Samples]:
    """Yield each chunk when a sound card would have: once its last sample has been played.

    The clock starts when the first chunk is ready, and a late chunk does not delay the others.
    """
    due = None
    for chunk in chunks:
        due = (time.monotonic() if due is None else due) + len(chunk) / SAMPLE_RATE
        time.sleep(max(0.0, due - time.monotonic()))
        yield chunk


def read_pcm(stream: IO[bytes]) -> Iterator[Samples]:
    """Chunks from raw 16 kHz mono s16le, as they arrive."""
    size = CHUNK_SAMPLES * _PCM.itemsize
    data = b""
    while True:
        more = stream.read(size - len(data))
        data += more
        if len(data) == size or (not more and len(data) >= _PCM.itemsize):
            samples = np.frombuffer(data, _PCM, count=len(data) // _PCM.itemsize)
            yield samples.astype(np.float32) / np.float32(_PCM_FULL_SCALE)
            data = b""
        if not more:
            return


def to_pcm(samples: Samples) -> bytes:
    """Raw s16le, clipped at full scale."""
    scaled = np.rint(samples * _PCM_FULL_SCALE).clip(-_PCM_FULL_SCALE, _PCM_FULL_SCALE - 1)
    return scaled.astype(_PCM).tobytes()
