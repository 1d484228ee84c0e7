"""Is this speech? Silero's answer, a frame at a time."""

from collections.abc import Callable

import numpy as np

from capgauge.audio.chunks import SAMPLE_RATE, Samples
from capgauge.errors import needs_extra

FRAME_SAMPLES = 512
FRAME_SECONDS = FRAME_SAMPLES / SAMPLE_RATE

VoiceDetector = Callable[[Samples], float]
"""Called with each frame in turn, it gives the probability that the frame is speech."""

_CONTEXT_SAMPLES = 64
_STATE_SHAPE = (1, 1, 128)
# What it has heard can leave the model deaf to the next voice, so it starts afresh in each lull.
_LULL_PROBABILITY, _LULL_SECONDS = 0.25, 1.0


def frames(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


class Silero:
    """The model that faster-whisper ships, with its state carried from frame to frame."""

    _context: Samples
    _hidden: Samples
    _cell: Samples
    _lull: int

    def __init__(self) -> None:
        with needs_extra("live", "Live captioning"):
            import onnxruntime
            from faster_whisper.vad import get_vad_model

        onnxruntime.disable_telemetry_events()
        self._session = get_vad_model().session
        self._reset()

    def __call__(self, frame: Samples) -> float:
        if not frame.any():
            self._reset()
            return 0.0
        heard = np.concatenate([self._context, frame])[np.newaxis]
        probability, self._hidden, self._cell = self._session.run(
            None, {"input": heard, "h": self._hidden, "c": self._cell}
        )
        self._context = frame[-_CONTEXT_SAMPLES:]
        self._lull = self._lull + 1 if probability.item() < _LULL_PROBABILITY else 0
        if self._lull >= frames(_LULL_SECONDS):
            self._reset()
        return float(probability.item())

    def _reset(self) -> None:
        self._lull = 0
        self._context = np.zeros(_CONTEXT_SAMPLES, np.float32)
        self._hidden = self._cell = np.zeros(_STATE_SHAPE, np.float32)
