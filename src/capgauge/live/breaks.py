"""Where to part speech that has no pause."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from capgauge.audio.chunks import Samples
from capgauge.live.protocols import Phrase
from capgauge.live.vad import FRAME_SAMPLES, frames

Probabilities = NDArray[np.float64]
"""The voice detector's answer for each frame."""

# Between words the detector's answer dips, even over music, where loudness shows nothing.
DIP = 0.65
# Speakers who take turns quickly leave less of one, which will do once a line has grown long.
_SLIGHT_DIP = 0.85
_DIP_WEIGHT = 4.0
# Whisper's times are mostly within a tenth of a second, and the detector is a little late.
_BEFORE, _AFTER = frames(0.2), frames(0.3)
# A line that is much shorter loses the context that the recogniser needs.
_LEAST_SENTENCE, _LONG_LINE = frames(2.0), frames(4.0)
_SENTENCE_END, _CLAUSE_END = re.compile(r"[^.][.?!。？！]$"), re.compile(r"([,、，…]|\.\.)$")
# Speech that must follow a break: a little if words were heard in it, and more if none were.
_LEAST_NEXT, _LEAST_UNHEARD = frames(0.3), frames(1.0)
# A dip is asked about for this long, since Whisper must hear some of what follows it.
_LATELY = frames(1.6)
# Words long since shown would be late if they moved to a new line.
_LONG_AGO = frames(1.8)
# A change of language needs this much speech on each side of a pause this long and this silent.
_LEAST_TURN, _TURN_PAUSE, _SILENT = frames(1.0), frames(0.13), 0.4
_QUIET_SAMPLES = 4 * FRAME_SAMPLES


def best_break(audio: Samples, speech: Probabilities, start: int, stop: int) -> int:
    """The frame from `start` to `stop` that is quietest and least like speech."""
    energy = np.square(audio.reshape(-1, FRAME_SAMPLES)[start:stop]).sum(axis=1)
    return start + int((np.log(energy + 1e-9) + _DIP_WEIGHT * speech[start:stop]).argmin())


def quiet_middle(audio: Samples) -> int:
    """The quietest sample in the middle half of the audio."""
    quarter = len(audio) // 4
    energy = np.cumsum(np.square(audio[quarter:-quarter], dtype=np.float64))
    spans = energy[_QUIET_SAMPLES:] - energy[:-_QUIET_SAMPLES]
    return quarter + int(spans.argmin()) + _QUIET_SAMPLES // 2


def last_pause(speech: Probabilities, spoken: range) -> int | None:
    """A frame in the latest short pause that has enough on each side to tell its language."""
    for end in range(spoken.stop - _LEAST_TURN, spoken.start + _LEAST_TURN, -1):
        if speech[end - _TURN_PAUSE : end].max() < _SILENT <= speech[end]:
            return end - _TURN_PAUSE // 2 - 1
    return None


def may_break(speech: Probabilities, spoken: range) -> bool:
    """Whether there has lately been a dip at which a phrase could have ended."""
    start = max(spoken.start + _LEAST_SENTENCE - _BEFORE, spoken.stop - _LATELY)
    return any(
        speech[at] < (_SLIGHT_DIP if at >= spoken.start + _LONG_LINE else DIP)
        for at in range(start, spoken.stop - _LEAST_NEXT)
    )


def phrase_break(
    audio: Samples, speech: Probabilities, spoken: range, phrases: Sequence[Phrase]
) -> tuple[int, int] | None:
    """The first phrase end that the detector bears out: the phrases before it, and its frame."""
    for count, phrase in enumerate(phrases, start=1):
        if phrase.end is None:
            continue
        end = frames(phrase.end)
        least = _LONG_LINE if _CLAUSE_END.search(phrase.text) else _LEAST_SENTENCE
        following = _LEAST_NEXT if count < len(phrases) else _LEAST_UNHEARD
        if not spoken.start + least <= end <= spoken.stop - following:
            continue
        if count < len(phrases) and end < spoken.stop - _LONG_AGO:
            continue
        is_overdue = end >= spoken.start + _LONG_LINE and _SENTENCE_END.search(phrase.text)
        if speech[end - _BEFORE : end + _AFTER].min() < (_SLIGHT_DIP if is_overdue else DIP):
            return count, best_break(audio, speech, end - _BEFORE, end + _AFTER)
    return None
