"""Final live text against offline faster-whisper with the same model; quiet audio; no speech.

Usage: python benchmarks/live_accuracy.py [MODEL ...]
"""

import sys
from functools import cache

from faster_whisper import WhisperModel
from live_clips import LANGUAGES, caption, read_clip, speech_files
from measuring import print_table

from capgauge.audio.decode import load
from capgauge.live import Settings, load_recogniser
from capgauge.live.event_log import final_cues
from capgauge.live.whisper.cache import model_folder
from capgauge.scoring import score
from capgauge.transcript import CUE_BREAK, Transcript

# A final owes nothing to the provisional passes before it, so they are left out.
FINALS_ONLY = Settings(provisional_interval=0)
VOLUMES = {
    "×1": lambda audio: audio,
    "×0.01": lambda audio: audio * 0.01,
    "×0.003": lambda audio: audio * 0.003,
    "×0.003, rounded to 16 bits": lambda audio: (audio * 0.003 * 2**15).round() / 2**15,
}


@cache
def offline_model(model):
    return WhisperModel(str(model_folder(model)), "cpu", compute_type="int8", cpu_threads=1)


def offline_text(model, path, language):
    segments, _ = offline_model(model).transcribe(load(path), language=language)
    return CUE_BREAK.join(segment.text.strip() for segment in segments)


def live_text(recogniser, path, language, volume):
    events = caption(VOLUMES[volume](load(path)), recogniser, FINALS_ONLY, language)
    return Transcript.from_cues(final_cues(events))


def error(language, text_of):
    paths = speech_files(language)
    references = {path.stem: read_clip(path).reference for path in paths}
    texts = {path.stem: text_of(path) for path in paths}
    return f"{100 * score(references, texts, language=language).total.error_rate:.1f}"


def offline_row(model):
    errors = [error(code, lambda p, c=code: offline_text(model, p, c)) for code in LANGUAGES]
    return [model, "offline", *errors, ""]


def live_row(model, recogniser, volume):
    errors = [
        error(code, lambda p, c=code: live_text(recogniser, p, c, volume)) for code in LANGUAGES
    ]
    invented = [
        event
        for path in speech_files("none")
        for event in caption(VOLUMES[volume](load(path)), recogniser, Settings(), None)
    ]
    return [model, f"live, {volume}", *errors, len(invented)]


def rows(models):
    for model in models:
        yield offline_row(model)
        recogniser = load_recogniser(model, FINALS_ONLY)
        for volume in VOLUMES:
            yield live_row(model, recogniser, volume)


if __name__ == "__main__":
    header = ["Model", "Run", *(f"{code} error %" for code in LANGUAGES), "Captions of no speech"]
    print_table(header, rows(sys.argv[1:] or ["base", "small"]))
