"""Any audio or video file to chunks, and chunks to FLAC, in bounded memory."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, cast

import numpy as np

from capgauge.audio.chunks import SAMPLE_RATE, Samples, rechunk, silence, to_pcm
from capgauge.audio.downmix import Downmix
from capgauge.errors import InputError, needs_extra
from capgauge.files import replacing

if TYPE_CHECKING:
    from av import AudioFrame, AudioStream
    from av.container import InputContainer

_FEATURE = "Reading and writing audio"
# Timestamps jitter by less than the first; a leap past the second is a reset clock, not a wait.
_SHORTEST_GAP, _LONGEST_GAP = 0.1, 600.0
_MONO = ("mono", "1 channels")


def decode(path: Path) -> Iterator[Samples]:
    """The file's sound in chunks, on a player's clock: where it has no sound, there is silence."""
    with _open(path) as (container, stream):
        heard = False
        for chunk in rechunk(_resampled(container, stream)):
            heard = True
            yield chunk
        if not heard:
            raise InputError(f"{path}: its sound track is empty or damaged.")


def load(path: Path) -> Samples:
    """All of a short file's sound at once."""
    return np.concatenate(list(decode(path)))


def duration(path: Path) -> float:
    """Seconds of sound, as the file states them, or by decoding it where it does not."""
    with _open(path) as (container, _):
        stated = container.duration
    if stated and stated > 0:
        return stated / 1e6
    return sum(len(chunk) for chunk in decode(path)) / SAMPLE_RATE


def write_flac(path: Path, chunks: Iterable[Samples]) -> None:
    """Write 16-bit FLAC, whole or not at all. The same samples give the same bytes."""
    with needs_extra("audio", _FEATURE):
        import av

    with (
        replacing(path) as partial,
        partial.open("wb") as file,
        av.open(file, "w", format="flac", container_options={"fflags": "+bitexact"}) as container,
    ):
        stream = container.add_stream("flac", SAMPLE_RATE, layout="mono")
        for chunk in rechunk(chunks):
            pcm = np.frombuffer(to_pcm(chunk), np.int16)[np.newaxis]
            frame = av.AudioFrame.from_ndarray(pcm, format="s16", layout="mono")
            frame.sample_rate = SAMPLE_RATE
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))


@contextmanager
def _open(path: Path) -> Iterator[tuple["InputContainer", "AudioStream"]]:
    with needs_extra("audio", _FEATURE):
        import av

    try:
        # With no protocol allowed, a playlist cannot make FFmpeg open another file or a URL.
        with (
            Path(path).open("rb") as file,
            av.open(
                file, "r", options={"protocol_whitelist": "none"}, metadata_errors="ignore"
            ) as container,
        ):
            stream = container.streams.best("audio")
            if stream is None:
                raise InputError(f"{path}: it has no sound track.")
            yield container, cast("AudioStream", stream)
    except (av.FFmpegError, OSError) as error:
        raise InputError(f"{path}: cannot be read as audio or video ({error.strerror}).") from error


def _frames(container: "InputContainer", stream: "AudioStream") -> Iterator["AudioFrame"]:
    """Like a player, carry on past a damaged packet."""
    import av

    for packet in container.demux(stream):
        try:
            yield from packet.decode()
        except av.InvalidDataError:
            continue


def _resampled(container: "InputContainer", stream: "AudioStream") -> Iterator[Samples]:
    import av

    expected = (container.start_time or 0) / 1e6
    downmix = Downmix()
    # A broadcast may change its layout or rate midway, and a resampler takes only one.
    for (_, layout, _), frames in groupby(_frames(container, stream), _shape):
        # Mixing down to floats would add the channels up, and loud sound would pass full scale.
        resampler = av.AudioResampler("s32p", "mono" if layout in _MONO else "stereo", SAMPLE_RATE)
        for frame in frames:
            start = expected if frame.time is None else frame.time
            if _SHORTEST_GAP < start - expected < _LONGEST_GAP:
                yield silence(start - expected)
            expected = start + frame.samples / frame.sample_rate
            yield from (downmix(_channels(part)) for part in resampler.resample(frame))
        yield from (downmix(_channels(part)) for part in resampler.resample(None))


def _shape(frame: "AudioFrame") -> tuple[str, str, int]:
    return frame.format.name, frame.layout.name, frame.sample_rate


def _channels(frame: "AudioFrame") -> Samples:
    return np.asarray(frame.to_ndarray().T, np.float32) / np.float32(2**31)
