"""Lag and CPU on the wall clock. Run it on an idle machine: it takes as long as the audio.

Usage: python benchmarks/live_lag.py [SECONDS OF EACH CLIP FOR SMALL]
"""

import sys
from types import SimpleNamespace

from live_clips import LANGUAGES, caption, read_clip, speech_files
from measuring import cpu_now, print_table

from capgauge.audio.chunks import SAMPLE_RATE
from capgauge.live import Settings, load_recogniser
from capgauge.live.event_log import final_cues
from capgauge.scoring import score
from capgauge.scoring.latency import measure
from capgauge.transcript import Transcript

USUAL_DESIGN = Settings(window=30, provisional_interval=0)
HEADER = ["Run", "Error %", "Mean lag s", "p90 lag s", "Erasure", "Dropped s", "CPU s per audio s"]


def figures(clip, language, events, cpu_seconds):
    [item] = score(
        {"clip": clip.reference},
        {"clip": Transcript.from_cues(final_cues(events))},
        language=language,
    ).items
    latency = measure(item, events)
    rest = [latency.mean_lag, latency.p90_lag, latency.erasure, latency.dropped_seconds]
    rest.append(cpu_seconds * SAMPLE_RATE / len(clip.audio))
    return [f"{100 * item.counts.error_rate:.1f}", *(f"{figure:.2f}" for figure in rest)]


def run(model, settings, language, seconds=None):
    clip = read_clip(speech_files(language)[0], seconds)
    recogniser = load_recogniser(model, settings)
    if settings is USUAL_DESIGN:  # It cuts only at pauses, and never looks for a sentence's end.
        recogniser = SimpleNamespace(transcribe=recogniser.transcribe)
    start = cpu_now()
    events = caption(clip.audio, recogniser, settings, language, realtime=True)
    return figures(clip, language, events, cpu_now() - start)


def rows(seconds):
    yield ["base, en", *run("base", Settings(), "en")]
    yield ["base, en, 30 s window, finals only", *run("base", USUAL_DESIGN, "en")]
    for language in LANGUAGES:
        yield [f"small, {language}", *run("small", Settings(), language, seconds)]


if __name__ == "__main__":
    print_table(HEADER, rows(float(sys.argv[1]) if sys.argv[1:] else None))
