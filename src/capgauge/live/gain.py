"""Automatic gain, so that captions do not depend on the volume knob."""

from collections import deque

import numpy as np

from capgauge.audio.chunks import Samples

_STREAM_PEAK, _SEGMENT_PEAK = 0.5, 0.95
# 70 dB: enough for sound that is only a few steps of a 16-bit sample.
_MOST_GAIN = 3000.0
# A running mean that keeps what is below about 150 Hz.
_RUMBLE = np.hanning(129).astype(np.float32)
_RUMBLE /= _RUMBLE.sum()


def _peak(samples: Samples) -> float:
    return float(np.abs(samples).max(initial=0.0))


def levelled(samples: Samples) -> Samples:
    """One gain for a whole segment, which keeps its pauses as quiet as they were."""
    return samples * _gain(_peak(samples), _SEGMENT_PEAK)


class RumbleFilter:
    """Takes out hum and rumble, which can hold the gain down and hide a voice from the detector."""

    def __init__(self) -> None:
        self._before = np.zeros(len(_RUMBLE) - 1, np.float32)

    def __call__(self, frame: Samples) -> Samples:
        sound = np.concatenate([self._before, frame])
        self._before = sound[len(frame) :]
        half = len(_RUMBLE) // 2
        return np.asarray(sound[half:-half] - np.convolve(sound, _RUMBLE, "valid"), np.float32)


class AutomaticGain:
    """Levels a stream by the loudest of its last few frames."""

    def __init__(self, memory_frames: int) -> None:
        self._peaks: deque[float] = deque(maxlen=memory_frames)

    def __call__(self, frame: Samples) -> Samples:
        self._peaks.append(_peak(frame))
        return frame * _gain(max(self._peaks), _STREAM_PEAK)


def _gain(level: float, target: float) -> np.float32:
    return np.float32(target / max(level, target / _MOST_GAIN))
