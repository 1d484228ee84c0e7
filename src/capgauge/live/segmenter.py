"""Cuts a stream into segments, and says when each should be recognised. Audio time rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from capgauge.audio.chunks import SAMPLE_RATE, Samples, silence
from capgauge.live.breaks import DIP, Probabilities, best_break
from capgauge.live.gain import AutomaticGain, RumbleFilter, levelled
from capgauge.live.settings import Settings
from capgauge.live.vad import FRAME_SAMPLES, FRAME_SECONDS, VoiceDetector, frames

_GAIN_MEMORY = frames(3.0)
# The detector is late at a word's start and early at its end, so audio is kept on both sides.
# Whisper also hears a first word better after some quiet.
_LEAD_IN, _LEAD_OUT = frames(0.8), frames(0.4)
# Anything shorter is a click or a breath. Music often passes faintly for speech, but not for long.
_LEAST_SPEECH, _LEAST_FAINT_SPEECH = frames(0.16), frames(0.8)
# Once speech has begun, it goes on until the probability falls to this share of the threshold.
_HYSTERESIS = 0.65
# After only a word or two, a speaker is more likely to be hesitating than to have finished.
_FEW_WORDS, _HESITATION = frames(1.2), 2.0
# A forced cut looks back this far for a break. If it finds none, the next segment repeats a little.
_CUT_SEARCH, _OVERLAP = frames(2.5), frames(0.8)
_SURE_SPEECH = 0.8
# With no provisional text, a growing segment is still searched this often for a sentence's end.
_SEARCH_INTERVAL = 1.2


@dataclass(frozen=True, slots=True, eq=False)
class Pass:
    """A segment's audio so far, due to be recognised."""

    segment: int
    audio: Samples
    speech: Probabilities
    first: int
    """The place in the stream of its first frame."""
    spoken: range
    """Its frames from the start of the speech to the end."""
    final: bool
    overlap: float
    """Seconds at its start that the segment before it also held."""

    @property
    def start(self) -> float:
        return round((self.first + self.spoken.start) * FRAME_SECONDS, 3)

    @property
    def end(self) -> float:
        return round((self.first + self.spoken.stop) * FRAME_SECONDS, 3)

    @property
    def seconds(self) -> float:
        return len(self.audio) / SAMPLE_RATE

    @property
    def voiced(self) -> float:
        return int((self.speech >= _SURE_SPEECH).sum()) * FRAME_SECONDS


class _Frame(NamedTuple):
    samples: Samples
    probability: float
    speech: bool


class Segmenter:
    """`finds_phrases` says that a pass may lead to a `split`, so a doubtful pause can be let by."""

    def __init__(self, settings: Settings, detector: VoiceDetector, finds_phrases: bool) -> None:
        self._settings = settings
        self._detector = detector
        self._finds_phrases = finds_phrases
        self._interval = settings.provisional_interval or _SEARCH_INTERVAL * finds_phrases
        self._filter = RumbleFilter()
        self._gain = AutomaticGain(_GAIN_MEMORY)
        self._rest = silence(0)
        self._frames: list[_Frame] = []
        self._first = 0  # The place in the stream of the first frame that is held.
        self._segment = 0
        self._overlap = 0
        self._onset: int | None = None  # Where in the held frames the open segment's speech starts.
        self._pause = 0
        self._burst = 0  # Frames of speech since the last long pause.
        self._passed = 0  # Frames held at the last provisional pass.

    def push(self, chunk: Samples) -> list[Pass]:
        """Take more audio, and return the passes that it makes due."""
        audio = np.concatenate([self._rest, chunk], dtype=np.float32)
        if not np.isfinite(audio).all():
            audio = np.nan_to_num(audio, posinf=0.0, neginf=0.0)
        whole = len(audio) - len(audio) % FRAME_SAMPLES
        self._rest = audio[whole:]
        due = [p for frame in audio[:whole].reshape(-1, FRAME_SAMPLES) for p in self._hear(frame)]
        return [*due, self._provisional()] if self._provisional_is_due() else due

    def split(self, segment: int, frame: int) -> list[Pass]:
        """End `segment` at this frame of its audio, unless it has ended since."""
        if segment != self._segment:
            return []
        final = self._part(frame, frame)
        shows_rest = self._settings.provisional_interval and self._has_speech()
        return [final, self._provisional()] if shows_rest else [final]

    def flush(self) -> list[Pass]:
        """The audio has ended, and so has any open segment."""
        due = self.push(np.zeros(-len(self._rest) % FRAME_SAMPLES, np.float32))
        return [*(p for p in due if p.final), *self._close()]

    def _hear(self, samples: Samples) -> Iterator[Pass]:
        settings = self._settings
        speaking = self._onset is not None and not self._pause
        threshold = settings.vad_threshold * (_HYSTERESIS if speaking else 1.0)
        heard = self._filter(samples)
        probability = self._detector(self._gain(heard) if settings.agc else heard)
        speech = probability >= threshold
        self._frames.append(_Frame(samples, probability, speech))
        self._pause = 0 if speech else self._pause + 1
        if self._onset is None and not speech:
            self._forget(len(self._frames) - _LEAD_IN)
            return
        if self._onset is None:
            self._onset = self._passed = len(self._frames) - 1

        self._burst += speech
        is_full = (len(self._frames) + 1) * FRAME_SECONDS > settings.max_segment
        if self._pause >= frames(self._closing_pause()) or (is_full and self._pause):
            yield from self._close()
        elif is_full:
            yield self._cut()
        elif self._pause == frames(settings.long_pause):
            self._burst = 0

    def _closing_pause(self) -> float:
        settings = self._settings
        if self._is_long():
            return min(settings.long_pause, settings.short_pause)
        may_hesitate = self._finds_phrases and self._burst < _FEW_WORDS
        return settings.long_pause * (_HESITATION if may_hesitate else 1.0)

    def _is_long(self) -> bool:
        return self._speech_frames() >= frames(self._settings.cut_after)

    def _speech_frames(self) -> int:
        return sum(frame.speech for frame in self._frames)

    def _provisional(self) -> Pass:
        self._passed = len(self._frames)
        return self._pass(len(self._frames), final=False)

    def _provisional_is_due(self) -> bool:
        if not self._interval or self._onset is None:
            return False
        held = len(self._frames)
        # A frame of slack, or a pass due at the end of a chunk would wait for the next.
        waited = (held - self._passed + 1) * FRAME_SECONDS >= self._interval
        has_news = held - self._pause > self._passed
        final_is_near = self._pause > 0 and self._is_long()
        return waited and has_news and not final_is_near and self._has_speech()

    def _has_speech(self) -> bool:
        is_sure = any(frame.probability >= _SURE_SPEECH for frame in self._frames)
        return self._speech_frames() >= (_LEAST_SPEECH if is_sure else _LEAST_FAINT_SPEECH)

    def _close(self) -> Iterator[Pass]:
        """End the segment at a pause. The pause may also lead into the next one."""
        spoken = len(self._frames) - self._pause
        if self._has_speech():
            yield self._pass(min(spoken + _LEAD_OUT, len(self._frames)), final=True)
            self._segment += 1
        self._forget(max(spoken, len(self._frames) - _LEAD_IN))
        self._onset, self._overlap, self._burst = None, 0, 0

    def _cut(self) -> Pass:
        """End a segment that has no pause. Where a word may be split, the next one overlaps it."""
        held = len(self._frames)
        audio, speech = self._held(held)
        end = best_break(audio, speech, held - min(_CUT_SEARCH, held // 3), held - 1)
        if speech[end : end + 2].min() < DIP:
            return self._part(end, end)
        overlap = min(_OVERLAP, held // 4)
        return self._part(end, best_break(audio, speech, end - overlap, end - overlap // 3))

    def _part(self, end: int, restart: int) -> Pass:
        """The final of the frames before `end`. The next segment holds those from `restart`."""
        final = self._pass(end, final=True)
        self._segment += 1
        self._forget(restart)
        self._overlap = self._passed = end - restart
        later = range(self._overlap, len(self._frames))
        self._onset = next((at for at in later if self._frames[at].speech), self._overlap)
        return final

    def _forget(self, count: int) -> None:
        count = max(count, 0)
        del self._frames[:count]
        self._first += count

    def _held(self, count: int) -> tuple[Samples, Probabilities]:
        held = self._frames[:count]
        audio = np.concatenate([frame.samples for frame in held])
        return audio, np.array([frame.probability for frame in held])

    def _pass(self, count: int, *, final: bool) -> Pass:
        audio, speech = self._held(count)
        onset = self._onset or 0
        last = next((at for at in reversed(range(count)) if self._frames[at].speech), onset)
        return Pass(
            self._segment,
            levelled(audio) if self._settings.agc else audio,
            speech,
            self._first,
            range(onset, last + 1),
            final,
            self._overlap * FRAME_SECONDS,
        )
