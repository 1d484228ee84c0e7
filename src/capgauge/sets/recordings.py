"""A recording's sound, cut into FLAC files in one pass and bounded memory."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from capgauge.audio.chunks import CHUNK_SECONDS, SAMPLE_RATE, Samples
from capgauge.audio.decode import decode, duration, write_flac
from capgauge.progress import Progress
from capgauge.sets.cutting import next_share

_CHUNK_MS = round(CHUNK_SECONDS * 1000)
_PAUSE_CHUNKS = 3  # a stop consonant is silent too, but for less than this
_QUIET_REACH_MS = 20_000


class Piece(NamedTuple):
    audio: Path
    start_ms: int
    length_ms: int


class Loudness:
    """How loud a recording is over time, for finding its pauses."""

    def __init__(self, media: Path) -> None:
        energy = [float(np.mean(np.square(chunk))) for chunk in decode(media)]
        self._energy = np.convolve(energy, np.ones(_PAUSE_CHUNKS), "same")
        self.length_ms = len(energy) * _CHUNK_MS

    def quietest(self, around_ms: int, reach_ms: int) -> int:
        """The quietest moment within reach, and of equally quiet ones the nearest."""
        middle, reach = around_ms // _CHUNK_MS, reach_ms // _CHUNK_MS
        near = range(max(middle - reach, 0), min(middle + reach + 1, len(self._energy)))
        best = min(near, key=lambda at: (self._energy[at], abs(at - middle)), default=middle)
        return best * _CHUNK_MS + _CHUNK_MS // 2


def quiet_cut_times(media: Path) -> list[int]:
    """Where to cut a recording that has no cues to go by."""
    loudness = Loudness(media)
    cuts: list[int] = []
    while due := next_share(cuts[-1] if cuts else 0, loudness.length_ms):
        cuts.append(loudness.quietest(due, _QUIET_REACH_MS))
    return cuts


def cut_audio(media: Path, cuts: Sequence[int], folder: Path, progress: Progress) -> list[Piece]:
    """The sound between `cuts`, as files in `folder`. Fewer, if the sound ends before a cut."""
    sound = _Sound(media, progress)
    pieces = []
    for start, end in zip([0, *cuts], [*cuts, None], strict=True):
        audio = folder / f"{start}.flac"
        write_flac(audio, sound.until(end))
        pieces.append(Piece(audio, start, sound.position_ms - start))
        if sound.ended:
            break
    return pieces


class _Sound:
    def __init__(self, media: Path, progress: Progress) -> None:
        self._task, self._seconds, self._progress = (
            f"Reading {media.name}",
            duration(media),
            progress,
        )
        self._chunks = decode(media)
        self._next = next(self._chunks, None)
        self._position = 0

    @property
    def position_ms(self) -> int:
        return self._position * 1000 // SAMPLE_RATE

    @property
    def ended(self) -> bool:
        return self._next is None

    def until(self, end_ms: int | None) -> Iterator[Samples]:
        end = None if end_ms is None else end_ms * SAMPLE_RATE // 1000
        while self._next is not None and self._position != end:
            taken = self._next[: None if end is None else end - self._position]
            rest = self._next[len(taken) :]
            self._next = rest if len(rest) else next(self._chunks, None)
            self._position += len(taken)
            self._progress(self._task, self._position / SAMPLE_RATE, self._seconds)
            yield taken
