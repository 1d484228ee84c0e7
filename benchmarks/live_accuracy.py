"""Live text against the whole-file recogniser with the same model, and captions of no speech.

Usage: python benchmarks/live_accuracy.py [MODEL ...]
"""

import sys

from live_clips import LANGUAGES, caption, read_clip, speech_files
from measuring import print_table

from capgauge.audio.decode import load
from capgauge.experiments.offline import OfflineRecogniser
from capgauge.live import Settings, load_recogniser
from capgauge.live.event_log import final_cues
from capgauge.progress import no_progress
from capgauge.scoring import score
from capgauge.scoring.latency import Latency, measure
from capgauge.transcript import Transcript

CORPORA = ("speech", "hard-speech")
SETTINGS = Settings(threads=1)


def figures(corpus, language, events_of):
    """The error in percent and the erasure, pooled over a language's clips."""
    clips = {path.stem: read_clip(path) for path in speech_files(language, corpus)}
    events = {name: events_of(clip.audio, language) for name, clip in clips.items()}
    references = {name: clip.reference for name, clip in clips.items()}
    texts = {name: Transcript.from_cues(final_cues(events[name])) for name in clips}
    result = score(references, texts, language=language)
    latency = Latency.pooled([measure(item, events[item.id]) for item in result.items])
    return f"{100 * result.total.error_rate:.1f}", f"{latency.erasure:.2f}"


def rows(model):
    recogniser = load_recogniser(model, SETTINGS)

    def live(audio, language):
        return caption(audio, recogniser, SETTINGS, language)

    def offline(audio, language):
        return list(OfflineRecogniser(model, SETTINGS, no_progress).captions(audio, language))

    for corpus in CORPORA:
        for language in LANGUAGES:
            whole, _ = figures(corpus, language, offline)
            yield [model, corpus, language, whole, *figures(corpus, language, live)]
    invented = [event for path in speech_files("none") for event in live(load(path), None)]
    print(f"{model}: {len(invented)} captions of no speech")


if __name__ == "__main__":
    header = ["Model", "Clips", "Language", "Offline error %", "Live error %", "Erasure"]
    print_table(header, (row for model in sys.argv[1:] or ["base", "small"] for row in rows(model)))
