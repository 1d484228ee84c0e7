"""Segments that end where the recogniser says a phrase does."""

import numpy as np
import pytest

from capgauge.audio.chunks import SAMPLE_RATE, rechunk
from capgauge.live import Phrase
from capgauge.live.breaks import phrase_break
from capgauge.live.vad import FRAME_SAMPLES, frames


class Sentences:
    """Hears tones, and ends a phrase wherever the sound stops for a moment."""

    def __init__(self, tones):
        self.transcribe = tones.transcribe

    def phrases(self, speech):
        sounding = np.flatnonzero(speech.audio)
        stops = sounding[:-1][np.diff(sounding) > FRAME_SAMPLES]
        ends = [*stops, len(speech.audio)] if speech.timed else [len(speech.audio)]
        return [
            Phrase(self.transcribe(type(speech)(speech.audio[start:end])), end / SAMPLE_RATE)
            for start, end in zip([0, *ends], ends, strict=False)
        ]


def finals(events):
    return [event.text for event in events if event.kind == "final"]


def unbroken(say):
    sentences = [range(5 * n, 5 * n + 5) for n in range(4)]
    audio = say(*[part for sentence in sentences for part in (sentence, 0.08)])
    return audio, [" ".join(f"w{n}" for n in sentence) for sentence in sentences]


@pytest.mark.parametrize("interval", [0.6, 0])
def test_each_sentence_gets_its_own_final(caption, say, tones, interval):
    audio, sentences = unbroken(say)
    events = caption(audio, Sentences(tones), settings={"provisional_interval": interval})
    assert finals(events) == sentences
    assert all(sentences[event.segment].startswith(event.text) for event in events)
    assert any(event.kind == "provisional" for event in events) == bool(interval)
    assert [e.start for e in events if e.kind == "final"] == pytest.approx(
        [0, 2.08, 4.16, 6.24], abs=0.05
    )


def test_a_final_is_told_the_line_that_runs_into_it(caption, say, tones):
    audio, sentences = unbroken(say)
    caption(np.concatenate([audio, say(2, range(4))]), Sentences(tones))
    lines = [speech.before for speech in tones.heard if speech.voiced]
    assert [line and line.text for line in lines] == [None, *sentences[:3], None]


def test_in_real_time_no_word_is_lost_or_doubled(start, say, tones):
    audio, sentences = unbroken(say)
    captioner, events = start(Sentences(tones), realtime=True)
    for chunk in rechunk([audio]):
        captioner.feed(chunk)
    captioner.finish()
    assert " ".join(finals(events)) == " ".join(sentences)


def test_a_slow_speaker_is_not_cut_after_every_word(caption, say, tones):
    halting = say(range(2), 0.9, range(2, 6), 0.9, range(6, 10))
    assert finals(caption(halting, Sentences(tones))) == ["w0 w1 w2 w3 w4 w5", "w6 w7 w8 w9"]


@pytest.mark.parametrize(
    ("dip", "phrases", "count"),
    [
        (4.5, [Phrase("One.", 4.6), Phrase("Two")], 1),
        (4.5, [Phrase("No.", 1.0), Phrase("One.", 4.4), Phrase("Two")], 2),
        (3.0, [Phrase("Long ago.", 3.0), Phrase("Two")], None),
        (3.0, [Phrase("The decoder stopped here.", 3.0)], 1),
        (3.0, [Phrase("The detector heard no break.", 4.5), Phrase("Two")], None),
        (3.0, [Phrase("A short clause,", 3.0)], None),
        (5.0, [Phrase("A long clause,", 5.0), Phrase("two")], 1),
        (1.0, [Phrase("Too short.", 1.0), Phrase("Two")], None),
        (5.9, [Phrase("Still being said", 5.9)], None),
    ],
)
def test_a_break_needs_the_recogniser_and_the_detector_to_agree(dip, phrases, count):
    speech = np.ones(frames(6))
    speech[frames(dip)] = 0.4
    audio = np.ones(len(speech) * FRAME_SAMPLES, np.float32)
    found = phrase_break(audio, speech, range(len(speech)), phrases)
    assert found == (count and (count, frames(dip)))
