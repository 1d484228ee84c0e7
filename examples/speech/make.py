"""Writes the synthetic clips in this folder, and their subtitles. It needs espeak-ng."""

import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import av
import numpy as np

from capgauge.audio.chunks import SAMPLE_RATE, silence
from capgauge.audio.decode import load
from capgauge.formats.writing import to_srt
from capgauge.transcript import Cue

CLIPS = {
    "station": [
        "The next train to London will leave at ten thirty.",
        "It does not stop at the airport.",
        "Please keep your bags with you at all times.",
    ],
    "weather": [
        "Good morning, and here is the weather for today.",
        "There will be no rain before the evening.",
        "The temperature will reach twenty five degrees.",
    ],
    "meeting": [
        "Thank you all for coming to this meeting.",
        "We have three questions to answer this afternoon.",
        "The first one is about the price of the new product.",
    ],
}
PAUSE_SECONDS = 0.8


def spoken(sentence):
    with TemporaryDirectory() as folder:
        wav = Path(folder, "sentence.wav")
        subprocess.run(["espeak-ng", "-v", "en-us", "-s", "150", "-w", wav, sentence], check=True)
        return np.trim_zeros(load(wav))


def write_opus(path, samples):
    with av.open(str(path), "w", container_options={"fflags": "+bitexact"}) as container:
        stream = container.add_stream("libopus", SAMPLE_RATE, layout="mono", bit_rate=24_000)
        frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="flt", layout="mono")
        frame.sample_rate = SAMPLE_RATE
        container.mux([*stream.encode(frame), *stream.encode(None)])


for name, sentences in CLIPS.items():
    sound, cues = silence(PAUSE_SECONDS), []
    for sentence in sentences:
        start, speech = len(sound), spoken(sentence)
        sound = np.concatenate([sound, speech, silence(PAUSE_SECONDS)])
        cues.append(Cue(sentence, *(1000 * n // SAMPLE_RATE for n in (start, start + len(speech)))))
    stem = Path(__file__).with_name(name)
    write_opus(stem.with_suffix(".opus"), sound)
    stem.with_suffix(".srt").write_bytes(to_srt(cues).encode())
