"""A toy language for testing the pipeline: each word is a tone, and its pitch says which word."""

from itertools import groupby

import numpy as np
import pytest

from capgauge.audio.chunks import SAMPLE_RATE, rechunk, silence
from capgauge.live import Captioner, Settings

WORD_SECONDS = 0.4
SLICE = 320
BIN_HERTZ = SAMPLE_RATE / SLICE


def word_tone(number):
    times = np.arange(round(WORD_SECONDS * SAMPLE_RATE)) / SAMPLE_RATE
    return (0.3 * np.sin(2 * np.pi * (number + 4) * BIN_HERTZ * times)).astype(np.float32)


class ToneRecogniser:
    def __init__(self):
        self.heard = []

    def transcribe(self, speech):
        self.heard.append(speech)
        slices = speech.audio[: len(speech.audio) // SLICE * SLICE].reshape(-1, SLICE)
        pitches = np.abs(np.fft.rfft(slices)).argmax(axis=1)
        runs = [(pitch, len(list(run))) for pitch, run in groupby(pitches)]
        return " ".join(f"w{pitch - 4}" for pitch, length in runs if pitch and length > 3)


def is_loud(frame):
    return float(np.abs(frame).max() > 0.01)


@pytest.fixture
def say():
    """Audio from a script, in which a range is those words and a number is seconds of silence."""

    def audio(*script):
        parts = [
            [silence(part)] if isinstance(part, int | float) else map(word_tone, part)
            for part in script
        ]
        return np.concatenate([piece for part in parts for piece in part])

    return audio


@pytest.fixture
def tones():
    return ToneRecogniser()


@pytest.fixture
def start(tones):
    """Open a captioner that hears tones, and give it with the list that its events go to."""
    opened = []

    def open_captioner(recogniser=tones, *, settings=None, detector=is_loud, **options):
        events = []
        options |= {"settings": Settings(**settings or {}), "detector": detector}
        opened.append(Captioner(recogniser, events.append, **options))
        return opened[-1], events

    yield open_captioner
    for captioner in opened:
        captioner.close()


@pytest.fixture
def caption(start):
    """All the events for some audio."""

    def run(audio, *arguments, **options):
        captioner, events = start(*arguments, **options)
        for chunk in rechunk([audio]):
            captioner.feed(chunk)
        captioner.finish()
        return events

    return run
