"""Cuts a stream into segments, and says when each should be recognised. Audio time rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from capgauge.audio.chunks import SAMPLE_RATE, Samples, silence
from capgauge.live.gain import AutomaticGain, levelled
from capgauge.live.settings import Settings
from capgauge.live.vad import FRAME_SAMPLES, FRAME_SECONDS, VoiceDetector


def _frames(seconds: float) -> int:
    return round(seconds / FRAME_SECONDS)


_GAIN_MEMORY = _frames(3.0)
# The detector is late at a word's start and early at its end, so audio is kept on both sides.
# Whisper also hears a first word better after some quiet.
_LEAD_IN, _LEAD_OUT = _frames(0.8), _frames(0.4)
# Anything shorter is a click or a breath.
_LEAST_SPEECH = _frames(0.16)
# Once speech has begun, it goes on until the probability falls to this share of the threshold.
_HYSTERESIS = 0.65
# A forced cut looks back this far for a quiet moment, and the next segment repeats up to this much.
_CUT_SEARCH, _OVERLAP = _frames(1.5), _frames(0.8)
_QUIET_SPAN = 3


@dataclass(frozen=True, slots=True, eq=False)
class Pass:
    """A segment's audio so far, due to be recognised. `start` and `end` bound its speech."""

    segment: int
    audio: Samples
    start: float
    end: float
    final: bool
    overlap: float = 0.0
    """Seconds at its start that the segment before it also held."""

    @property
    def seconds(self) -> float:
        return len(self.audio) / SAMPLE_RATE


class _Frame(NamedTuple):
    samples: Samples
    speech: bool


class Segmenter:
    def __init__(self, settings: Settings, detector: VoiceDetector) -> None:
        self._settings = settings
        self._detector = detector
        self._gain = AutomaticGain(_GAIN_MEMORY)
        self._rest = silence(0)
        self._frames: list[_Frame] = []
        self._first = 0  # The place in the stream of the first frame that is held.
        self._segment = 0
        self._overlap = 0
        self._onset: int | None = None  # Where in the held frames the open segment's speech starts.
        self._pause = 0
        self._passed = 0  # Frames held at the last provisional pass.

    def push(self, chunk: Samples) -> list[Pass]:
        """Take more audio, and return the passes that it makes due."""
        audio = np.concatenate([self._rest, chunk], dtype=np.float32)
        if not np.isfinite(audio).all():
            audio = np.nan_to_num(audio, posinf=0.0, neginf=0.0)
        whole = len(audio) - len(audio) % FRAME_SAMPLES
        self._rest = audio[whole:]
        due = [p for frame in audio[:whole].reshape(-1, FRAME_SAMPLES) for p in self._hear(frame)]
        if self._provisional_is_due():
            self._passed = len(self._frames)
            due.append(self._pass(len(self._frames), final=False))
        return due

    def flush(self) -> list[Pass]:
        """The audio has ended, and so has any open segment."""
        due = self.push(np.zeros(-len(self._rest) % FRAME_SAMPLES, np.float32))
        return [*(p for p in due if p.final), *self._close()]

    def _hear(self, samples: Samples) -> Iterator[Pass]:
        settings = self._settings
        speaking = self._onset is not None and not self._pause
        threshold = settings.vad_threshold * (_HYSTERESIS if speaking else 1.0)
        speech = self._detector(self._gain(samples) if settings.agc else samples) >= threshold
        self._frames.append(_Frame(samples, speech))
        self._pause = 0 if speech else self._pause + 1
        if self._onset is None and not speech:
            self._forget(len(self._frames) - _LEAD_IN)
            return
        if self._onset is None:
            self._onset = self._passed = len(self._frames) - 1

        pause = settings.long_pause
        if self._is_long():
            pause = min(pause, settings.short_pause)
        is_full = (len(self._frames) + 1) * FRAME_SECONDS > settings.max_segment
        if self._pause >= _frames(pause) or (is_full and self._pause):
            yield from self._close()
        elif is_full:
            yield self._cut()

    def _is_long(self) -> bool:
        return len(self._frames) - (self._onset or 0) >= _frames(self._settings.cut_after)

    def _provisional_is_due(self) -> bool:
        interval = self._settings.provisional_interval
        if not interval or self._onset is None:
            return False
        held = len(self._frames)
        # A frame of slack, or a pass due at the end of a chunk would wait for the next.
        waited = (held - self._passed + 1) * FRAME_SECONDS >= interval
        has_news = held - self._pause > self._passed
        final_is_near = self._pause > 0 and self._is_long()
        return waited and has_news and not final_is_near and self._has_speech()

    def _has_speech(self) -> bool:
        return sum(frame.speech for frame in self._frames) >= _LEAST_SPEECH

    def _close(self) -> Iterator[Pass]:
        """End the segment at a pause. The pause may also lead into the next one."""
        spoken = len(self._frames) - self._pause
        if self._onset is not None and self._has_speech():
            yield self._pass(min(spoken + _LEAD_OUT, len(self._frames)), final=True)
            self._segment += 1
        self._forget(max(spoken, len(self._frames) - _LEAD_IN))
        self._onset, self._overlap = None, 0

    def _cut(self) -> Pass:
        """End a segment that has no pause. A word may be split, so the next one overlaps it."""
        held = len(self._frames)
        end = self._quietest(held - min(_CUT_SEARCH, held // 4), held)
        overlap = min(_OVERLAP, held // 4)
        restart = self._quietest(end - overlap, end - overlap // 3)
        final = self._pass(end, final=True)
        self._segment += 1
        self._forget(restart)
        self._onset = self._overlap = self._passed = end - restart
        return final

    def _quietest(self, start: int, stop: int) -> int:
        energy = [float(np.square(frame.samples).sum()) for frame in self._frames[start:stop]]
        smooth = np.convolve(energy, np.ones(_QUIET_SPAN), "valid")
        return start + int(smooth.argmin()) + _QUIET_SPAN // 2

    def _forget(self, count: int) -> None:
        count = max(count, 0)
        del self._frames[:count]
        self._first += count

    def _pass(self, count: int, *, final: bool) -> Pass:
        audio = np.concatenate([frame.samples for frame in self._frames[:count]])
        spoken = min(count, len(self._frames) - self._pause)
        return Pass(
            self._segment,
            levelled(audio) if self._settings.agc else audio,
            start=round((self._first + (self._onset or 0)) * FRAME_SECONDS, 3),
            end=round((self._first + spoken) * FRAME_SECONDS, 3),
            final=final,
            overlap=self._overlap * FRAME_SECONDS,
        )
