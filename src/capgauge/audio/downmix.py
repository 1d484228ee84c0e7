"""Several channels to one, without losing sound that they carry in opposite phase."""

import numpy as np
from numpy.typing import NDArray

from capgauge.audio.chunks import SAMPLE_RATE, Samples

_MEMORY_SAMPLES = SAMPLE_RATE // 2
# Correlations. Wide stereo wanders about 0, so only plain opposition turns a channel over.
_OPPOSED, _AGREED = -0.7, 0.3


class Downmix:
    """The mean of a stream's channels, with any that is opposed to the loudest turned over."""

    def __init__(self) -> None:
        self._covariance = np.zeros((0, 0))
        self._signs = np.ones(0, np.float32)

    def __call__(self, block: NDArray[np.floating]) -> Samples:
        """Mix the next block, which has one column for each channel."""
        length, channels = block.shape
        if channels != len(self._signs):
            self._covariance = np.zeros((channels, channels))
            self._signs = np.ones(channels, np.float32)
        if channels > 1 and np.isfinite(block).all():
            self._covariance *= np.exp(-length / _MEMORY_SAMPLES)
            self._covariance += block.T @ block
            self._follow_phase()
        return np.asarray(block @ (self._signs / channels), np.float32)

    def _follow_phase(self) -> None:
        power = self._covariance.diagonal()
        loudest = power.argmax()
        shared, scale = self._covariance[loudest], np.sqrt(power * power[loudest])
        sign = self._signs[loudest]
        self._signs[shared < _OPPOSED * scale] = -sign
        self._signs[shared > _AGREED * scale] = sign
