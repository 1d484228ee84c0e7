"""Automatic gain, so that captions do not depend on the volume knob."""

from collections import deque

import numpy as np

from capgauge.audio.chunks import Samples

_TARGET_PEAK = 0.5
# 70 dB: enough for sound that is only a few steps of a 16-bit sample.
_MOST_GAIN = 3000.0


def peak(samples: Samples) -> float:
    return float(np.abs(samples).max(initial=0.0))


def levelled(samples: Samples) -> Samples:
    """One gain for a whole segment, which keeps its pauses as quiet as they were."""
    return samples * _gain(peak(samples))


class AutomaticGain:
    """Levels a stream by the loudest of its last few frames."""

    def __init__(self, memory_frames: int) -> None:
        self._peaks: deque[float] = deque(maxlen=memory_frames)

    def __call__(self, frame: Samples) -> Samples:
        self._peaks.append(peak(frame))
        return frame * _gain(max(self._peaks))


def _gain(level: float) -> np.float32:
    return np.float32(_TARGET_PEAK / max(level, _TARGET_PEAK / _MOST_GAIN))
